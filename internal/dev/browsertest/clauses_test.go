package browsertest

import (
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
)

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
	p.hover("#rule-list li:nth-child(3)")
	p.says("#clauses-caption", "24 clauses of “row 2”")
	p.has("[data-tone]", "r2c1 r2c2 r2c3 r2c4")

	p.fill("#encoding", "efficient")
	p.click(cell("r1c2"))
	p.says("#clause-list", "r1c2 has at most one value")
	p.wait(`$$("#clause-list > li").filter((e) => e.textContent.endsWith("r1c2 has a value")).length === 1`)
	p.fill("#encoding", "compact")
	p.says("#clause-list", "propagation alone has solved")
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
	p.fill("#answer", "UNSAT")
	p.click("#decode-dialog .primary")
	p.says("#decoded", "but there is one")

	answer, _, err := cdcl.New(file.Formula, cdcl.Options{}).Solve(t.Context())
	must(t, err)
	var literals cnf.Clause
	for v, holds := range answer.Assignment {
		if holds && v > 0 {
			literals = append(literals, cnf.Lit(v))
		}
	}
	p.click(`[data-opens="decode-dialog"]`)
	p.fill("#answer", "SAT\n"+literals.String())
	p.click("#decode-dialog .primary")
	p.says("#decoded", "Decoded")
	p.shows(smallSolved)
	p.fill("#encoding", "minimal") // which the answer was not for
	p.holds("#decoded", "")
	p.shows(small)
}
