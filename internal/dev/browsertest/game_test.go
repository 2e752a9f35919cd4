package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// solutionOf solves a 9x9 board with gini, which the server does not use.
func solutionOf(t *testing.T, board string) string {
	t.Helper()
	p, err := clausal.Parse(board)
	if err != nil {
		t.Fatal(err)
	}
	grid, err := clausal.SolveGrid(p.(*sudoku.Puzzle).Givens)
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer("[", "", "]", "", " ", "").Replace(fmt.Sprint(grid))
}

func TestWholeGameByKeyboard(t *testing.T) {
	p := open(t, "")
	p.says("#game-title", "Level 1")
	solution := solutionOf(t, eval[string](p, boardText))
	p.keys(kb.ArrowRight)
	p.has(selected, "r1c1")
	p.fillIn(solution, 9)
	p.shows(solution)
	p.says("#game-message", "Solved in "+eval[string](p, `$("#clock").textContent`))
	p.says("#game-message", "your best time")

	p.focus("#game-message button")
	p.keys(kb.Enter)
	p.says("#game-title", "Level 2")
	p.click(`nav [href="#levels"]`)
	p.says("#progress", "1 of 40 solved")
	p.says(`[href="#level=1"]`, "✓")
	p.click(`[href="#level=40"]`)
	p.says("#game-summary", "extreme")
}

const selected = `.cell[aria-selected="true"]`

func TestMovesAndUndo(t *testing.T) { movesAndUndo(open(t, with("play", small))) }

func movesAndUndo(p *page) {
	p.holds(`#pad [value="4"] small`, "2")
	p.click(cell("r1c4"), `#pad [value="2"]`, "#erase")
	p.keys("3" + kb.Delete)
	p.shows(small) // a given stays
	p.has(".cell.same", "r1c4 r2c2")
	p.has(".cell.peer", "r1c1 r1c2 r1c3 r1c4 r2c3 r2c4 r3c4 r4c4")

	marks := cell("r1c3") + " .centre"
	p.click(cell("r1c3"), "#mode-centre", `#pad [value="2"]`, `#pad [value="3"]`, "#mode-value")
	p.keys("1", chromedp.ModifierCtrl)
	p.holds(marks, "123")
	p.click(cell("r1c2"), `#pad [value="2"]`)
	p.shows(smallBegun)
	p.holds(marks, "13") // the value is rubbed out in its row
	p.click("#erase")
	p.shows(small)

	p.click("#undo", "#undo")
	p.holds(marks, "123")
	p.keys("zzzzz", chromedp.ModifierCtrl)
	p.holds(marks, "")
	p.wait(`$("#undo").disabled`)
	p.keys("yyy", chromedp.ModifierCtrl)
	p.reload()
	p.click("#redo")
	p.shows(smallBegun)
	p.holds(marks, "13")

	p.click("#candidates")
	p.holds(marks, "3")
	p.confirm("#restart")
	p.shows(small)
	p.holds(marks, "")
	p.wait(`$("#undo").disabled && $("#redo").disabled`)
}

func TestSeveralCellsMarksAndColours(t *testing.T) {
	p := open(t, with("play", small))
	x, y := p.centre(cell("r1c1"))
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft))
	p.hover(cell("r1c2"))
	p.hover(cell("r1c3"))
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x, y, chromedp.ButtonLeft))
	eval[any](p, `((e) => (e.blur(), e.focus()))(document.activeElement)`) // as on a change of tab
	p.click(toLevels, `nav [href="#play"]`)
	p.has(selected, "r1c1 r1c2 r1c3")
	p.keys(kb.ArrowDown, chromedp.ModifierShift)
	p.click("#several", cell("r3c1"), cell("r1c3"), "#several")
	p.has(selected, "r1c1 r1c2 r2c3 r3c1")

	p.keys("#@", chromedp.ModifierShift) // Shift with 3 and 2
	p.keys("n1k2" + "4")
	p.has(".corner", "r1c2 r2c3 r3c1")
	p.reload()
	p.wait(`$(%q).ariaLabel === "row 1, column 2, empty, marks 1, corner marks 2 3, red, yellow"`, cell("r1c2"))
	p.wait(`$(%q).style.backgroundImage.includes("red")`, cell("r1c1")) // a given takes a colour

	p.keys("a", chromedp.ModifierCtrl)
	p.keys(kb.Delete)
	p.has(".corner, .centre", "")
	p.has(`[aria-label*="yellow"]`, "r1c1 r1c2 r2c3 r3c1")
	p.keys(kb.Delete)
	p.has(`[aria-label*="yellow"]`, "")
	p.says("#game-board .labels", "12341234")
}

