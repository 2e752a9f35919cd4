package browsertest

import (
	"slices"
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
	p.focus("#edit-tab")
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
	p.says("#graph", "learnt")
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
	p.says("#machine-panel .glossary", "is an extra variable: one of r")
	p.inSight("#lab-board, #trail, #graph")
	p.wait(`$("#graph").getBoundingClientRect().right > 980 && $("#graph").getBoundingClientRect().bottom > 730 && document.documentElement.scrollHeight <= 768`)
}

func TestADeepGraphFitsAProjector(t *testing.T) {
	p := open(t, "lab")
	p.do(chromedp.EmulateViewport(1024, 768))
	p.fill("#example", "queens")
	p.says("#verdict", "Several solutions") // the longest badge, on the narrowest bench
	p.wait(`$("#lab-title").offsetHeight < 40 && $("#lab-title").scrollWidth <= $("#lab-title").clientWidth`)
	p.fill("#example", "zebra")
	p.click("#machine-tab")
	p.stepTo("Learnt clause")
	p.wait(`$$("#graph .vertex").length > 8 && $$("#graph, #trail, #machine-panel .message").every((e) =>
		e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)`)
}

// stepTo skips on to the first step with a heading.
func (p *page) stepTo(heading string) {
	p.t.Helper()
	p.says("#machine-panel", "Step 0 of")
	for said := ""; said != heading; said = eval[string](p, `$("#machine-panel h2").textContent`) {
		if eval[bool](p, `((slider) => slider.value === slider.max)($("#machine-panel input"))`) {
			p.t.Fatalf("no step is a %q", heading)
		}
		p.keys(kb.ArrowDown)
	}
}

func TestStepPastAFocusedChoice(t *testing.T) {
	stepPastAFocusedChoice(open(t, with("lab", small)+"&tab=machine"))
}

// A lecturer chooses an encoding, and goes on with the clicker.
func stepPastAFocusedChoice(p *page) {
	p.says("#machine-panel", "Step 0 of")
	eval[any](p, `$("#encoding").focus()`)
	p.keys(kb.PageDown + kb.PageDown + kb.ArrowRight + kb.ArrowLeft + kb.PageUp)
	p.says("#machine-panel", "Step 1 of")
	p.holds("#encoding", "extended")
}

// The refutation on the screen is checked as a student would check it, from its text alone.
func TestTheRefutationHolds(t *testing.T) {
	p := open(t, "lab")
	p.fill("#example", "pigeonhole")
	p.fill(`#params [name="n"]`, "4")
	p.click("#machine-tab")
	p.says("#machine-panel", "Step 0 of")
	p.keys(kb.End)
	p.says("#machine-panel h2", "Refutation")
	var above [][]string
	lines := eval[[][2]string](p, `$$("#graph > ol > li").map((e) => [e.children[1].firstChild.data, e.lastChild.textContent])`)
	for _, line := range lines[:len(lines)-1] {
		clause := strings.Split(line[0], " ∨ ")
		if line[1] == "learnt" && !followsByPropagation(clause, above) {
			t.Errorf("%s does not follow", line[0])
		}
		above = append(above, clause)
	}
	if len(above) < 50 || !followsByPropagation(nil, above) {
		t.Errorf("the empty clause does not follow from the %d clauses", len(above))
	}
}

func followsByPropagation(clause []string, from [][]string) bool {
	isFalse := map[string]bool{}
	for _, literal := range clause {
		isFalse[literal] = true
	}
	for known := -1; known < len(isFalse); {
		known = len(isFalse)
		for _, c := range from {
			switch left := slices.DeleteFunc(slices.Clone(c), func(literal string) bool { return isFalse[literal] }); len(left) {
			case 0:
				return true
			case 1:
				isFalse[strings.TrimPrefix("¬"+left[0], "¬¬")] = true
			}
		}
	}
	return false
}
