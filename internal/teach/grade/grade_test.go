package grade_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/internal/text/sheet"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exercise(t *testing.T, name string) *grade.Exercise {
	return must(grade.OfPuzzle(t.Context(), must(kind.Named(name))))
}

func judge(t *testing.T, e *grade.Exercise, text string, o grade.Options) grade.Report {
	return must(e.Grade(t.Context(), "f", must(read.Theory("f", strings.NewReader(text), read.Options{})), o))
}

func correct(t *testing.T, name string, options encode.Options) (clauses []cnf.Clause) {
	m := must(must(kind.Named(name)).Model())
	for _, clause := range must(encode.Encode(t.Context(), m, options)).Formula.Clauses() {
		clauses = append(clauses, clause)
	}
	return clauses
}

// write has no header, so clause i is on line i+1.
func write(clauses []cnf.Clause, spell func(v int) any, end string) string {
	var text strings.Builder
	for _, clause := range clauses {
		for _, lit := range clause {
			if lit < 0 {
				text.WriteByte('-')
			}
			fmt.Fprint(&text, spell(int(lit.Var())), " ")
		}
		text.WriteString(end + "\n")
	}
	return text.String()
}

func dimacs(clauses []cnf.Clause) string { return write(clauses, func(v int) any { return v }, "0") }

func TestCorrectEncodingsAreProvedEquivalent(t *testing.T) {
	for _, name := range []string{"sudoku-4", "sudoku-9", "queens-8"} {
		e := exercise(t, name)
		for i, method := range encode.AtMostOnes() {
			options := encode.Options{Encoding: encode.Encodings()[i%3], AtMostOne: method}
			if report := judge(t, e, dimacs(correct(t, name, options)), grade.Options{}); report.Verdict != grade.Equivalent {
				t.Errorf("%s, %+v: %v", name, options, report)
			}
		}
	}
}

func TestNumberingsAndSlips(t *testing.T) {
	e, clauses := exercise(t, "sudoku-9"), correct(t, "sudoku-9", encode.Options{Encoding: encode.Minimal})
	numbered := func(spell func(i, j, n int) any, end string) string {
		return write(clauses, func(v int) any { return spell((v-1)/81, (v-1)/9%9, (v-1)%9+1) }, end)
	}
	withoutNine := slices.DeleteFunc(slices.Clone(clauses), func(c cnf.Clause) bool {
		return slices.ContainsFunc(c, func(lit cnf.Lit) bool { return lit.Var() > 648 })
	})
	shifted := numbered(func(i, j, n int) any { return 81*i + 9*j + n + 1 }, "0")
	for _, c := range []struct {
		text, want string
		verdict    grade.Verdict
	}{
		{numbered(func(i, j, n int) any { return 110 + 100*i + 10*j + n }, "0") + "115 0\n", "numbering: rcd\n  givens: 1 ", grade.Equivalent},
		{numbered(func(i, j, n int) any { return 289*(i+1) + 17*(j+1) + n }, "0"), "numbering: 289r+17c+d", grade.Equivalent},
		{numbered(func(i, j, n int) any { return fmt.Sprintf("s(%d, %d, %d)", i, j, n) }, ""), "named atoms", grade.Equivalent},
		{numbered(func(i, j, n int) any { return fmt.Sprintf("x%d%d%d", i+1, j+1, n) }, ""), "named atoms", grade.Equivalent},
		{numbered(func(i, j, n int) any { return fmt.Sprintf("n%d_r%d_c%d", n, i+1, j+1) }, ""), "named atoms", grade.Equivalent},
		{numbered(func(i, j, n int) any { return 100*n + 10*i + j + 11 }, "0"), "numbering: 100d+10r+c", grade.Equivalent},
		{numbered(func(i, j, n int) any { return 81*i + 9*j + n }, "") + "0", "each clause must end in 0", grade.TooWeak},
		{dimacs(clauses) + "8 0\n17 0\n", `the givens break the rule "row 1: 8 occurs at most once"`, grade.Equivalent},
		{dimacs(correct(t, "sudoku-4", encode.Options{Encoding: encode.Minimal})), "only 64 of the 729 atoms", grade.Both},
		{numbered(func(i, j, n int) any { return fmt.Sprintf("x%d", 81*i+9*j+n) }, ""), "named atoms, 81i+9j+n", grade.Equivalent},
		{numbered(func(i, j, n int) any { return fmt.Sprintf("%c%d_%d", 'A'+i, j+1, n) }, ""), "named atoms", grade.Equivalent},
		{numbered(func(i, j, n int) any { return 90*i + 10*j + n }, "0"), "give it with --numbering", grade.Both},
		{shifted, "off by one: the variables fit 81i+9j+n+1", grade.Both},
		{dimacs(withoutNine), "off by one: no clause mentions row 9", grade.TooWeak},
		{dimacs(clauses) + "-5 -5 0", "line 8830: an atom excludes itself", grade.TooStrong},
		{"p cnf 729 1\n" + dimacs(clauses), "the header says", grade.Equivalent},
		{dimacs(clauses), "1457 more: a duplicate", grade.Equivalent},
	} {
		if report := judge(t, e, c.text, grade.Options{}); report.Verdict != c.verdict || !strings.Contains(report.String(), c.want) {
			t.Errorf("want %s with %q, got %v", c.verdict, c.want, report)
		}
	}
	if report := judge(t, e, shifted, grade.Options{Numbering: must(grade.ParseNumbering("81*i + 9*j + n + 1"))}); report.Verdict != grade.Equivalent {
		t.Error(report)
	}
}

