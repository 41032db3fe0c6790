package web

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A tab is a headless browser on one server's page.
type tab struct {
	*testing.T
	ctx  context.Context
	site string
}

func findBrowser(t *testing.T) string {
	for _, name := range []string{os.Getenv("WUGSMITH_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "the page was not tested in a browser; put chromium on PATH, or a browser's path in WUGSMITH_BROWSER"
	if os.Getenv("CI") == "true" {
		t.Fatal(missing)
	}
	t.Skip("skipped:", missing)
	return ""
}

// openTab starts a browser that can look up no name. A script's uncaught error fails the test.
func openTab(t *testing.T, site string) tab {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	// The defaults turn background networking off, and the sandbox only for root.
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {})) // newer browsers send events that it lacks
	t.Cleanup(cancel)
	chromedp.ListenTarget(ctx, func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			t.Error(thrown.ExceptionDetails)
		}
	})
	b := tab{t, ctx, site}
	b.do(chromedp.EmulateViewport(1200, 800), emulation.SetFocusEmulationEnabled(true),
		browser.SetPermission(&browser.PermissionDescriptor{Name: "clipboard-read"}, browser.PermissionSettingGranted))
	return b
}

func (b tab) do(actions ...chromedp.Action) {
	b.Helper()
	if err := chromedp.Run(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// visit loads the page with some settings, and waits for its view.
func (b tab) visit(settings string) {
	b.Helper()
	b.do(chromedp.Navigate(b.site + "/?" + settings))
	b.settle()
}

func (b tab) settle() {
	b.Helper()
	b.await(`$("section:not([hidden])")?.ariaBusy === "false"`)
	b.text(`await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`)
}

// Scripts may use $ for the first element that a selector finds, and texts for the text of each.
const helpers = `const $ = s => document.querySelector(s), texts = s => [...document.querySelectorAll(s)].map(e => e.textContent);`

// text returns the value of an expression, as a string.
func (b tab) text(expression string) (value string) {
	b.Helper()
	b.do(chromedp.Evaluate("(async () => {"+helpers+"return String("+expression+")})()", &value,
		func(p *runtime.EvaluateParams) *runtime.EvaluateParams { return p.WithAwaitPromise(true) }))
	return value
}

func (b tab) want(expression, want string) {
	b.Helper()
	if got := b.text(expression); got != want {
		b.Errorf("%s: got %q, want %q", expression, got, want)
	}
}

// await waits until an expression holds.
func (b tab) await(expression string) {
	b.Helper()
	b.until(expression, func() bool { return b.text("Boolean("+expression+")") == "true" })
}

func (b tab) until(what string, holds func() bool) {
	b.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			b.Fatalf("waited in vain for %s\nThe page reads: %s", what, b.text("document.body.innerText"))
		}
	}
}

// press types keys into an element.
func (b tab) press(selector, keys string) {
	b.Helper()
	b.text(`$("` + selector + `").focus()`)
	b.do(chromedp.KeyEvent(keys))
	b.settle()
}
