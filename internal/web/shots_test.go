package web

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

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
		"mistake": "prefix=%C3%A9",
	}
	for _, screen := range []struct {
		name, scheme  string
		width, height int64
	}{{"desktop", "light", 1200, 760}, {"phone", "dark", 360, 740}} {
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
				if err := os.WriteFile(filepath.Join(*shots, view+"-"+screen.name+".png"), image, 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
