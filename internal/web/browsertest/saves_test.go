package browsertest

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestReloadKeepsTheHistory(t *testing.T) {
	p := open(t, with("play", small))
	p.click(cell("r1c2"), `#pad [value="2"]`, cell("r1c3"), `#pad [value="3"]`, "#undo")
	p.server.restart()
	p.reload()
	p.shows(smallBegun)
	p.click("#redo")
	p.shows("1234" + small[4:])

	other := p.secondTab("play")
	other.click("#undo", "#undo")
	p.shows(small) // neither tab writes over the other's moves
}

func TestGameGoesOnWhileTheServerIsAway(t *testing.T) {
	p := open(t, with("play", small))
	p.refusals = true
	p.click("#solve") // which shows that the page has the solution
	p.shows(smallSolved)
	p.click("#restart", "#restart-dialog .primary")
	p.shows(small)

	p.server.goAway()
	p.click(cell("r1c2"), `#pad [value="3"]`, "#check")
	p.has(`[data-tone="wrong"]`, "r1c2")
	p.click("#undo", "#hint")
	p.says("#notice", "The server is away")
	p.click(cell("r1c1"))
	for i := range 16 {
		p.keys(smallSolved[i:i+1] + kb.ArrowRight + strings.Repeat(kb.ArrowDown, i%4/3))
	}
	p.says("#game-message", "Solved in")

	p.server.restart()
	p.reload()
	p.says("#game-message", "Solved in")
}

func TestDamagedSaveIsSetAside(t *testing.T) {
	for name, damage := range map[string]string{
		"cut short":     `text.slice(0, -9)`,
		"newer":         `text.replace('"version":1', '"version":2')`,
		"changes given": `text.replace('"variable":1', '"variable":0')`,
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, with("play", small))
			p.click(cell("r1c2"), `#pad [value="2"]`, `nav [href="#levels"]`)
			p.visible("#levels-page")
			damaged := eval[string](p, `((key, text = localStorage[key]) => (localStorage[key] = %s))(
				Object.keys(localStorage).find((key) => key.startsWith("clausal:game:")))`, damage)
			p.click("#saved-list a")
			p.says("#notice", "set aside")
			p.shows(small)
			p.click(cell("r1c2"), `#pad [value="3"]`, `nav [href="#levels"]`)
			p.wait(`Object.values(JSON.parse(%q).aside)[0] === %q`, p.download("#export"), damaged)
		})
	}
}

func TestFullStorageLosesNoMove(t *testing.T) {
	p := open(t, with("play", small))
	eval[bool](p, `!!(Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); })`)
	p.click(cell("r1c2"), `#pad [value="2"]`)
	p.says("#notice", "cannot save")
	p.click(`nav [href="#levels"]`)
	p.wait(`JSON.parse(%q).games[0].moves.length === 1`, p.download("#export"))
}

// The sample is in version 1 of the format, which every later version must read.
// Its puzzle is not in the standard spelling, as if that had since changed.
func TestImportAndExport(t *testing.T) {
	sample, err := os.ReadFile("testdata/saves-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	p := open(t, "levels")
	p.upload("#import", strings.Replace(string(sample), `"moves"`, `"mov"`, 1))
	p.says("#saves-message", "damaged")
	p.says("#progress", "0 of")
	p.upload("#import", string(sample))
	p.says(`[href="#level=3"]`, "✓ 4:07")

	elsewhere := open(t, "levels")
	elsewhere.upload("#import", p.download("#export"))
	elsewhere.says(`[href="#level=3"]`, "✓ 4:07")
	elsewhere.click("#saved-list a")
	elsewhere.shows(smallBegun)
	elsewhere.says("#clock", "1:")
	elsewhere.click("#redo")
	elsewhere.says(cell("r2c3")+" .marks", "1")
}