func TestDuplicatesAndAutomaticCandidates(t *testing.T) {
	p := open(t, with("play", "size: 4\ncage: 3 r1c1 r1c2\nodd: r4c4"))
	p.enter("r3c1=4 r3c4=4")
	p.has(".duplicate", "r3c1 r3c4")
	p.click(`[data-opens="options-dialog"]`, "#option-duplicates", "#option-candidates", "#options-dialog [data-closes]")
	p.has(".duplicate", "")
	p.click("#undo", "#undo")
	p.holds(cell("r1c2")+" .centre", "12") // the cage's sum allows no more
	p.enter("r3c1=1")
	p.holds(cell("r1c2")+" .centre", "1")
	p.holds(cell("r3c2")+" .centre", "234")
	p.enter("r3c2=n3n r3c1=" + kb.Delete)
	p.reload()
	p.holds(cell("r3c2")+" .centre", "124") // the 1 is back, and the 3 stays out
}

func TestCheckHintAndSolve(t *testing.T) { checkHintAndSolve(open(t, with("play", small))) }

func checkHintAndSolve(p *page) {
	const wrong = `[data-tone="wrong"]`
	p.enter("r1c2=3 r2c1=3 r4c1=3")
	p.click("#check")
	p.has(wrong, "r1c2 r4c1")
	p.reload()
	p.has(wrong, "r1c2 r4c1")
	p.enter("r4c1=4")
	p.has(wrong, "r1c2") // the other mark stays
	p.wait(`$(%q).ariaLabel.endsWith("wrong")`, cell("r1c2"))
	p.click("#undo", "#undo", "#undo", "#hint") // a hint points out the mistake first
	p.says("#game-message", "1 wrong entry")
	p.click("#undo", "#check")
	p.says("#game-message", "No mistakes")

	p.click("#hint")
	p.says("#game-message", "Where to look")
	p.wait(`$$('[data-tone="reason"]').length === 4 && !$('[data-tone="target"]')`)
	p.shows(small)
	p.keys(kb.PageDown)
	p.visible(`[data-tone="target"]`)
	p.keys(kb.PageUp)
	p.says("#game-message", "Where to look")
	p.keys("s")
	p.says("#hint-next", "Enter it")
	p.keys("h")
	p.wait(`!$("[data-tone]") && !$("#undo").disabled && $("#hint-bar").hidden`)
	p.click("#check")
	p.says("#game-message", "No mistakes10 cells to go")

	p.confirm("#solve")
	p.shows(smallSolved)
	p.says("#game-message", "Here is the solution")
	p.click("#undo")
	p.fillIn(smallSolved, 4)
	p.says("#game-message", "Solved in")
	p.says("#game-message", "With 1 hint and a look at the solution")
}

func TestATimeMadeWithAHintSaysSo(t *testing.T) {
	p := open(t, "level=1")
	solution := solutionOf(t, eval[string](p, boardText))
	p.keys("h")
	p.says("#game-message", "Where to look")
	p.keys("pph") // the same hint, after a pause
	p.says("#game-message", "Where to look")
	p.fillIn(solution, 9)
	p.says("#game-message", "With 1 hint")
	p.click(`nav [href="#levels"]`)
	p.says(`[href="#level=1"]`, "with 1 hint")
}

func TestAHintIsNotGivenTwice(t *testing.T) {
	p := open(t, "level=40")
	const said = `$("#game-message p").textContent`
	for argued := false; !argued; { // up to the first hint that takes candidates out
		p.keys("h")
		p.says("#game-message", "Where to look")
		p.keys("h")
		if argued = eval[bool](p, `!!$(".struck")`); !argued {
			p.keys("sh")
		}
	}
	first := eval[string](p, said)
	p.reload()
	p.keys("h")
	p.says("#game-message", "Where to look")
	p.keys("h")
	p.wait(said+` !== %q && !`+said+`.startsWith("Look")`, first)
}

