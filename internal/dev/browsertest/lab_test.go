package browsertest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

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

func TestEveryPuzzleExampleGetsAVerdict(t *testing.T) {
	p := open(t, "lab")
	for _, name := range eval[[]string](p, `$$('#example [label="Puzzles"] option').map((option) => option.value)`) {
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

func TestOpenCellsShowEveryValue(t *testing.T) {
	p := open(t, with("lab", "1234............"))
	p.says("#findings", "every value")
	p.holds(cell("r2c1")+" .marks", "34")
	p.holds(cell("r3c1")+" .marks", "234")
}

func TestTypingOnTheBoardKeepsTheText(t *testing.T) {
	const text = "# mine, of 1 May\n" + small + "\n# and another\n" + smallBegun + "\n"
	p := open(t, with("lab", text))
	p.refusals = true
	p.says("#verdict", "Unique")
	p.enter("r1c3=3")
	edited := strings.Replace(text, "1..4", "1.34", 1)
	p.holds("#source", edited)
	p.fill("#number", "2")
	p.has("#lab-board .given", "r1c1 r1c2 r1c4 r2c2 r3c4 r4c3")
	p.enter("r1c1=" + kb.Delete)
	edited = strings.Replace(edited, "12.4", ".2.4", 1)
	p.holds("#source", edited)

	p.click("#steps-tab")
	p.says("#steps-panel", "Step 0 of")
	p.enter("r4c4=1")
	p.click("#edit-tab")
	p.says("#findings", "left open")
	p.holds("#source", edited)

	p.server.goAway()
	p.enter("r4c4=1")
	p.says("#notice", "That entry was not made")
	p.fill("#source", edited+"# typed meanwhile")
	p.server.restart()
	p.secondTab("lab").holds("#source", edited+"# typed meanwhile")
}

func TestAReplacedTextComesBack(t *testing.T) {
	const mine = "# mine\nA + A = B"
	p := open(t, "lab")
	p.fill("#source", mine)
	p.fill("#example", "Small grid")
	p.says("#verdict", "Unique")
	p.click("#notice-undo")
	p.holds("#source", mine)
	p.back()
	p.wait(`$("#source").value.startsWith("size: 4")`)
	p.back()
	p.holds("#source", mine)

	p.goTo("#" + with("play", small))
	p.click("#study", "#notice-undo")
	p.holds("#source", mine)

	linked := p.secondTab(with("lab", "B + B = C"))
	linked.holds("#source", "B + B = C")
	linked.reload()
	linked.fill("#example", "# mine A + A = B")
	linked.holds("#source", mine)
}

func TestEditAModel(t *testing.T) { editAModel(open(t, "lab")) }

func editAModel(p *page) {
	const queens = `clausal 1
param n = 4
atom q(1..n, 1..n)
"a queen a row": forall i in 1..n: exists j in 1..n: q(i,j)
"no attack": forall i in 1..n, k in i+1..n, j in 1..n, l in 1..n where j = l or abs(j-l) = k-i:
  -q(i,j) | -q(k,l)
`
	p.fill("#source", strings.Replace(queens, "n: q(i,j)", "n: queen(i,j)", 1))
	p.says("#findings", "Line 4, column 54")
	p.holds("#source-marks mark", "queen")
	p.fill("#source", queens)
	p.says("#verdict", "Several")
	p.wait(`$$("#sheet td").length === 16 && $$("#sheet td").filter((e) => e.textContent === "●").length === 4 && !$("#source-marks mark")`)

	p.click("#clauses-tab")
	p.says("#rule-list", "a queen a row4no attack52")
	p.hover("#rule-list li:first-child")
	p.says("#clauses-caption", "4 clauses of “a queen a row”")
	p.says("#clause-list", "q(1,1) ∨ q(1,2) ∨ q(1,3) ∨ q(1,4)")

	p.click("#edit-tab")
	p.fill(`#params [name="n"]`, "3")
	p.says("#findings", "2 rules clash")
	p.wait(`$$("#source-marks .faulty small").map((e) => e.textContent).join() === "4,5,6"`)
	p.wait(`location.hash.includes("params")`)
	p.reload()
	p.says("#verdict", "No solution")

	p.fill("#example", "Who comes to the party")
	p.says("#sheet", "kimtruesarahfalse")
	p.fill("#source", "clausal 1\nenum Side = left, right\nvar s in Side\nvar x in 0..1000\ns = right\n7 * x <= 100\nmaximize x")
	p.says("#findings", "The optimum is 14")
	p.says("#sheet", "srightx14")
}

func TestAFaultClearsTheSolutionAndNamesTheControl(t *testing.T) {
	p := open(t, with("lab", "a & -b"))
	p.says("#sheet", "atruebfalse")
	p.fill("#source", "param n\natom p(1..n)\nforall i in 1..n: p(i)")
	p.says("#findings", "under “Read as”")
	p.holds("#sheet", "ab")
	p.fill("#from", "model")
	p.says("#findings", "in its field below")
	p.fill(`#params [name="n"]`, "2")
	p.says("#verdict", "Unique")
}

func TestTheLabSaysWhenItCannotKeepAText(t *testing.T) {
	p := open(t, "lab")
	p.fillStorage()
	p.fill("#source", "mine | yours")
	p.says("#notice", "cannot save")
	p.fill("#example", "Small grid")
	p.says("#notice", "only until this tab closes")
	p.click("#notice-undo")
	p.holds("#source", "mine | yours")
}

func TestFaultsNameTheSettingToBlame(t *testing.T) {
	p := open(t, with("lab", "clausal 1\nparam n = 3\natom q(1..n)\nexactly(1, q)"))
	p.says("#verdict", "Several")
	p.fill(`#params [name="n"]`, "1")
	p.says("#verdict", "Unique")
	p.fill("#source", "clausal 1\natom a\na")
	p.says("#findings", "empty its field")

	p.fill(`#params [name="n"]`, "")
	p.fill("#from", "model")
	p.fill("#source", "size: 4")
	p.says("#findings", "read as a model")
}

func TestLabReadsAgainWhenTheServerIsBack(t *testing.T) {
	p := open(t, with("lab", small))
	p.says("#verdict", "Unique")
	p.refusals = true
	p.server.goAway()
	p.fill("#source", "a & -a")
	p.says("#findings", "away")
	p.server.restart()
	p.click("#machine-tab")
	p.says("#verdict", "No solution")
}

func TestMachineClaimsNoOptimum(t *testing.T) {
	p := open(t, with("lab", "clausal 1\nvar x, y in 0..9\nx + y <= 9\nmaximize 3*x + 2*y"))
	p.says("#verdict", "Optimal")
	p.click("#machine-tab")
	p.says("#machine-panel .position", "Step 0")
	p.click(`#machine-panel [data-go="last"]`)
	p.says("#machine-panel .message", "this is a solution.The formula states the rules alone")
	p.wait(`getComputedStyle($("#verdict")).visibility === "hidden"`)
}

func TestPastedAnswerOutlastsAReload(t *testing.T) {
	p := open(t, with("lab", small))
	p.click("#grader-tab")
	p.fill("#own-cnf", "1 2 0")
	p.reload()
	p.wait(`$("#own-cnf").value === "1 2 0"`)
}
