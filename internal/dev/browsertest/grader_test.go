package browsertest

import (
	"fmt"
	"strings"
	"testing"
)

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

	p.drop("#drop", p.file(ownEncoding()))
	p.says("#grade-report", "Too weak")
	p.says("#grade-report", "box")
	p.wait(`!%s.includes(".")`, boardText)
	p.wait(`((marked) => marked.length > new Set(marked).size)($$('[data-tone="wrong"]').map((e) => e.textContent))`)

	p.enter("r1c1=1") // which is no edit of the puzzle
	p.holds("#source", "size: 4")
	p.wait(`!$("#verdict").checkVisibility()`)

	p.upload("#cnf-file", right)
	p.says("#grade-report", "Equivalent")
	p.click("#grade") // the file again, and not the empty field
	p.says("#grade-report", "Equivalent")
	p.says("#own-file-name", "file")
	p.click("#own-file-remove")
	p.holds("#grade-report", "")
	p.fill("#numbering", "16i+4j+n")
	p.fill("#own-cnf", ownEncoding()+"-1 -64 0\n")
	p.click("#grade")
	p.says("#grade-report", "Both")
	p.says("#grade-report", "16i+4j+n")
	p.click("#grade-report button")
	p.has(`[data-tone="wrong"]`, "r1c1 r4c4")
	p.fill("#own-cnf", "1 0")
	p.holds("#grade-report", "")
	p.shows(strings.Repeat(".", 16))
}

func TestGraderTakesAnyReference(t *testing.T) {
	p := open(t, with("lab", "1234............")+"&encoding=compact&tab=clauses")
	p.says("#sizes", "clauses")
	compact := p.download("#download")
	p.click("#grader-tab")
	p.upload("#cnf-file", compact)
	p.says("#grade-report", "Equivalent")

	p.goTo("#" + with("lab", "clausal 1\natom a, b, c\n\"some\": a | b | c\n\"not two\": atmost(1, a, b, c)") + "&tab=grader")
	p.holds("#grade-report", "")
	p.click("#own-file-remove")
	p.fill("#own-cnf", "a | b | c\n-a | -b\n-b | -c")
	p.wait(`!$("#sheet").hidden`)
	p.click("#grade")
	p.says("#grade-report", "Rules that do not follow from it: not two.")
	p.says("#sheet", "atruebfalsectrue")
}

func TestTheReferenceIsTheOneOnShow(t *testing.T) {
	const some, whole = "clausal 1\natom a, b\n\"some\": a | b", "clausal 1\natom a, b\n\"some\": a | b\n\"not both\": -a | -b"
	p := open(t, with("lab", some)+"&tab=clauses")
	p.says("#sizes", "clauses")
	weaker := p.download("#download")
	p.goTo("#" + with("lab", whole) + "&tab=grader")
	p.upload("#cnf-file", weaker)
	p.says("#grade-report", "Too weak")
	p.says("#grade-report", "against the problem in the lab")

	p.goTo("#" + with("lab", whole+" | typo") + "&tab=grader")
	p.says("#verdict", "No verdict")
	p.click("#grade")
	p.says("#grade-report", "There is no reference")
}

func TestACounterexampleShowsEveryValueOfAVar(t *testing.T) {
	p := open(t, with("lab", "clausal 1\nvar x in 1..2")+"&tab=grader")
	p.upload("#cnf-file", "p cnf 2 1\n1 2 0\n")
	p.says("#sheet", "x1, 2")
	p.upload("#cnf-file", "p cnf 2 1\n-1 -2 0\n")
	p.says("#sheet", "xnone")
}

// A student's encoding of every Sudoku is one click from being judged as that.
func gradeOwnEncoding(p *page) {
	p.shows(small)
	p.upload("#cnf-file", ownEncoding())
	p.says("#grade-report", "against the problem in the lab")
	p.click("#grade-report button.plain")
	p.says("#grade-report", "against sudoku-4")
	p.says("#grade-report", "Too weak")
	p.holds("#exercise", "sudoku-4")
	p.wait(`$$('[data-tone="wrong"]').length >= 2`)
}

func TestGradeOwnEncoding(t *testing.T) { gradeOwnEncoding(open(t, with("lab", small)+"&tab=grader")) }