func TestAPuzzleWithNoShortHintOffersAValue(t *testing.T) {
	p := open(t, "levels")
	p.goTo("#" + with("play", p.sample("extreme-killer.txt")))
	p.click("#hint")
	p.says("#game-message", "There is no short hint")
	p.keys("s")
	p.says("#game-message", "taken from the solution")
	p.keys("h")
	p.wait(`/\d/.test(%s)`, boardText)
}

func TestHintsFinishAPuzzleWithSeveralSolutions(t *testing.T) {
	p := open(t, with("play", "HUIT + HUIT = SEIZE"))
	said := ""
	for range 7 { // one for each letter
		p.keys("h")
		p.visible("#hint-bar")
		p.keys("s")
		said += eval[string](p, `$("#game-message").textContent`)
		p.says("#hint-next", "Enter it")
		p.keys("h")
	}
	p.says("#game-message", "Solved")
	if strings.Count(said, "in one of the solutions") != 1 {
		t.Errorf("of two solutions, one is chosen once, but the hints said: %s", said)
	}
}

func TestAZoomedBoardScrollsToItsHint(t *testing.T) {
	p := open(t, with("play", "size: 9\ncage: 3 r9c8 r9c9\neven: r9c9"))
	p.onPhone(360, 720)
	p.tap("#zoom", "#hint")
	p.wait(`((stage, cells) => cells.length > 0 && cells.every((r) => r.right <= stage.right + 1 && r.bottom <= stage.bottom + 1))(
		$("#stage").getBoundingClientRect(), $$("[data-tone]").map((e) => e.getBoundingClientRect()))`)
	names := eval[string](p, `import(new URL("board/steps.js", $("script[type=module]").src)).then(({nameOf}) => ["innies-and-outies", "xy-wing", "two-string-kite"].map((technique) => nameOf({technique})).join())`)
	if names != "innies and outies,XY-wing,two-string kite" {
		t.Errorf("the techniques are called %s", names)
	}
}

func TestPause(t *testing.T) {
	p := open(t, with("play", small))
	p.wait(`$("#clock").textContent !== "0:00"`)
	x, y := p.centre(cell("r1c2"))
	p.click("#pause")
	stopped := eval[string](p, `$("#clock").textContent`)
	p.wait(`!$(%q).checkVisibility({visibilityProperty: true})`, cell("r1c1"))
	p.do(chromedp.MouseClickXY(x, y))
	p.keys(kb.ArrowDown + "2")
	p.wait(`!$('.cell[aria-selected="true"]')`)

	// An hour passes, as far as the page can tell, and the pause outlasts a reload.
	p.pass(60)
	p.reload()
	p.visible("#paused")
	p.says("#clock", stopped)
	p.click("#resume")
	p.shows(small)
	p.wait(`$("#clock").textContent !== %q && $("#clock").textContent.length < 6`, stopped)
}

func TestTwoDigitValues(t *testing.T) {
	p := open(t, with("play", "size: 12"))
	p.click(cell("r1c1"))
	for i, digit := range []string{"1", "2"} {
		// The keys carry their times, so a busy machine cannot pull them apart.
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: "keyDown", Key: digit, Timestamp: input.TimeSinceEpoch(eval[float64](p, `performance.timeOrigin`)/1000 + 1 + float64(i)/10),
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	p.says(cell("r1c1"), "12")
	p.click("#undo")
	p.wait(`$("#undo").disabled`) // both digits were one move
}

func TestAnySolutionFinishesAnImproperPuzzle(t *testing.T) {
	p := open(t, with("play", ".2.4.4.221434321"))
	p.says("#game-message", "several solutions")
	for name, value := range map[string]string{"r1c1": "3", "r1c3": "1", "r2c1": "1", "r2c3": "1"} {
		p.click(cell(name))
		p.keys(value)
	}
	p.says("#game-message", "not right yet")
	p.click(cell("r2c3"))
	p.keys("3")
	p.says("#game-message", "Solved in")
}