func damage(random *rand.Rand, clauses []cnf.Clause, vars int) []cnf.Clause {
	clauses = slices.Clone(clauses)
	for range 1 + random.IntN(3) {
		switch i := random.IntN(len(clauses)); random.IntN(4) {
		case 0:
			clauses = slices.Delete(clauses, i, i+1)
		case 1:
			clauses = slices.Delete(clauses, i, min(len(clauses), i+1+random.IntN(len(clauses)/4)))
		case 2:
			clauses = append(clauses, cnf.Clause{-cnf.Lit(1 + random.IntN(vars)), cnf.Lit((1 + random.IntN(vars)) * (1 - 2*random.IntN(2)))})
		default:
			clauses[i] = slices.Clone(clauses[i])
			if lit := &clauses[i][0]; *lit != -1 && int(*lit) != vars {
				*lit++
			}
		}
	}
	return clauses
}

// valid is the rules of Sudoku, written again.
func valid(values cnf.Assignment, box int) bool {
	n, used := box*box, map[[3]int]bool{}
	for v := range n * n * n {
		if r, c, d := v/(n*n), v/n%n, v%n; values.Holds(cnf.Lit(v + 1)) {
			for _, key := range [][3]int{{0, r, c}, {1, r, d}, {2, c, d}, {3, r/box*box + c/box, d}} {
				if used[key] {
					return false
				}
				used[key] = true
			}
		}
	}
	return len(used) == 4*n*n
}

func satisfies(values cnf.Assignment, clauses ...cnf.Clause) bool {
	return !slices.ContainsFunc(clauses, func(c cnf.Clause) bool { return !slices.ContainsFunc(c, values.Holds) })
}

// eachModel backtracks over the variables in order, until visit returns false.
func eachModel(clauses []cnf.Clause, vars int, visit func(cnf.Assignment) bool) {
	endingAt := make([][]cnf.Clause, vars+1)
	for _, clause := range clauses {
		last := max(slices.Max(clause), -slices.Min(clause))
		endingAt[last] = append(endingAt[last], clause)
	}
	values := make(cnf.Assignment, vars+1)
	var try func(v int) bool
	try = func(v int) bool {
		if v > vars {
			return visit(values)
		}
		for _, values[v] = range []bool{false, true} {
			if satisfies(values, endingAt[v]...) && !try(v+1) {
				return false
			}
		}
		return true
	}
	try(1)
}

