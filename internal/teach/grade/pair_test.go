package grade_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/model"
)

var pairs = flag.Int("pairs", 90, "how many random pairs of models to hold to brute force")

// A writer makes random models over the atom a, the vars x and y, and the helpers h, k and b.
type writer struct{ *rand.Rand }

func (w writer) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) declarations() string {
	domain := func() string { return w.oneOf("0..2", "0..2", "0..3", "1..2", "-1..2", "[0, 2, 71]") }
	return fmt.Sprintf("clausal 1\natom a\nvar x in %s, y in %s\n", domain(), domain())
}

func (w writer) helpers() string {
	return fmt.Sprintf("helper atom b\nhelper var h in %s, k in %s\n", w.oneOf("0..3", "-2..4", "[0, 1, 3, 72]"), w.oneOf("0..1", "0..2", "1..3"))
}

func (w writer) term() string {
	return w.oneOf("x", "y", "h", "h", "k", "1", "2", "x + y", "x + 1", "2 * h", "h - k", "y * k", "x / y", "h / k", "a + b", "y - 70", "(x = 1) + y")
}

func (w writer) formula(depth int) string {
	if depth > 0 {
		return "(" + w.formula(depth-1) + w.oneOf(" | ", " | ", " -> ", " <-> ", " & ") + w.formula(w.IntN(depth)) + ")"
	}
	if w.IntN(4) == 0 {
		return w.oneOf("a", "b", "not b", "distinct(x, y, h)", `regular("[01]*2?", x, a, k)`, "(x, h) in [[0,1], [2,0], [1,3]]")
	}
	return "(" + w.term() + w.oneOf(" <= ", " <= ", " = ", " != ", " < ", " >= ") + w.term() + ")"
}

// pair returns two models that have some of their text in common.
func (w writer) pair(sameDomains bool) (ours, theirs string) {
	either := func(line func() string, odds int) {
		first := line()
		if ours += first; w.IntN(odds) == 0 {
			first = line()
		}
		theirs += first
	}
	if either(w.declarations, 2); sameDomains {
		theirs = ours
	}
	either(w.helpers, 2)
	for i := range 1 + w.IntN(3) {
		either(func() string { return fmt.Sprintf("\"r%d\": %s\n", i, w.formula(w.IntN(3)/2+w.IntN(2))) }, 3)
	}
	either(func() string {
		return w.oneOf("minimize x + y", "minimize x + y", "maximize 0 - y - x", "minimize h", "minimize x / y", "maximize x + y")
	}, 4)
	return ours, theirs
}

type answer [3]int

// solutions has each answer of a model with its least cost, by trying all values. An answer
// in which the objective has no value costs unranked.
func solutions(t *testing.T, text string) map[answer]int {
	const unranked = 1 << 20
	m, found := must(must(ground.Load(t.Context(), "", text, ground.Options{})).Model()), map[answer]int{}
	values := make(model.Assignment, m.NumVars())
	var try func(v int)
	try = func(v int) {
		if v < len(values) {
			for values[v] = range m.Domains()[v].Values() {
				try(v + 1)
			}
			return
		}
		if slices.ContainsFunc(m.Rules(), func(rule model.Rule) bool { return !rule.Constraint.Holds(values) }) {
			return
		}
		cost, ok := m.Objective().Expr.Value(values)
		if !ok {
			cost = unranked
		} else if m.Objective().Maximize {
			cost = -cost
		}
		if best, known := found[answer(values)]; !known || cost < best {
			found[answer(values)] = cost
		}
	}
	try(0)
	return found
}

func hasMore(a, b map[answer]int) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(a)), func(key answer) bool { _, ok := b[key]; return !ok })
}

func verdictOf(valid, allowed map[answer]int) grade.Verdict {
	switch weak, strong := hasMore(allowed, valid), hasMore(valid, allowed); {
	case weak && strong:
		return grade.Both
	case weak:
		return grade.TooWeak
	case strong:
		return grade.TooStrong
	case len(valid) == 0:
		return grade.Vacuous
	case !maps.Equal(valid, allowed):
		return grade.WrongObjective
	}
	return grade.Equivalent
}

