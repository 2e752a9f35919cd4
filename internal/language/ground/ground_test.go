package ground_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/examples"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

func load(t testing.TB, text string, params ground.Params) *ground.Problem {
	t.Helper()
	p, err := ground.Load(t.Context(), "m", text, ground.Options{Params: params})
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	return p
}

func modelOf(t testing.TB, text string) *model.Model {
	t.Helper()
	m, _ := load(t, text, nil).Model()
	return m
}

func TestConstants(t *testing.T) {
	for text, want := range map[string]string{
		"[-7/2, 7/-2, -7%3, 7%-3, 2+3*4-1, 2*3%4, -2*-3, 10-3-2]":                                       "[-4,-4,2,-2,13,2,6,5]",
		"[true | true & false, true xor true | true, false -> false -> false, not 1 = 2, -true | true]": "[true,true,true,true,true]",
		"[true | false xor true, true xor true & false, false -> true <-> false, 1 < 2 < 2]":            "[true,true,false,false]",
		"[len(3..2), sum(1..4), 2 in 1..1+1, 5 not in [1], (1,2) in [[1,2]], (1 < 2) + true]":           "[0,10,true,true,true,2]",
		"[[i, j] for i in 1..3, j in i..3 where i + j = 4]":                                             "[[1,3],[2,2]]",
		"[forall i in 1..0: false, exists i in 1..3: i = 2 and i > 1, if 1 > 2 then 1/0 else 5]":        "[true,true,5]",
		"[[[1,2],[3]][0][1], pow(2, 10), max(i*j for i, j in -3..2), exactly(1, true, false)]":          "[2,1024,9,true]",
		"[runs([2,1], true, true, false, true), runs([2,1], true, true, true), runs([0], false)]":       "[true,false,true]",
		"[random_graph(5, 3, 1), random_ksat(2, 9, 2, 7)]":                                              "[[[3,4],[4,5],[2,5]],[[-5,1],[1,-9]]]",
	} {
		if got := load(t, "param c = "+text, nil).Params()[0].Value; got != want {
			t.Errorf("%s = %s, want %s", text, got, want)
		}
	}
}

