package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/sat/dpll"
	"github.com/clausal-sat/clausal/internal/web"
)

func TestVerdictFollowsEdits(t *testing.T) {
	p := open(t, with("lab", small))
	p.says("#verdict", "Unique")
	p.shows(smallSolved)

	p.fill("#source", ".2.4.4.221434321")
	p.says("#verdict", "Several")
	p.has(`[data-tone="open"]`, "r1c1 r1c3 r2c1 r2c3")
	p.click(cell("r1c1"), `#lab-pad [value="1"]`)
	p.says("#verdict", "Unique")
	p.click(cell("r1c3"))
	p.keys("1")
	p.says("#verdict", "No solution")
	p.has(`[data-tone="wrong"]`, "r1c1 r1c3")
	p.says("#findings", "r1c1=1r1c3=1")

	p.fill("#source", "size: 4\ncage: 3 r1c1 r9c9")
	p.says("#findings", "Line 2")
	p.upload("#lab-file", small)
	p.says("#verdict", "Unique")
	p.reload()
	p.shows(smallSolved)
	p.click("#lab-play")
	p.shows(small)
	p.click("#study")
	p.shows(smallSolved)
}

func TestEveryExampleGetsAVerdict(t *testing.T) {
	p := open(t, "lab")
	for _, name := range eval[[]string](p, `$$("#example option").slice(1).map((option) => option.value)`) {
		p.fill("#example", name)
		p.wait(`["unique", "several", "none"].includes($("#verdict").dataset.verdict)`)
	}
}

func TestEditCancelsTheQuestionBefore(t *testing.T) {
	p := open(t, with("lab", small))
	p.says("#verdict", "Unique")
	asked, cancelled, handler := make(chan bool), make(chan bool), web.NewHandler(web.Options{})
	p.server.use(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/check") {
			handler.ServeHTTP(w, r)
			return
		}
		_ = r.Write(new(strings.Builder)) // reads the body, and never answers
		close(asked)
		<-r.Context().Done()
		close(cancelled)
	}))
	p.fill("#source", "size: 4")
	<-asked
	p.server.restart()
	p.fill("#source", "11..............")
	<-cancelled
	p.says("#verdict", "No solution")
}

func TestClausesAndCells(t *testing.T) {
	p := open(t, with("lab", small))
	p.click("#clauses-tab")
	p.says("#sizes", "variables64clauses453") // 4·16·(1+6) and 5 givens
	p.click("#clauses-next")
	p.says("#clauses-caption", "101 to 200 of 453")
	p.fill("#encoding", "minimal")
	p.says("#sizes", "clauses309") // 16 + 3·16·6 + 5

	p.hover(cell("r2c3"))
	p.says("#clauses-caption", "37 clauses about r2c3") // 1 + 4·3·3
	p.click(cell("r1c2"))
	p.hover("#clause-list li:nth-child(2)")
	p.says("#clauses-caption", "about r1c2")
	p.hover("#clause-list li:nth-child(3)")
	p.says("#clause-list li:nth-child(3)", "row 1")
	p.has("[data-tone]", "r1c1 r1c2 r1c3 r1c4")
	p.wait(`$$('[data-tone="target"]').length === 2`)
	p.click("#clauses-all")
	p.says("#clauses-caption", "of 309")
}

func TestDownloadAndDecode(t *testing.T) {
	p := open(t, with("lab", small))
	p.refusals = true
	p.says("#verdict", "Unique")
	p.click("#clauses-tab")
	file, err := cnf.ReadDIMACS("download", strings.NewReader(p.download("#download")))
	if err != nil {
		t.Fatal(err)
	}
	p.click(`[data-opens="decode-dialog"]`)
	p.fill("#answer", "s SATISFIABLE\nv 1 2 0")
	p.click("#decode-dialog .primary")
	p.says("#decode-dialog output", "wrong")
	p.fill("#answer", "SAT\n"+cnf.Clause(dpll.Propagate(file.Formula).True).String())
	p.click("#decode-dialog .primary")
	p.says("#decoded", "Decoded")
	p.shows(smallSolved)
}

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
	p.click("#steps-tab")
	p.keys(kb.ArrowRight)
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

// ownEncoding is a student's CNF for 4x4 grids, which forgets the boxes.
func ownEncoding() string {
	s := func(i, j, n int) int { return 16*i + 4*j + n + 1 }
	var text strings.Builder
	for k := range 16 {
		a, b := k/4, k%4
		fmt.Fprintln(&text, s(a, b, 0), s(a, b, 1), s(a, b, 2), s(a, b, 3), 0)
		for x := range 4 {
			for y := range x {
				fmt.Fprintln(&text, -s(a, x, b), -s(a, y, b), 0)
				fmt.Fprintln(&text, -s(x, a, b), -s(y, a, b), 0)
			}
		}
	}
	return text.String()
}

func TestGraderShowsItsCounterexample(t *testing.T) {
	p := open(t, with("lab", "size: 4"))
	p.says("#verdict", "Several")
	p.click("#clauses-tab")
	right := p.download("#download")
	p.click("#grader-tab")
	p.fill("#exercise", "sudoku-4")

	x, y := p.centre("#drop")
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{p.file(ownEncoding())}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		if _, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: data}); err != nil {
			t.Fatal(err)
		}
	}
	p.says("#grade-report", "Too weak")
	p.says("#grade-report", "box")
	p.wait(`!%s.includes(".")`, boardText)
	p.wait(`((marked) => marked.length > new Set(marked).size)($$('[data-tone="wrong"]').map((e) => e.textContent))`)

	p.upload("#cnf-file", right)
	p.says("#grade-report", "Equivalent")
	p.fill("#numbering", "16i+4j+n")
	p.fill("#own-cnf", ownEncoding()+"-1 -64 0\n")
	p.click("#grade")
	p.says("#grade-report", "Both")
	p.says("#grade-report", "16i+4j+n")
	p.click("#grade-report button")
	p.has(`[data-tone="wrong"]`, "r1c1 r4c4")
}
