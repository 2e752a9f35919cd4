package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestStepThroughTheReasoning(t *testing.T) {
	const control = `#steps-panel [data-go=`
	p := open(t, with("lab", small))
	p.click("#steps-tab")
	p.says("#steps-panel", "Step 0 of 11")
	p.click(control+"forward]", control+"forward]", control+"back]")
	p.says("#steps-panel", "Step 1 of 11")
	p.says("#steps-panel .message", "ingle")
	p.visible(`[data-tone="target"]`)
	p.fill("#steps-panel select", "25")
	p.click(control + "run]")
	p.shows(smallSolved)
	p.click(control + "first]")
	p.shows(small)
}

func TestSumShowsItsCarries(t *testing.T) {
	p := open(t, with("lab", "SEND + MORE = MONEY"))
	p.click("#steps-tab")
	p.has(".cell.helper", "carry4 carry3 carry2 carry1")
	p.says("#lab-rules", "column 2: N + R + carry1")
	p.says("#steps-panel", "Step 0 of")
	p.click(`#steps-panel [data-go=last]`)
	p.shows("1011" + "9567" + "1085" + "10652")
}

func TestMachineGuessesAndBacktracks(t *testing.T) {
	const control = `#machine-panel [data-go=`
	p := open(t, with("lab", small))
	p.do(chromedp.Focus(chromedp.CSS("#edit-tab")))
	p.keys(kb.ArrowLeft + kb.ArrowLeft)
	p.fill("#solver", "dpll")
	p.says("#machine-panel", "64 unit propagations and 0 guesses")
	p.click(control + "forward]")
	p.says("#machine-panel .message", "has one literal left, so r1c1=1")
	p.click(control + "last]")
	p.shows(smallSolved)

	p.click("#edit-tab")
	p.fill("#example", "Hard sudoku")
	p.says("#findings", "Exactly one")
	solution := eval[string](p, boardText)
	p.click("#machine-tab")
	p.says("#machine-panel", "Step 0 of")
	for _, landmark := range []string{"Guess", "Conflict", "Backtrack"} {
		p.click(control + "landmark]")
		p.says("#machine-panel h2", landmark)
		p.wait(`!!$('[data-tone="guess"]') === %t`, landmark != "Backtrack")
	}
	p.click(control + "last]")
	p.says("#machine-panel .message", "this is a solution")
	p.shows(solution)
}

func TestWatchLearning(t *testing.T) { watchLearning(open(t, "lab")) }

func watchLearning(p *page) {
	const message = "#machine-panel .message"
	p.fill("#example", "A backjump")
	p.click("#machine-tab")
	p.says(message, "1 conflict")
	p.keys(strings.Repeat(kb.ArrowDown, 5))
	p.says(message, "Conflict")
	p.says("#trail", "Level 4x")
	p.keys(kb.PageDown)
	p.says(message, "Learnt clause")
	p.visible("#graph text.cut")
	p.wait(`$$("#graph .learnt title").map((e) => e.textContent).sort().join() === "p,u"`)
	p.wait(`$$(%q).map((e) => e.textContent).sort().join() === "¬p,¬u"`, message+" .literal")
	p.keys(kb.ArrowRight)
	p.says(message, "From level 4 back to level 1")

	p.click("#clauses-tab", "#machine-tab")
	p.says(message, "Backjump")
	p.keys(kb.PageUp)
	p.wait(`location.hash.endsWith("step=" + $("#machine-panel input").value)`)
	p.reload()
	p.says(message, "Learnt clause")

	p.click("#edit-tab")
	p.fill("#example", "Four pigeons, three holes")
	p.click("#machine-tab")
	p.says(message, "With clause learning")
	p.keys(kb.End)
	p.says(message, "Refutation")
	p.says("#graph", "learnt from")
	p.says("#graph li:last-child", "the empty clause")
	p.fill("#solver", "dpll")
	p.says(message, "DPLL makes")
	p.keys(kb.End)
	p.says(message, "branches of the search end in a conflict")
}

func TestALinkKeepsItsPlaceAndFillsAProjector(t *testing.T) {
	p := open(t, with("lab", small)+"&tab=machine&encoding=efficient&amo=sequential&step=12")
	p.do(chromedp.EmulateViewport(1024, 768))
	p.says("#machine-panel", "Step 12 of")
	p.holds("#encoding", "efficient")
	p.says("#machine-panel .glossary", "is an extra variable")
	p.inSight("#lab-board, #trail, #graph")
	p.wait(`$("#graph").getBoundingClientRect().right > 980 && $("#graph").getBoundingClientRect().bottom > 730 && document.documentElement.scrollHeight <= 768`)
}
