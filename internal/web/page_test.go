package web

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// TestABrowserIsFound lets make test say when the page's tests were skipped.
func TestABrowserIsFound(t *testing.T) { findBrowser(t) }

func TestInventingByKeyboard(t *testing.T) {
	b := openTab(t, startServer(t))
	b.visit("seed=1")
	b.press("[name=len]", "6\tb\ty\t"+kb.ArrowRight)
	b.await(`texts("#words .word").filter(word => /^b....y$/.test(word)).length === 30`)
	b.want(`location.search`, "?seed=1&len=6&prefix=b&suffix=y&temp=1.1")

	words, first := b.text(`texts("#words .word")`), b.text(`$("#words .word").text`)
	b.press("#words .star", " ")
	b.visit(b.text(`location.search.slice(1)`))
	b.want(`texts("#words .word")`, words)
	b.want(`[$("[name=prefix]").value, texts("#favourites .word"), $("#words .star").ariaPressed]`, "b,"+first+",true")
	b.press("#copy-favourites", kb.Enter)
	b.want(`await navigator.clipboard.readText()`, first+"\n")

	folder := t.TempDir()
	b.do(browser.SetDownloadBehavior(browser.SetDownloadBehaviorBehaviorAllow).WithDownloadPath(folder))
	b.press("#download-favourites", kb.Enter)
	b.until("the download", func() bool {
		saved, _ := os.ReadFile(filepath.Join(folder, "favourites.txt")) // it may not be there yet
		return string(saved) == first+"\n"
	})

	b.press("#invent .primary", kb.Enter)
	b.await(`String(texts("#words .word")) !== "` + words + `"`)
	b.text(`history.back()`)
	b.await(`String(texts("#words .word")) === "` + words + `"`)
}

func TestScoreAndIpsum(t *testing.T) {
	b := openTab(t, startServer(t))
	b.visit("seed=1")
	b.press("[data-view=score]", kb.Enter)
	b.do(chromedp.KeyEvent("gardin"))
	b.await(`texts("#surprises .letter").join(" ") === "g a r d i n end"`)
	b.want(`[$("#kind").innerText, texts("#lookalikes a")[0]]`, "not a known word,garden")
	b.press("#lookalikes a", kb.Enter)
	b.want(`[$("[name=word]").value, $("#kind").innerText]`, "garden,a real word")

	b.visit("view=ipsum&paragraphs=2")
	b.press("#copy-ipsum", kb.Enter)
	b.want(`[texts("#prose p").length, await navigator.clipboard.readText() === texts("#prose p").join("\n\n") + "\n"]`, "2,true")
}

func TestTheMapSearchesHoversPansAndZooms(t *testing.T) {
	b := openTab(t, startServer(t))
	b.visit("view=map")
	b.press("[name=find]", "-tive")
	b.await(`/^\d+ matches among/.test($("#matches").innerText)`)
	b.press("[name=find]", kb.Enter)
	b.await(`$("#tip b")?.innerText.endsWith("tive")`)
	found := b.text(`$("#tip b").innerText`)

	// The match is now in the middle.
	var box struct{ X, Y float64 }
	b.do(chromedp.Evaluate(`(r => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))(document.querySelector("canvas").getBoundingClientRect())`, &box))
	b.do(chromedp.MouseEvent(input.MouseMoved, box.X, box.Y), chromedp.MouseEvent(input.MouseMoved, 1, 1))
	b.await(`$("#tip").hidden`)
	b.press("canvas", kb.ArrowLeft+"+") // 60 pixels, and then 1.6 times as far
	b.do(chromedp.MouseEvent(input.MouseMoved, box.X+96, box.Y))
	b.await(`!$("#tip").hidden && $("#tip b").innerText === "` + found + `"`)
}

func TestMistakesAndMarkupShowAsText(t *testing.T) {
	b := openTab(t, startServer(t))
	for settings, want := range map[string]string{
		"len=%3Cimg%3E":          `"<img>" is no length`,
		"temp=9":                 "Strangeness must be",
		"model=gone":             "There is no model",
		"view=map&model=%3Cb%3E": "one LSTM",
	} {
		b.visit(settings)
		if got := b.text(`$("section:not([hidden]) .message").innerText`); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", settings, got, want)
		}
	}
	b.visit("model=%3Cb%3E&prefix=%3Cb%3E&seed=1")
	b.press("#words .star", " ")
	b.want(`[$("select").value, $("#favourites a").text.slice(0, 3), $("main b")]`, "<b>,<b>,")
	b.press("#words a", kb.Enter)
	b.want(`[texts("#lookalikes a").includes("<b>a</b>"), $("main b")]`, "true,")
}

func TestSoundRulesHaveSpellingsButNoList(t *testing.T) {
	b := openTab(t, startServer(t))
	b.visit("view=score&word=さくら")
	b.press("select", "j")
	b.await(`$("#respelled").innerText.startsWith("サクラ · sakura")`)
	b.want(`[$("#nearest").hidden, $("#verdict .peers").innerText]`, "true,the model's own words")
}

var shots = flag.String("shots", "", "a folder for screenshots of each view")

// TestEveryViewFitsTheScreen also takes the screenshots for the docs.
func TestEveryViewFitsTheScreen(t *testing.T) {
	b := openTab(t, startServer(t))
	b.visit("len=6-9&seed=1")
	for _, place := range []int{1, 5, 12} {
		b.press(fmt.Sprintf("#words li:nth-child(%d) .star", place), " ")
	}
	views := map[string]string{
		"invent": "len=6-9&seed=1", "score": "view=score&word=unfrumptiously", "ipsum": "view=ipsum&seed=1", "map": "view=map",
		"mistake": "prefix=%C3%A9", "blank": "view=score", "search": "view=map&find=-ible",
		"rules": "model=japanese&seed=1", "respelled": "model=japanese&view=score&word=さくら", "nomap": "model=japanese&view=map",
		"long": "view=score&word=supercalifragilisticexpialidocious",
	}
	for _, screen := range []struct {
		name, scheme  string
		width, height int64
	}{{"desktop", "light", 1200, 800}, {"phone", "dark", 360, 740}} {
		b.do(chromedp.EmulateViewport(screen.width, screen.height),
			emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}}))
		for view, settings := range views {
			b.visit(settings)
			if b.text(`document.documentElement.scrollWidth > innerWidth`) != "false" {
				t.Errorf("%s is too wide for a %s", view, screen.name)
			}
			if *shots != "" {
				var image []byte
				b.do(chromedp.CaptureScreenshot(&image))
				path := filepath.Join(*shots, view+"-"+screen.name+".png")
				if err := errors.Join(os.MkdirAll(*shots, 0o755), os.WriteFile(path, image, 0o644)); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
