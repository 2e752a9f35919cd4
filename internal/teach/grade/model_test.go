package grade_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/examples"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/teach/grade"
)

func example(name string) string {
	e, _ := examples.Named(name)
	return e.Text
}

func reference(t *testing.T, text string) *grade.Exercise {
	return must(grade.OfPuzzle(t.Context(), must(ground.Load(t.Context(), "reference", text, ground.Options{}))))
}

func TestTheSudokuExampleIsSudoku(t *testing.T) {
	if r := judge(t, exercise(t, "sudoku-9"), example("sudoku"), grade.Options{}); r.Verdict != grade.Equivalent || r.Clauses != 11988 {
		t.Error(r)
	}
	minimal := dimacs(correct(t, "sudoku-9", encode.Options{Encoding: encode.Minimal}))
	if r := judge(t, reference(t, example("sudoku")), minimal, grade.Options{}); r.Verdict != grade.Equivalent {
		t.Error(r)
	}
}

// sequential is Sinz's counter for at most k of the literals, with variables after last.
func sequential(lits []cnf.Lit, k int, last cnf.Lit) (clauses []cnf.Clause) {
	s := func(i, j int) cnf.Lit { return last + cnf.Lit(i*k+j) }
	for i, x := range lits {
		clauses = append(clauses, cnf.Clause{-x, s(i, 1)})
		for j := 1; j <= k && i > 0; j++ {
			clauses = append(clauses, cnf.Clause{-s(i-1, j), s(i, j)}, cnf.Clause{-x, -s(i-1, j), s(i, j+1)})
		}
		if i > 0 { // the count has no k+1
			clauses[len(clauses)-1] = clauses[len(clauses)-1][:2]
		}
	}
	return clauses
}

// totalizer is Bailleux and Boufkhad's, whole, and if both is set in both directions.
func totalizer(lits []cnf.Lit, k int, last cnf.Lit, both bool) (clauses []cnf.Clause) {
	var count func(lits []cnf.Lit) []cnf.Lit
	count = func(lits []cnf.Lit) (sum []cnf.Lit) {
		if len(lits) == 1 {
			return lits
		}
		a, b := count(lits[:len(lits)/2]), count(lits[len(lits)/2:])
		for range lits {
			last++
			sum = append(sum, last)
		}
		for i := range len(a) + 1 {
			for j := range len(b) + 1 {
				if i+j > 0 {
					clauses = append(clauses, append(negated(slices.Concat(a[max(i-1, 0):i], b[max(j-1, 0):j])), sum[i+j-1]))
				}
				if both && i+j < len(sum) {
					clauses = append(clauses, slices.Concat(a[i:min(i+1, len(a))], b[j:min(j+1, len(b))], []cnf.Lit{-sum[i+j]}))
				}
			}
		}
		return sum
	}
	over := count(lits)[k:]
	for _, lit := range over {
		clauses = append(clauses, cnf.Clause{-lit})
	}
	return clauses
}

func negated(lits []cnf.Lit) []cnf.Lit {
	for i := range lits {
		lits[i] *= -1
	}
	return lits
}

func TestCountersAreDecided(t *testing.T) {
	e, random := reference(t, "atom x(1..30)\natmost(7, x)"), rand.New(rand.NewPCG(1, 0))
	counters := []func(lits []cnf.Lit, k int) []cnf.Clause{
		func(lits []cnf.Lit, k int) []cnf.Clause { return sequential(lits, k, 30) },
		func(lits []cnf.Lit, k int) []cnf.Clause { return totalizer(lits, k, 30, false) },
		func(lits []cnf.Lit, k int) []cnf.Clause { return totalizer(lits, k, 30, true) },
	}
	if testing.Short() {
		counters = counters[:1]
	}
	for i, counter := range counters {
		for k, want := range map[int]grade.Verdict{6: grade.TooStrong, 7: grade.Equivalent, 8: grade.TooWeak} {
			var lits []cnf.Lit
			for _, v := range random.Perm(30) {
				lits = append(lits, cnf.Lit(v+1))
			}
			clauses := counter(lits, k)
			if k == 7 {
				random.Shuffle(len(clauses), func(i, j int) { clauses[i], clauses[j] = clauses[j], clauses[i] })
			}
			r := judge(t, e, dimacs(clauses), grade.Options{})
			if r.Verdict != want || k != 7 && len(r.Counterexample.True) != max(k, 7) {
				t.Errorf("counter %d, at most %d: %v", i, k, r)
			}
		}
	}
}