func TestCounts(t *testing.T) {
	for text, want := range map[string]int{
		"atom a, b\na |\n  b":                                                        3,
		"atom a, b\r\n(a\r\n| b) # why\r\n\r\n\t& a\r\n":                             2,
		"\ufeffclausal 1\n  atom a, b\n  “curly”: a −> b":                            3,
		"var v, max in 0..2\nmax(v, 1) = max":                                        3,
		"atom p(1..3)\nforall i in 1..3: i < 3 -> p(i+1)":                            2,
		"atom p([5, 2])\nvar x in 0..9\np(x)":                                        4,
		"param t = [[1,2],[3]]\nvar i, j in 0..2\nt(i,j) > 1":                        2,
		"var x(1..2, 1..2) in 0..1\nvar i in 0..3\nx[i][3-i] = 1":                    16,
		"enum C = r, g, b\nvar c(C) in C\nforall k in C: c(c(k)) = k":                4,
		"var x in 0..3\nnot (4 / (x - x) = 1)":                                       4,
		"var x in -5..1000\nx * x = 16":                                              2,
		"var n(1..4) in 1..4\ncircuit(n)":                                            6,
		"var n(1..3) in 1..3\nnot circuit(n(i) for i in 1..3)":                       25,
		"atom g(1..2, 1..3)\nconnected(g)":                                           41,
		"atom g(1..2, 1..3)\nnot connected(g)":                                       23,
		"atom a, on(1..3)\na <-> connected(on, [[1,2], [2,3]])":                      8,
		"var x(1..3) in 0..1\nregular([[0,0,0], [0,1,1], [1,1,0], [1,0,1]], [1], x)": 4,
		"def f(u, v) = u - v\nvar x in 0..9\nf(9, f(x, 2)) = 4":                      1,
		"helper atom h\natom a\na | h":                                               2,
	} {
		if got, err := engine.Count(t.Context(), sat.Engine{}, engine.Query{Model: modelOf(t, text)}); got != want || err != nil {
			t.Errorf("%q has %d solutions, want %d: %v", text, got, want, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"atom rain\nforall i in 1..0: rian":                "m:2:19: rian is not declared; did you mean rain?\n  forall i in 1..0: rian\n                    ^",
		"atom q(0..2)\nforall i in 0..2:\n\tq(i) | q(i+1)": "m:3:12: the index 3 is out of range: q has 0..2 here (i=2)\n          q(i) | q(i+1)\n                    ^",
		"a\natom a":                                           "m:1:1: a is not declared before this use; its declaration is in line 2",
		"atom q(1..2, 1..2)\nq(1)":                            "found the family q, with too few indices",
		"atom q(1..2)\nq(1, 2)":                               "m:2:6: q takes 1 index, not 2",
		"atom a\natom a":                                      "m:2:6: a is declared already, in line 1",
		"def f(x) = f(x)":                                     "f is not declared",
		"param n\n":                                           "n has no value; give one with -D n=VALUE",
		"def g(x) = g(x-1)":                                   "a def cannot call itself",
		"n = 4":                                               "write param n = ...",
		"atom a\nrule1: a":                                    `as in "rule1": FORMULA`,
		"atom a, b\na\n& b":                                   "indent this line",
		"atom a\n// note":                                     "a comment starts with #",
		"atom a\nconstraint a":                                "a rule is just its formula",
		"atom a\nfor i in 1..2: a":                            "forall i in R: FORMULA",
		"atom a\nForall i in 1..2: a":                         "did you mean forall?",
		"param c = [1] + [2]":                                 "join lists with",
		"param c = [a for ((a, b), d) in []]":                 "one level at a time",
		"var x in 1..3\nx <> 2":                               "write != for unequal",
		"var x in 1..3\nx mod 2 = 0":                          "the remainder is a % b",
		"var x(1..3) in 1..3\nall_different(x)":               "did you mean distinct?",
		"var x(1..3) in 1..3\nat_most(1, x)":                  "did you mean atmost?",
		"var x(1..3) in 1..3\nsum(i in 1..3)(x(i)) = 4":       "as in sum(EXPR for i in R)",
		"var x(1..3) in 1..3\nsum(i for i in x if i > 1) = 4": "condition starts with where",
		"param n = 4\natom a(1..n)\nforall i in n..1: a(i)":   "m:3:14: a range does not count down",
		"atom a\na & forall i in 1..2, j in 9..3: a":          "a range does not count down",
		"parm n = 3":                                          "did you mean param?",
		"var x in 0..3\nx":                                    "expected a formula, such as an atom or a comparison, found the integer x",
		"var x in 0..3\nforall i in 1..2 where x > i: true":   "the condition after where must be constant",
		"var x in 0..3\nx / 0 = 1":                            "m:2:3: this divides by zero",
		"var x in 3..0":                                       "this range is empty",
		"param n = 9223372036854775807 + 1":                   "too large to be exact",
		"param n = 4294967296 * 4294967296":                   "too large to be exact",
		"var x in 0..4000000000\nx * x = 1":                   "m:2:7: this arithmetic could pass",
		"var x in 0..1\nminimize x\nmaximize x":               "m:3:1: a model has one objective",
		"enum A = a\nenum B = b\nvar x in A\nx = b":           "mixes a value of A with one of B",
		"atom a, b\n(a | b\na":                                "m:2:1: this ( is never closed",
		"atom a, b\na\n  b":                                   "m:3:3: this line is indented",
		"atom a, b\na v b":                                    "v is a name in a model",
		"atom a, b\natmost(a, b)":                             "expected a number first",
		"atom in":                                             "in is a word of the language",
		"param n = 1.5":                                       "only whole numbers",
		"clausal 2\natom a":                                   "use a newer one",
		"# nothing":                                           "the model is empty",
		"atom a\n" + strings.Repeat("not ", 5000) + "a":       "nested less deeply",
	} {
		_, err := ground.Load(t.Context(), "m", text, ground.Options{})
		if _, ok := errors.AsType[*source.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v\nwant %s", text, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	p := load(t, "atom a, q(1..3)\nforall i in 1..0: a\nforall i in 1..2, j in i+1..2: q(i)", nil)
	want := "[m:2:14: this loop is over nothing: its list is empty, or its condition never holds m:1:6: no rule mentions a m:1:9: no rule mentions q(2) or 1 more of q]"
	if got := fmt.Sprint(p.Warnings()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestLimitsComeBeforeTheMemoryIsSpent(t *testing.T) {
	for _, text := range []string{
		"atom q(1..100000, 1..100000)",
		"atom q(1..1000000000000)",
		"atom a, b\nforall i in 1..100000, j in 1..100000: a | b",
		"atom a, b\nforall i in 1..100000: forall j in i..100000: a | b",
		"atom a\nexists i in 1..100000, j in 1..100000: a",
		"atom a\nforall i in 1..1000000000000 where i % 2 = 3: a",
		"param l = [i for i in 1..1000000000]",
		"param s = sum(1..1000000000000)",
		"param g = random_graph(4000000, 4000000, 1)",
		"atom a\ndef d(x) = x & x\n" + strings.Repeat("d(", 60) + "a" + strings.Repeat(")", 60),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ground.Load(t.Context(), "m", text, ground.Options{})
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "the limit of") || spent > 8<<20 {
			t.Errorf("%q: %v, after %d bytes", text, err, spent)
		}
	}
}

// The limit on steps stands in for a clock: trying every value would pass it.
func TestAWherePrunesEarly(t *testing.T) {
	const text = "atom a\nforall i, j, k, l in 1..1000 where i = 2 and j * j < 2 and k + l = 1000: a"
	p, err := ground.Load(t.Context(), "m", text, ground.Options{Limit: 1000})
	if err != nil || p.Rules()[0].EndRule != 999 {
		t.Fatal(err)
	}
}

func TestAContextEndsGrounding(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ground.Load(ctx, "m", "forall i, j in 1..9000 where i*j < 0: true", ground.Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestWhatDoesNotFitIsRefusedAtOnce(t *testing.T) {
	var before, after runtime.MemStats
	runtime.GC()
	for _, text := range []string{
		"atom a(1..3900000)",
		"atom a(1..1900), b(1..1900)\nforall i, j in 1..1900: a(i) | b(j)",
		"param l = [i for i in 1..20000000]",
		"param l = [[i, i] for i in 1..100000]",
		"var v(1..2000) in 0..1\nregular(\".*1.{400}\", v)",
		"var x in 0..9\nx in [1, x] | x = (1..20000000)[x]",
		"atom a\na" + strings.Repeat("|a", 200_000),
	} {
		runtime.ReadMemStats(&before)
		_, err := ground.Load(limit.WithHeap(t.Context(), int64(before.HeapAlloc)+8<<20), "m", text, ground.Options{})
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, limit.ErrMemory) || !strings.HasPrefix(err.Error(), "m:") || spent > 32<<20 {
			t.Errorf("%.40q: %v, after %d bytes", text, err, spent)
		}
	}
}

func TestCommentsStayOutOfAHeader(t *testing.T) {
	const text = "# key\natom a # key\n\"#1\": a  # \"key\"\n“#2”: a#key"
	if p := load(t, text, nil); p.String() != text || p.HeaderText() != "\natom a\n\"#1\": a\n“#2”: a" {
		t.Errorf("got %q and %q", p.String(), p.HeaderText())
	}
}

func TestTheTextHoldsItsData(t *testing.T) {
	p := load(t, "enum C = r, g\nparam n, l = [1,\n  2], c = r\natom a(1..n)\nforall i in l: a(i)", ground.Params{"n": "1+2", "l": "[n]", "c": "g"})
	again := load(t, p.String(), nil)
	m, _ := again.Model()
	if got := fmt.Sprint(again.Params(), m.Clues()); got != "[{n 3} {l [3]} {c g}] [line 5 (i=3)]" {
		t.Errorf("got %s from\n%v", got, p)
	}
}

func TestSweeps(t *testing.T) {
	var got []string
	options := ground.Options{Params: ground.Params{"n": "1..2", "k": "[5, 9]", "R": "1..3", "S": "4..5"}}
	for p, err := range ground.Sweep(t.Context(), "m", "param n = 0, k, R = 0..1, S\natom a(S)", options) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, p.Point())
	}
	if fmt.Sprint(got) != "[n=1,k=5 n=1,k=9 n=2,k=5 n=2,k=9]" {
		t.Error(got)
	}
}

func TestAScopeOverExistingVariables(t *testing.T) {
	m := new(model.Model)
	a, b := m.NewVar("a", model.Range(1, 2)), m.NewVar("b", model.Range(1, 2))
	s := ground.NewScope(m, ground.Names{Constants: map[string]int{"N": 2}, Variables: map[string]model.Var{"a": a}, Grids: map[string][][]model.Var{"cell": {{a, b}}}})
	add := func(name string, in ground.Instance) { m.Require(name+" "+in.Values, in.Formula) }
	at := source.Position{File: "p", Line: 4, Column: 10}
	if err := s.Add("a = 1 or\ncel(1, 1) = 2", at, add); err == nil || !strings.HasPrefix(err.Error(), "p:5:1: cel is not declared; did you mean cell?") {
		t.Error(err)
	}
	if err := errors.Join(s.Declare("def top(x) = x = N", at), s.Add(`"r": forall i in 1..1: top(cell(i, a))`, at, add)); err != nil {
		t.Fatal(err)
	}
	if m.Check(model.Assignment{2, 2}) != nil || fmt.Sprint(m.Check(model.Assignment{1, 2})) != "the values break the rule r i=1" {
		t.Error(m)
	}
}

func FuzzLoad(f *testing.F) {
	for _, example := range examples.All() {
		f.Add(example.Text)
	}
	f.Add(declarations + "exists i in w where i > 0: p(x + i) -> table([x, y], pairs) xor near(x / y, if a then 1 else h)")
	f.Fuzz(func(t *testing.T, text string) {
		options := ground.Options{Limit: 2000}
		p, err := ground.Load(t.Context(), "m", text, options)
		if _, ok := errors.AsType[*source.Error](err); err != nil && !ok {
			t.Fatal(err)
		}
		if err == nil {
			if _, err := ground.Load(t.Context(), "m", p.String(), options); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// FuzzShowAndDraw evaluates what a model puts out, at values that need not meet its rules.
func FuzzShowAndDraw(f *testing.F) {
	const start = "param t = table {[\"Name\", \"Cost\"], [\"Ann\", 2], [\"Bo\", \"\"]}\nenum N = t.name\nvar x(N, 0..1) in 0..3\nvar who in N\n"
	f.Add("forall r in t where r.cost != \"\": prefer x(r.name, 0) > 1 cost r.cost * x(who, 1)\nshow x\nshow \"a\": [(n, t[who], 1 / x(n, 0)) for n in N where x(n, 1) > 0]", uint(27))
	f.Add("draw title(who), grid(N, 0..1), bar(who, x(who, 0), 2, \"a\", 1)\ndraw red line(n, 0, (1, x(n, 1))), small top text(n, 1, t[n]), shade(n, 0, who) for n in N", uint(9))
	f.Fuzz(func(t *testing.T, text string, choices uint) {
		p, err := ground.Load(t.Context(), "m", start+text, ground.Options{Limit: 2000})
		if err != nil {
			return
		}
		m, _ := p.Model()
		var values model.Assignment
		for i, domain := range m.Domains() {
			if domain.Len() == 0 {
				return
			}
			values = append(values, domain.Nth(int(choices>>(2*i)%4)%domain.Len()))
		}
		solution, _ := p.Solution(values)
		_, showErr := solution.(*ground.Solution).Text()
		_, drawErr := p.Marks(t.Context(), solution)
		for _, err := range []error{showErr, drawErr} {
			if _, ok := errors.AsType[*source.Error](err); err != nil && !ok {
				t.Fatal(err)
			}
		}
	})
}

// BenchmarkMillionClauses grounds 100 queens, which have 1,151,900 instances.
func BenchmarkMillionClauses(b *testing.B) {
	queens, _ := examples.Named("queens")
	for b.Loop() {
		load(b, queens.Text, ground.Params{"n": "100"})
	}
}
