package browsertest

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this folder")

func (p *page) photograph(name string) {
	p.browser.moveTo(0, 0)
	p.wait(`$("#working").hidden`)
	must(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), run(p, chromedp.CaptureScreenshot()), 0o600))
}

// The manual's pictures are made here.
func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("it needs -screenshots FOLDER")
	}
	p := open(t, "level=18")
	p.click("#candidates", "#several", cell("r1c1"), cell("r2c1"), "#several")
	p.keys("k5k")
	p.enter("r2c8=7 r9c3=5 r7c5=" + kb.Delete + "x58x r3c2=k2k")
	p.photograph("play")
	p.click("#hint", "#hint-next")
	p.onPhone(390, 760)
	p.photograph("phone")
	p.keys(kb.PageUp)
	p.onPhone(780, 360)
	p.photograph("landscape")

	p.do(chromedp.EmulateViewport(1024, 768))
	p.click(`nav [href="#lab"]`)
	p.fill("#example", "Hard sudoku")
	p.click("#machine-tab")
	p.stepTo("Learnt clause")
	p.photograph("lab")

	p.do(chromedp.EmulateViewport(1280, 800))
	p.click("#edit-tab")
	p.fill("#example", "queens")
	p.says("#verdict", "Several")
	p.photograph("model")
}