func TestHamiltonianCycles(t *testing.T) {
	const (
		graph = `clausal 1
param V = 1..n
param chords = random_graph(n, n, 1)
def adjacent(v, w) = (v - w) % n in [7, n - 7] or (min(v, w), max(v, w)) in chords
atom at(V, V)
`
		primal    = "forall p in V: exists v in V: at(p,v)\nforall v in V: atmost(1, at(p,v) for p in V)\n"
		dual      = "forall v in V: exists p in V: at(p,v)\nforall p in V: atmost(1, at(p,v) for v in V)\n"
		forbidden = "forall v, w in V where v != w and not adjacent(v, w), p in V: -at(p,v) | -at(p % n + 1, w)\n"
		supported = "forall p, v in V: at(p,v) -> exists w in V where adjacent(v, w): at(p % n + 1, w)\n"
	)
	for _, c := range []struct {
		n     int
		rules string
		want  string
	}{
		{50, dual + forbidden, "f: equivalent\n"},
		{20, dual + supported, "f: equivalent\n"},
		{20, dual + strings.Replace(forbidden, "p in V", "p in 1..n-1", 1), "f: too-weak\n"},
		{20, dual + forbidden + "at(1,1)", "f: too-strong\n"},
	} {
		if testing.Short() {
			c.n = 20
		}
		head := strings.Replace(graph, "\n", fmt.Sprintf("\nparam n = %d\n", c.n), 1)
		if r := judge(t, reference(t, head+primal+forbidden), head+c.rules, grade.Options{}); !strings.HasPrefix(r.String(), c.want) {
			t.Errorf("%s: %v", c.rules, r)
		}
	}
}

func TestEachExampleIsEquivalentToItself(t *testing.T) {
	for _, e := range examples.All() {
		want := "f: equivalent\n"
		text := e.Text
		if e.Name == "pigeonhole" {
			want, text = "f: vacuous\n", regexp.MustCompile(`param n = \d+`).ReplaceAllString(text, "param n = 20")
		}
		if r := judge(t, reference(t, text), text, grade.Options{}); !strings.HasPrefix(r.String(), want) {
			t.Errorf("%s: %v", e.Name, r)
		}
	}
}

func TestReports(t *testing.T) {
	const party = "enum P = M, K\natom s(P), rain\nhelper atom h\n\"def\": h <-> s(M) & s(K)\n\"not both\": -h\n\"wet\": rain -> s(M)"
	queens4 := strings.Replace(example("queens"), "n = 8", "n = 4", 1)
	for _, c := range []struct {
		reference, file string
		options         grade.Options
		want            string
	}{
		{party, "-s(M) -s(K)\n-rain s(M)", grade.Options{ClausesOnly: true, MaxClauses: 2}, "f: equivalent\n"},
		{party, "-1 -2 0\n-3 1 0", grade.Options{MaxClauses: 1}, "f: equivalent, but a condition is not met\n  WARNING: the file has 2 clauses"},
		{party, "-s(M) -s(K)\nrain -> s(M)", grade.Options{ClausesOnly: true}, `line 2, "rain -> s(M)", is none`},
		{party, "-rain s(M)", grade.Options{}, "  not implied: def\n  not implied: not both\n  implied: wet\n"},
		{party, "-s(m) -s(K)\n-rain s(M)", grade.Options{}, "s(m) is no atom of the exercise, but s(M) is"},
		{party, "-s(m) -s(K)\n-RAIN s(M)", grade.Options{IgnoreCase: true}, "f: equivalent\n"},
		{party, "-s(M) -s(K)\n-rian s(M)", grade.Options{}, "rian is no atom of the exercise; did you mean rain?"},
		{party, "rain\n-rain\n-s(M)", grade.Options{}, "f: too-strong\n  WARNING: the file has no solution"},
		{"atom a\na & -a", "a\n-a", grade.Options{}, "f: vacuous\n  WARNING: the exercise has no solution"},
		{"atom a\na & -a", "a", grade.Options{}, "f: too-weak\n  WARNING: the exercise has no solution"},
		{example("queens"), queens4, grade.Options{}, "\n  WARNING: the file is for another size of board: 4x4, where the exercise is 8x8"},
		{queens4, strings.Replace(queens4, "0..n-1", "1..n", 1), grade.Options{}, "it has q(1,4), and the exercise runs from q(0,0) to q(3,3)"},
		{queens4, strings.Replace(queens4, "0..n-1", "1..n", 1), grade.Options{}, "no clause mentions row 0"},
		{queens4, dimacs(correct(t, "queens-5", encode.Options{Encoding: encode.Extended})), grade.Options{}, "another size of board: 5x5"},
		{"atom p(0..1, 0..2)\nforall i in 0..1: p(i,2)", "13 0\n23 0", grade.Options{Numbering: must(grade.ParseNumbering("10r+c"))}, "f: equivalent\n"},
		{"enum C = r, g\nvar c in C\nc != r", "c(g)\n-c(r)", grade.Options{}, "f: equivalent\n"},
		{"var x in 1..3\n\"big\": x > 1", "x=2 x=3", grade.Options{}, "  implied: big\n  not implied: each var has one value"},
		{"var s(1..2) in 1..3\ns(1) != s(2)", "1 2 3 0\n4 5 6 0\n-1 -4 0\n-2 -5 0\n-3 -6 0", grade.Options{}, "has only one value"},
		{"atom t\nhelper atom h\n\"def\": h <-> t\n\"use\": h", "-t", grade.Options{}, `breaks the rule "def and use"`},
		{"atom at(1..2, 1..3)\nforall e in 1..2: exactly(1, at(e)) & -at(e,3)", "clausal 1\nvar at(1..2) in 1..2", grade.Options{}, "f: equivalent\n"},
		{"param n = 3\natom a(1..n), b(1..n)\nforall i in 1..n: a(i) | b(i)", "1 5 0\n2 6 0\n3 7 0\n4 8 0", grade.Options{}, "WARNING: the file may be for another size: it has 8 variables, as the exercise has for n=4"},
		{"var x, y in [1, 500]\nx < y", "clausal 1\nvar y, x in [1, 500]\nx + 499 = y", grade.Options{}, "f: equivalent\n"},
	} {
		if r := judge(t, reference(t, c.reference), c.file, c.options); !strings.Contains(r.String(), c.want) {
			t.Errorf("want %q, got\n%v", c.want, r)
		}
	}
}

