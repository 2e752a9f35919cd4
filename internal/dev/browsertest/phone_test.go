package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func (p *page) onPhone(width, height int64) {
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func (p *page) tap(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.do(chromedp.TapXY(p.centre(selector)))
	}
}

// placesOf returns an expression for where some elements are on the screen.
func placesOf(selector string) string {
	return `JSON.stringify($$("` + selector + `").map((e) => e.getBoundingClientRect()))`
}

// inSight waits until some elements lie wholly on the first screen.
func (p *page) inSight(selector string) {
	p.t.Helper()
	p.wait(`scrollY === 0 && $$(%q).map((e) => e.getBoundingClientRect()).every((r) => r.height > 0 && r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)`, selector)
}

func TestPhoneEitherWayUp(t *testing.T) {
	p := open(t, "level=18")
	for _, size := range [][2]int64{{640, 360}, {360, 720}} {
		p.onPhone(size[0], size[1])
		p.wait(`$$("#controls, #controls button").every((e) => e.scrollWidth <= e.clientWidth) && new Set($$("#pad button").map((e) => e.offsetTop)).size === 1`)
		const controls = "#game-board, #controls button, .links button, #pause"
		before := eval[string](p, "%s", placesOf(controls))
		p.tap("#candidates")
		p.wait(`parseFloat(getComputedStyle($(".centre")).fontSize) >= 11`)
		p.tap("#mode-corner", "#mode-corner", "#hint")
		p.says("#game-message", "Where to look")
		p.inSight("#game-board, #controls button, #hint-bar")
		bar := eval[string](p, "%s", placesOf("#hint-bar button"))
		p.tap("#hint-skip")
		p.says("#hint-next", "Enter it")
		p.wait(`%s === %q && %s === %q`, placesOf(controls), before, placesOf("#hint-bar button"), bar)
		p.tap("#hint-next")
	}
	p.tap("#game-board .cell.bare, #game-board .cell:has(.centre)", `#pad [value="5"]`)
	p.holds(selected+" .value", "5")
	for _, name := range []string{"play", "levels", "lab"} {
		p.tap(`nav [href="#` + name + `"]`)
		p.visible("#" + name + "-page")
		p.wait(`document.documentElement.scrollWidth <= 360`)
	}

	p.goTo("#" + with("play", "size: 16"))
	p.tap("#zoom")
	p.wait(`$(%q).offsetWidth >= 44 && document.documentElement.scrollWidth <= 360`, cell("r1c1"))
	p.inSight("#stage, #controls button")
}

func TestMarksStayInTheirCells(t *testing.T) {
	p := open(t, with("play", "size: 9\ncage: 15 r1c1 r1c2 r1c3\ncage: 10 r2c1 r2c2"))
	p.onPhone(360, 720)
	p.tap("#candidates")
	p.holds(cell("r1c1")+" .centre", "123456789")
	p.wait(`$$(".centre > * > *").every((e, _, __, mark = e.getBoundingClientRect(), cell = e.closest(".cell").getBoundingClientRect()) =>
		mark.height >= 8 && mark.left > cell.left + 1 && mark.right < cell.right - 1 && mark.top > cell.top && mark.bottom < cell.bottom)`)
	p.tap("#zoom")
	p.wait(`$(%q).offsetWidth >= 50`, cell("r1c1"))
}

func TestTheLabOnAPhone(t *testing.T) {
	p := open(t, with("lab", small))
	for _, size := range [][2]int64{{740, 360}, {360, 720}} {
		p.onPhone(size[0], size[1])
		tabs := eval[string](p, "%s", placesOf("#tabs button"))
		for _, tab := range []string{"clauses", "steps", "grader", "edit", "machine"} {
			p.tap("#" + tab + "-tab")
			p.visible("#" + tab + "-panel")
			p.wait(`%s === %q && document.documentElement.scrollWidth <= %d`, placesOf("#tabs button"), tabs, size[0])
		}
		p.says("#machine-panel", "Step ")
		p.inSight("#lab-board, #machine-panel .transport")
		controls := eval[string](p, "%s", placesOf("#machine-panel button"))
		p.tap(`#machine-panel [data-go="last"]`)
		p.says("#machine-panel h2", "Satisfied")
		p.wait(`%s === %q`, placesOf("#machine-panel button"), controls)
		p.tap(`#machine-panel [data-go="first"]`)
	}
}
