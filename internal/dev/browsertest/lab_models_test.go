package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/clausal-sat/clausal/internal/text/sheet"
)

// drop lets go of files or folders over an element.
func (p *page) drop(selector string, paths ...string) {
	p.t.Helper()
	x, y := p.centre(selector)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: data})
		must(p.t, err)
	}
}

// named writes a file into a folder of its own.
func (p *page) named(name, content string) string {
	path := filepath.Join(p.t.TempDir(), name)
	must(p.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

const rota = `# A comment may come first.
clausal 1
param staff
enum Staff = staff.name
atom on(Staff)
"one works": exactly(1, on)
"wishes": forall p in staff: prefer on(p.name) cost p.keen
show "Rota": [(e, on(e)) for e in Staff]`

func TestAModelTakesDroppedTables(t *testing.T) {
	const markup = "<img src=x>"
	p := open(t, with("lab", rota))
	p.says("#findings", "add a file of data")
	p.drop(".editor", p.named("staff.csv", "Name,Keen\n"+markup+",2\nBo,5\n"))
	p.says("#findings", "The optimum is 2")
	p.says("#report", "Rota"+markup+"falseBotrue")
	p.says("#report .broken", "1 broken preference")
	p.says("#report .broken", markup)
	p.wait(`!$("#report img") && !$("#sheet").checkVisibility() && !$("#params input")`)
	p.reload()
	p.says("#findings", "The optimum is 2")
	p.click("#clauses-tab")
	p.says("#rule-list", "one works")

	p.click("#edit-tab")
	p.drop(".editor", filepath.Dir(p.named("staff.csv", "Name,Keen\nAl,2\nBo,very\n")))
	p.says("#findings", "staff.csv, line 3")
	p.wait(`!$("#source-marks .faulty")`)
	p.click("#notice-undo")
	p.says("#findings", "The optimum is 2")
	p.click("#data-files button")
	p.says("#findings", "add a file of data")

	p.fill("#source", "a | b")
	p.drop(".editor", p.named("staff.csv", "Name,Keen\nAl,3\nBo,4\n"), p.named("rota.clausal", rota))
	p.says("#findings", "The optimum is 3")
	p.holds("#from", "") // or the next text would be read as a model too
	p.drop(".editor", p.named("rota.clausal", rota+"\nminimize 10 * sum(on)"))
	p.says("#findings", "The optimum is 13")
	p.drop(".editor", p.named("other.clausal", "atom a\na"))
	p.says("#verdict", "Unique")
	p.holds("#data-files", "")
}

func TestAModelTakesADroppedWorkbook(t *testing.T) {
	p := open(t, with("lab", rota))
	p.says("#findings", "add a file of data")
	var workbook strings.Builder
	must(t, sheet.WriteWorkbook(&workbook, []sheet.Table{{Title: "Staff", Header: []string{"Name", "Keen"}, Rows: [][]any{{"Zoë", 7}, {"Bo", 4}}}}))
	p.drop(".editor", p.named("term.xlsx", workbook.String()))
	p.says("#findings", "The optimum is 4")
	p.says("#report", "RotaZoëtrueBofalse")
}

func TestEarlierDataNeverFillsTheStorage(t *testing.T) {
	p := open(t, with("lab", rota))
	p.says("#findings", "add a file of data")
	for _, keen := range "1234" { // each takes a fifth of it
		blanks := strings.Repeat(strings.Repeat(" ", 8000)+"\n", 100)
		p.drop(".editor", p.named("staff.csv", "Name,Keen\nAl,9\nBo,"+string(keen)+"\n"+blanks))
		p.says("#findings", "The optimum is "+string(keen))
	}
	p.wait(`JSON.stringify(localStorage).length < 2_500_000 && !$("#notice-text").textContent.includes("cannot save")`)
	p.click("#notice-undo")
	p.says("#findings", "The optimum is 3")
	p.click("#lab-share")
	p.says("#notice", "more than a link can hold")
}

func TestAModelShowsItsPicture(t *testing.T) {
	p := open(t, "lab")
	p.fill("#example", "queens")
	p.wait(`$("#report img").naturalWidth > 0 && $("#report img").checkVisibility() && $("#sheet").checkVisibility()`)
	p.onPhone(390, 760)
	p.wait(`$("#report img").offsetHeight <= $("#report").clientHeight`)
	p.fill("#source", "a | b")
	p.wait(`!$("#report").checkVisibility()`)
}

// unprovable has a best solution that is easy to find, and takes the pigeonhole principle to prove.
const unprovable = `clausal 1
var x(1..16) in 1..15
forall i in 1..16, j in 1..16 where i < j: prefer abs(x(i) - x(j)) * (i + j) > 1`

func TestTheBestSoFarIsShownWithItsGap(t *testing.T) {
	p := open(t, with("lab", unprovable))
	p.says("#findings", "The search goes on")
	p.says("#findings", "(gap ")
	p.click("#stop")
	p.says("#findings", "Stopped")
	p.says("#verdict", "Best so far")
	p.says("#report", "broken preference")
	p.wait(`$$("#sheet dd").every((e) => e.textContent)`)
}

func TestTheEditorColoursAndWraps(t *testing.T) {
	long := `"a <b>rule</b>": forall i in 1..3: ` + strings.Repeat("cost | show | ", 30) + "p(i) # end"
	p := open(t, with("lab", "clausal 1\natom cost, show, p(1..3)\n"+long+"\nprefer cost cost 2"))
	p.says("#verdict", "Optimal")
	p.wait(`$$("#source-marks .keyword").map((e) => e.textContent).filter((word) => word !== "|").join(" ") === "clausal atom forall in prefer cost"`)
	p.holds("#source-marks .text", `"a <b>rule</b>"`)
	p.holds("#source-marks .comment", "# end")
	// With no height of its own, the field shows how much its text needs.
	p.wait(`((field, rows) => {
		field.style.height = 0;
		const needed = field.scrollHeight - 2 * parseFloat(getComputedStyle(field).paddingTop);
		field.style.height = "";
		return field.scrollWidth <= field.clientWidth && rows[2].offsetHeight > 60 &&
			Math.abs(needed - rows.reduce((sum, row) => sum + row.offsetHeight, 0)) < 4;
	})($("#source"), $$("#source-marks > div"))`)
}

func TestLargeValuesAreExact(t *testing.T) {
	p := open(t, with("lab", "clausal 1\nvar x in 0..9007199254740999\nx = 9007199254740993\nshow \"More\": [(1, x + 2)]"))
	p.says("#report", "9007199254740995")
	p.fill("#source", "clausal 1\nvar x in 0..9007199254740999\nx = 9007199254740993")
	p.says("#sheet", "x9007199254740993")
}

func TestAModelsCellsShowTheirClauses(t *testing.T) {
	p := open(t, with("lab", "clausal 1\natom p(1..3)\np(1) | p(2)\np(2) | -p(3)")+"&tab=clauses")
	p.says("#clauses-caption", "2 clauses")
	p.hover(`#sheet [data-name="p(3)"]`)
	p.says("#clauses-caption", "1 clause about p(3)")
	p.click(`#sheet [data-name="p(1)"]`)
	p.hover("#sizes")
	p.says("#clauses-caption", "1 clause about p(1)")
	p.keys(kb.ArrowRight)
	p.says("#clauses-caption", "2 clauses about p(2)")
	p.click("#clauses-all")
	p.holds("#clauses-caption", "2 clauses")
}

func TestMessagesSpeakOfThePage(t *testing.T) {
	p := open(t, with("lab", "a | b")+"&tab=grader")
	p.refusals = true
	p.says("#verdict", "Several")
	p.upload("#cnf-file", "clausal 1\natom a, b\na | | b")
	p.says("#grade-report", "Line 3")
	p.wait(`!$("#grade-report").textContent.includes("^")`)
	p.click("#edit-tab")
	for text, advice := range map[string]string{"atom p(1..2)": "Read as", "p edge 2 1\ne 1 2": "Add data", "clausal 1\nparam n": "its field"} {
		p.fill("#source", text)
		p.says("#findings", advice)
		p.wait(`!/--|-D|\^/.test($("#findings").textContent)`)
	}
	p.fill("#source", "clausal 1\nparam n = 1\nvar x(1..n) in 1..n\ndistinct(x)\nforall i in 1..n-1: abs(x(i) - x(i+1)) > 1")
	p.says("#verdict", "Unique")
	p.fill("#params input", "3..4")
	p.says("#findings", "one value at a time, such as n=3")
	p.fill("#params input", "600")
	p.says("#findings", "too large for the page")
}