func TestExtraVariablesAgainstBruteForce(t *testing.T) {
	const atoms, extras = 5, 9
	random := rand.New(rand.NewPCG(3, 0))
	for range 60 {
		var clauses []cnf.Clause
		for range 45 {
			clause := cnf.Clause{cnf.Lit(1 + random.IntN(atoms+extras))}
			for range 2 {
				clause = append(clause, cnf.Lit(atoms+1+random.IntN(extras)))
			}
			for i := range clause {
				clause[i] *= cnf.Lit(1 - 2*random.IntN(2))
			}
			clauses = append(clauses, clause)
		}
		want := map[string]bool{}
		eachModel(clauses, atoms+extras, func(values cnf.Assignment) bool {
			want[fmt.Sprint(values[1:atoms+1])] = true
			return true
		})
		byDiagram, byResolution := grade.Project(t.Context(), clauses, atoms)
		for n := range 1 << atoms {
			values := make(cnf.Assignment, atoms+1)
			for v := range atoms {
				values[v+1] = n>>v&1 == 1
			}
			if permitted := want[fmt.Sprint(values[1:])]; byDiagram(values) != permitted || byResolution != nil && byResolution(values) != permitted {
				t.Fatalf("%v at %v: want %v", clauses, values, permitted)
			}
		}
	}
}

func TestARuleOnTheWrongAxisIsNoOtherNumbering(t *testing.T) {
	e := reference(t, "atom p(1..3, 1..3)\nforall i in 1..3: exists j in 1..3: p(i,j)\nforall j in 1..3: atmost(1, p(i,j) for i in 1..3)")
	text := "1 2 3 0 4 5 6 0 7 8 9 0 -1 -2 0 -1 -3 0 -2 -3 0 -4 -5 0 -4 -6 0 -5 -6 0 -7 -8 0 -7 -9 0 -8 -9 0"
	if r := judge(t, e, "p cnf 9 12\n"+text+"\n", grade.Options{}); r.Verdict != grade.TooWeak {
		t.Error(r)
	}
}

func TestClausesForAModelThatIsNoSquare(t *testing.T) {
	e := reference(t, "atom p(1..3, 1..2)\nforall i in 1..3: p(i,1) or p(i,2)\nnot p(1,2)")
	if r := judge(t, e, "p cnf 6 0\n", grade.Options{}); r.Verdict != grade.TooWeak {
		t.Error(r)
	}
	for numbering, text := range map[string]string{"3j+i+1": "1 4 0\n2 5 0\n3 6 0\n-4 0\n", "10r+c": "11 12 0\n21 22 0\n31 32 0\n-12 0\n"} {
		file := must(read.Theory("f", strings.NewReader(text), read.Options{}))
		if _, err := e.Grade(t.Context(), "f", file, grade.Options{}); !strings.Contains(fmt.Sprint(err), "fit "+numbering+" better") {
			t.Error(numbering, err)
		}
		if r := judge(t, e, text, grade.Options{Numbering: must(grade.ParseNumbering(numbering))}); r.Verdict != grade.Equivalent {
			t.Error(r)
		}
	}
}