func TestPairsOfModelsAgainstBruteForce(t *testing.T) {
	w, seen := writer{rand.New(rand.NewPCG(5, 0))}, map[grade.Verdict]int{}
	for range *pairs {
		ours, theirs := w.pair(false)
		valid, allowed := solutions(t, ours), solutions(t, theirs)
		r, want := judge(t, reference(t, ours), theirs, grade.Options{}), verdictOf(valid, allowed)
		if seen[want]++; r.Verdict != want {
			t.Fatalf("want %s, got %v\n%s\n\n%s", want, r, ours, theirs)
		}
		for _, c := range []*grade.Counterexample{r.Counterexample, r.Second} {
			var values answer
			for i := 0; c != nil && i < len(c.Holds); i++ {
				values[c.Holds[i].Var] = c.Holds[i].Value
			}
			_, isValid := valid[values]
			if _, isAllowed := allowed[values]; c != nil && (isValid == isAllowed || isAllowed != (c.Shows == grade.TooWeak)) {
				t.Fatalf("a false counterexample: %v\n%s\n\n%s", r, ours, theirs)
			}
		}
		if allImplied := !slices.ContainsFunc(r.Rules, func(rule grade.RuleReport) bool { return !*rule.Implied }); allImplied == hasMore(allowed, valid) {
			t.Fatalf("the rules do not fit the verdict: %v\n%s\n\n%s", r, ours, theirs)
		}
	}
	if len(seen) != 6 {
		t.Errorf("only %v came up", seen)
	}
}

func encoded(t *testing.T, text string, encoding encode.Encoding) string {
	var file strings.Builder
	compiled := must(clausal.Compile(t.Context(), must(ground.Load(t.Context(), "", text, ground.Options{})), encode.Options{Encoding: encoding}))
	if err := compiled.WriteDIMACS(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestEncodedModelsAgainstBruteForce(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(6, 0))}
	for i := range *pairs / 3 {
		ours, theirs := w.pair(false)
		want := verdictOf(solutions(t, ours), solutions(t, theirs))
		if want == grade.WrongObjective {
			want = grade.Equivalent
		}
		// With a clause of its own, the file no longer is the model in its header.
		file := encoded(t, theirs, []encode.Encoding{encode.Compact, encode.Extended}[i%2])
		for _, file := range []string{file, file + "1 -1 0\n"} {
			if r := judge(t, reference(t, ours), file, grade.Options{}); r.Verdict != want {
				t.Fatalf("want %s, got %v\n%s\n\n%s", want, r, ours, file)
			}
		}
	}
}

func TestNegatedRulesAgainstBruteForce(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(7, 0))}
	for range *pairs / 3 {
		ours, theirs := w.pair(true)
		valid, allowed := solutions(t, ours), solutions(t, theirs)
		weak, strong, err := reference(t, ours).ByNegation(t.Context(), must(read.Theory("f", strings.NewReader(theirs), read.Options{})))
		if err != nil || weak != hasMore(allowed, valid) || strong != hasMore(valid, allowed) {
			t.Fatalf("too weak: %v, too strong: %v, %v\n%s\n\n%s", weak, strong, err, ours, theirs)
		}
	}
}

func TestTheHeaderDoesNotVouchForChangedClauses(t *testing.T) {
	const text = "var x, y in [0, 3, 5, 100]\nx != y"
	if r := judge(t, reference(t, text), encoded(t, text, encode.Compact)+"-1 0\n", grade.Options{}); r.Verdict != grade.TooStrong {
		t.Error(r)
	}
}

