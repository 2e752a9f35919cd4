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
	p.keys(kb.ArrowRight) // the first arrow selects r1c1
	for row := range 9 {
		for column := range 9 {
			p.keys(solution[row*9+column:][:1] + kb.ArrowRight) // past the edge, it comes round
		}
		p.keys(kb.ArrowDown)
	}
	p.shows(solution)
	p.says("#game-message", "Solved in "+eval[string](p, `$("#clock").textContent`))
	p.says("#game-message", "your best time")

	p.do(chromedp.Focus(chromedp.CSS("#game-message button")))
	p.keys(kb.Enter)
	p.says("#game-title", "Level 2")
	p.click(`nav [href="#levels"]`)
	p.says("#progress", "1 of 40 solved")
	p.says(`[href="#level=1"]`, "✓")
	p.click(`[href="#level=40"]`)
	p.says("#game-summary", "extreme")
}

func TestMovesAndUndo(t *testing.T) {
	p := open(t, with("play", small))
	p.click(cell("r1c4"), `#pad [value="2"]`, "#erase")
	p.keys("3" + kb.Delete)
	p.shows(small) // a given stays
	p.has(".cell.same", "r1c4 r2c2")
	p.has(".cell.peer", "r1c1 r1c2 r1c3 r1c4 r2c3 r2c4 r3c4 r4c4")

	p.click(cell("r1c3"), "#pencil", `#pad [value="2"]`, `#pad [value="3"]`, "#pencil")
	p.keys("!", chromedp.ModifierShift) // Shift+1
	marks := func(want string) {
		t.Helper()
		p.wait(`($(%q)?.textContent ?? "") === %q`, cell("r1c3")+" .marks", want)
	}
	marks("123")
	p.click(cell("r1c2"), `#pad [value="2"]`)
	p.shows(smallBegun)
	marks("13") // the value is rubbed out in its row
	p.click("#erase")
	p.shows(small)

	p.click("#undo", "#undo")
	marks("123")
	p.keys("zzzzz", chromedp.ModifierCtrl)
	marks("")
	p.wait(`$("#undo").disabled`)
	p.keys("yyy", chromedp.ModifierCtrl)
	p.click("#redo")
	p.shows(smallBegun)
	marks("13")

	p.click("#candidates")
	marks("3")
	p.click("#restart", "#restart-dialog .primary")
	p.shows(small)
	marks("")
	p.wait(`$("#undo").disabled && $("#redo").disabled`)
}

func TestCheckHintAndSolve(t *testing.T) {
	p := open(t, with("play", small))
	p.click(cell("r1c2"), `#pad [value="3"]`, cell("r2c1"), `#pad [value="3"]`, "#check")
	p.has(`[data-tone="wrong"]`, "r1c2")
	p.wait(`$(%q).ariaLabel === "row 1, column 2, 3, wrong"`, cell("r1c2"))
	p.click("#undo", "#hint") // a hint points out the mistake first
	p.says("#game-message", "1 wrong entry")
	p.click("#undo", "#check")
	p.says("#game-message", "No mistakes")

	p.click("#hint")
	p.says("#game-message", "ingle")
	p.visible(`[data-tone="target"]`)
	p.visible(`[data-tone="reason"]`)
	p.click("#game-message button")
	p.wait(`!$("[data-tone]") && !$("#undo").disabled`)
	p.click("#check")
	p.says("#game-message", "No mistakes10 cells to go")

	p.click("#solve")
	p.shows(smallSolved)
	p.says("#game-message", "Here is the solution")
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
	eval[bool](p, `((now) => !!(performance.now = () => now() + 3600_000))(performance.now.bind(performance))`)
	p.reload()
	p.visible("#paused")
	p.says("#clock", stopped)
	p.click("#resume")
	p.shows(small)
	p.wait(`$("#clock").textContent !== %q && $("#clock").textContent.length < 6`, stopped)
}

func TestTouchOnAPhone(t *testing.T) {
	p := open(t, "level=1")
	p.do(chromedp.EmulateViewport(360, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.do(chromedp.TapXY(p.centre("#game-board .cell:not(.given)")))
	p.do(chromedp.TapXY(p.centre(`#pad [value="5"]`)))
	p.says(`.cell[aria-selected="true"]`, "5")
	for _, name := range []string{"play", "levels", "lab"} {
		p.do(chromedp.TapXY(p.centre(`nav [href="#` + name + `"]`)))
		p.visible("#" + name + "-page")
		p.wait(`document.documentElement.scrollWidth <= 360`)
	}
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