func confirm(t *testing.T, report grade.Report, clauses []cnf.Clause, box int) {
	for _, c := range []*grade.Counterexample{report.Counterexample, report.Second} {
		if c == nil {
			continue
		}
		values := make(cnf.Assignment, box*box*box*box*box*box+1)
		for _, v := range c.Variables {
			values[v] = true
		}
		if c.Shows == grade.TooWeak && (valid(values, box) || !satisfies(values, clauses...) || c.Rule == "") ||
			c.Shows == grade.TooStrong && (!valid(values, box) || satisfies(values, clauses[c.Line-1])) {
			t.Fatalf("a false counterexample: %v", report)
		}
	}
}

func TestDamaged4x4AgreesWithBruteForce(t *testing.T) {
	e, random, seen := exercise(t, "sudoku-4"), rand.New(rand.NewPCG(1, 0)), map[grade.Verdict]bool{}
	var grids []cnf.Assignment
	eachModel(correct(t, "sudoku-4", encode.Options{Encoding: encode.Extended}), 64, func(values cnf.Assignment) bool {
		grids = append(grids, slices.Clone(values))
		return valid(values, 2)
	})
	if len(grids) != 288 {
		t.Fatalf("%d grids", len(grids))
	}
	for i := range 300 {
		clauses := damage(random, correct(t, "sudoku-4", encode.Options{Encoding: encode.Encodings()[i%3]}), 64)
		weak, strong := 0, 0
		eachModel(clauses, 64, func(values cnf.Assignment) bool {
			if !valid(values, 2) {
				weak = 1
			}
			return weak == 0
		})
		if slices.ContainsFunc(grids, func(grid cnf.Assignment) bool { return !satisfies(grid, clauses...) }) {
			strong = 1
		}
		want := [2][2]grade.Verdict{{grade.Equivalent, grade.TooStrong}, {grade.TooWeak, grade.Both}}[weak][strong]
		report := judge(t, e, dimacs(clauses), grade.Options{})
		seen[want] = true
		if report.Verdict != want {
			t.Fatalf("case %d: want %s, got %v", i, want, report)
		}
		confirm(t, report, clauses, 2)
	}
	if len(seen) != 4 {
		t.Errorf("only %v came up", seen)
	}
}

func TestDamaged9x9CounterexamplesAreReal(t *testing.T) {
	e, random := exercise(t, "sudoku-9"), rand.New(rand.NewPCG(2, 0))
	for i := range 24 {
		clauses := damage(random, correct(t, "sudoku-9", encode.Options{Encoding: encode.Encodings()[i%3]}), 729)
		report := judge(t, e, dimacs(clauses), grade.Options{})
		if report.Verdict == grade.Undecided {
			t.Errorf("case %d: %v", i, report)
		}
		confirm(t, report, clauses, 3)
	}
}

func TestAFaultBehindExtraVariables(t *testing.T) {
	clauses := append(correct(t, "sudoku-9", encode.Options{Encoding: encode.Extended}), cnf.Clause{-1, 900}, cnf.Clause{-900, -729})
	report := judge(t, exercise(t, "sudoku-9"), dimacs(clauses), grade.Options{})
	if report.Verdict != grade.TooStrong || !slices.Equal(report.Counterexample.Lines, []int{11989, 11990}) {
		t.Error(report)
	}
}

func TestAFileNameStaysTextInASpreadsheet(t *testing.T) {
	if got := string(sheet.AppendRow(nil, grade.Report{File: "\t=1+1\n;@a;-2;.cnf"}.Row(false)[:1])); got != `"'=1+1 ;'@a;-2;.cnf"`+"\n" {
		t.Errorf("got %q", got)
	}
}

func TestPublishedStudentFiles(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile(testenv.Data(t, "students/expected.tsv"))))) {
		want := strings.Fields(line)
		r := judge(t, exercise(t, "sudoku-"+want[1]), string(must(os.ReadFile(testenv.Data(t, "students/"+want[0])))), grade.Options{})
		if got := fmt.Sprintf("%s %s %s %d", r.Numbering, r.Header, r.Verdict, r.Givens); got != strings.Join(want[2:], " ") {
			t.Errorf("%v: got %s", want, got)
		}
	}
}