func TestPairsOfModels(t *testing.T) {
	const (
		crates  = "param weight = [4, 6, 9]\nvar put(1..6, 0..2) in 0..%d\nforall c in 1..6: sum(weight(i) * put(c,i) for i in 0..2) <= 25\nforall i in 0..2: sum(put(c,i) for c in 1..6) = 6\n"
		jobs    = "param takes = [120, 90, 150, 110, 80, 140]\nvar start(0..5) in 0..2000\n"
		inTurn  = jobs + "forall i in 0..4: start(i) + takes(i) <= start(i+1)\n"
		ends    = jobs + "helper var end(0..5) in 0..3000\nforall i in 0..4: end(i) <= start(i+1)\n"
		items   = "param w = [(i * i * 37) % 101 + 3 for i in 0..29]\nvar bin(0..29) in 1..4\ndef load(b) = sum(w(i) * (bin(i) = b) for i in 0..29)\n"
		loads   = items + "helper var total(1..4) in 0..2000\nforall b in 1..4: total(b) = load(b)\n"
		colours = "var c(1..8) in 1..6\n"
		xy      = "var x, y in 0..9\nx + y >= 4\n"
	)
	for _, c := range []struct{ reference, file, want string }{
		{"var n in 1..4\nn < 3", "var n in 1..2", "f: equivalent\n"},
		{"var n in 1..4\nn < 4", "var n in 1..2", `too strong: line 2, "n in 1..2", forbids this`},
		{"var n in 1..2\n\"odd\": n % 2 = 1", "var n in 1..4\nn != 2 and n != 4", "  implied: odd\n  not implied: each var is in its domain\n" +
			"  too weak: it allows this, which breaks the rule \"n in 1..2\"\n    true: n=3"},
		{fmt.Sprintf(crates, 6), fmt.Sprintf(crates, 30), "f: equivalent\n"},
		{inTurn, ends + "forall i in 0..5: end(i) = start(i) + takes(i)", "f: equivalent\n"},
		{inTurn, ends + "forall i in 0..5: end(i) >= start(i) + takes(i)", "f: equivalent\n"},
		{inTurn, ends + "forall i in 0..5: end(i) = start(i) + takes(i) - 1", "f: too-weak\n"},
		{items + "forall b in 1..4: load(b) <= 500", loads + "forall b in 1..4: total(b) < 501", "f: equivalent\n"},
		{items + "load(1) <= 500", items + "helper var upto(0..30) in 0..500\nforall i in 0..29: upto(i+1) >= upto(i) + w(i) * (bin(i) = 1)", "f: equivalent\n"},
		{colours + "sum(exists v in 1..8: c(v) = k for k in 1..6) <= 3", colours + "helper atom used(1..6)\nforall v in 1..8, k in 1..6: c(v) = k -> used(k)\natmost(3, used)", "f: equivalent\n"},
		{"var x in 0..100000\nx % 7 = 3", "var x in 0..100000\nhelper var q in 0..20000\nx = 7 * q + 3", "f: equivalent\n"},
		{"atom t\nhelper var a in 0..5\n\"step\": a = 2 + t\n\"stop\": a = 3\n\"other\": t | not t", "atom t\nhelper var a in 0..5\na = 3 - t\na = 3",
			"  not implied: step\n  not implied: stop\n  implied: other\n  too weak: it allows this, which breaks the rule \"step and stop\""},
		{"enum C = r, g, b\nvar c in C\nc != b\nminimize c = g", "enum C = g, r\nvar c in C\nmaximize c = r", "f: wrong-objective\n"},
		{"enum C = r, g, b\nvar c in C\nc != b\nminimize c = g", "enum C = g, r\nvar c in C\nminimize c != r", "f: equivalent\n"},
		{"var x(1..3) in 0..3\ndistinct(x)", "var x(1..2) in 0..3\ndistinct(x)", "it does not declare x(3)"},
		{xy + "maximize x", xy + "minimize x", `the objectives differ: the exercise has "maximize x", and the file has "minimize x"`},
		{xy + "maximize x", xy, "and the file has none"},
		{xy + "maximize x + 2 * y", xy + "minimize 100 - 3 * x - 6 * y", "f: equivalent\n"},
		{inTurn + "minimize start(5) + takes(5)", inTurn + "helper var last in 0..3000\nforall i in 0..5: last >= start(i) + takes(i)\nminimize last", "f: equivalent\n"},
		{"atom a, b\na | b\nminimize a", "atom a, b\na | b\nminimize b", "f: wrong-objective\n"},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		file := must(read.Theory("f", strings.NewReader("clausal 1\n"+c.file), read.Options{}))
		if r := must(reference(t, c.reference).Grade(ctx, "f", file, grade.Options{})); !strings.Contains(r.String(), c.want) {
			t.Errorf("want %q, got\n%v\nfor\n%s", c.want, r, c.file)
		}
		cancel()
	}
}
