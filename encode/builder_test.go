package encode_test

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

// everyMethod returns options that name each method of each family, and none.
func everyMethod() []encode.Options {
	all := []encode.Options{{}}
	for _, method := range encode.AtMostOnes() {
		all = append(all, encode.Options{AtMostOne: method})
	}
	for _, method := range encode.Cardinalities() {
		all = append(all, encode.Options{Cardinality: method})
	}
	for _, method := range encode.Arithmetics() {
		all = append(all, encode.Options{Arithmetic: method})
	}
	return all
}

// newBuilder returns a builder on a formula of n variables, and their literals.
func newBuilder(t *testing.T, n int, options encode.Options) (*encode.Builder, *cnf.Formula, []cnf.Lit) {
	formula, lits := new(cnf.Formula), make([]cnf.Lit, n)
	for i := range lits {
		lits[i] = formula.NewVars(1).Lit()
	}
	b, err := encode.NewBuilder(formula, options)
	if err != nil {
		t.Fatal(err)
	}
	return b, formula, lits
}

// A setting gives variable i+1 the value of its bit i.
type setting uint

func (s setting) holds(lit cnf.Lit) bool { return s>>(lit.Var()-1)&1 == 1 == (lit > 0) }

// mustAllow checks that the formula allows just the wanted settings of its first n variables.
func mustAllow(t *testing.T, formula *cnf.Formula, n int, wanted func(setting) bool, what string, assumed ...cnf.Lit) {
	t.Helper()
	session := cdcl.New(formula, cdcl.Options{})
	defer session.Release()
	for s := range setting(1) << n {
		assumptions := slices.Clone(assumed)
		for lit := cnf.Lit(1); int(lit) <= n; lit++ {
			if assumptions = append(assumptions, lit); !s.holds(lit) {
				assumptions[len(assumptions)-1] = -lit
			}
		}
		answer, _, err := session.Solve(t.Context(), assumptions...)
		if err != nil || (answer.Verdict == cnf.Satisfiable) != wanted(s) {
			t.Fatalf("%s under %v: %v, %v", what, assumptions, answer.Verdict, err)
		}
	}
}

// A weightedSum is the arguments of Builder.Sum.
type weightedSum struct {
	lits    []cnf.Lit
	weights []int
	op      model.Op
	total   int
}

func (w weightedSum) holds(s setting) bool {
	sum := 0
	for i, lit := range w.lits {
		if s.holds(lit) {
			sum += w.weights[i]
		}
	}
	return model.Compare{A: model.Const(sum), Op: w.op, B: model.Const(w.total)}.Holds(nil)
}

// randomSum has literals that are negated or repeated, and a total that is near some
// sum of its weights. Half of the sums are counts.
func randomSum(random *rand.Rand, vars []cnf.Lit) weightedSum {
	w := weightedSum{op: model.Op(random.IntN(int(model.Greater) + 1)), total: random.IntN(3) - 1}
	heaviest := []int{0, 0, 5, 1000}[random.IntN(4)]
	for _, lit := range slices.Concat(vars, vars[:random.IntN(2)]) {
		weight := 1
		if heaviest > 0 {
			weight = random.IntN(2*heaviest+1) - heaviest
		}
		if random.IntN(4) == 0 {
			lit = -lit
		}
		w.lits, w.weights, w.total = append(w.lits, lit), append(w.weights, weight), w.total+weight*random.IntN(2)
	}
	return w
}

// The contract of every family: the formula allows a setting exactly if the sums hold.
func TestEveryMethodAllowsJustTheSettingsThatMeetItsSums(t *testing.T) {
	for _, options := range everyMethod() {
		for seed := range uint64(50) {
			random := rand.New(rand.NewPCG(seed, 4))
			n := 1 + random.IntN(8)
			b, formula, vars := newBuilder(t, n, options)
			sums := []weightedSum{randomSum(random, vars)}
			if group := vars[random.IntN(n):]; seed%2 == 0 { // the sum may make use of it
				op := []model.Op{model.AtMost, model.Equal}[random.IntN(2)]
				sums = slices.Insert(sums, 0, weightedSum{group, slices.Repeat([]int{1}, len(group)), op, 1})
			}
			for _, w := range sums {
				if err := b.Sum(w.lits, w.weights, w.op, w.total); err != nil {
					t.Fatal(err)
				}
			}
			allHold := func(s setting) bool { return sums[0].holds(s) && sums[len(sums)-1].holds(s) }
			mustAllow(t, formula, n, allHold, fmt.Sprintf("%+v: %v", options, sums))
		}
	}
}

// With no order encoding allowed, a sum of this length has columns that are sorted.
func TestSortedColumnsAllowJustTheSettingsThatMeetTheSum(t *testing.T) {
	const n = 10
	defer func(usual [len(integer.Ratios)]int) { integer.Ratios = usual }(integer.Ratios)
	clear(integer.Ratios[:])
	for seed := range uint64(50) {
		b, formula, vars := newBuilder(t, n, encode.Options{})
		w := randomSum(rand.New(rand.NewPCG(seed, 5)), vars)
		if err := b.Sum(w.lits, w.weights, w.op, w.total); err != nil {
			t.Fatal(err)
		}
		mustAllow(t, formula, n, w.holds, fmt.Sprint(w))
	}
}

// propagate returns the literals that unit propagation finds from the given ones.
func propagate(formula *cnf.Formula, given []cnf.Lit) []cnf.Lit {
	known := slices.Clone(given)
	for i := 0; i < formula.NumClauses(); i++ {
		open := slices.DeleteFunc(slices.Clone(formula.Clause(i)), func(lit cnf.Lit) bool { return slices.Contains(known, -lit) })
		if len(open) == 1 && !slices.Contains(known, open[0]) {
			known, i = append(known, open[0]), -1
		}
	}
	return known
}

func TestAFullCountTurnsTheOtherLiteralsFalseByPropagation(t *testing.T) {
	const n = 7
	for _, options := range everyMethod() {
		for s := setting(1); s < 1<<n; s++ {
			b, formula, lits := newBuilder(t, n, options)
			if err := b.Count(lits, model.AtMost, bits.OnesCount(uint(s))); err != nil {
				t.Fatal(err)
			}
			known := propagate(formula, slices.DeleteFunc(slices.Clone(lits), func(lit cnf.Lit) bool { return !s.holds(lit) }))
			for _, lit := range lits {
				if slices.Contains(known, -lit) == s.holds(lit) {
					t.Fatalf("%+v: with %07b true and no more allowed, propagation finds %v", options, s, known)
				}
			}
		}
	}
}

func TestOneCounterAnswersForEveryBound(t *testing.T) {
	for _, method := range append(encode.Cardinalities(), "") {
		for n := range 8 {
			b, formula, lits := newBuilder(t, n, encode.Options{Cardinality: method})
			atLeast, err := b.Counter(lits)
			if err != nil || len(atLeast) != n {
				t.Fatalf("%s of %d: %v, %v", method, n, atLeast, err)
			}
			for k, lit := range atLeast {
				mustAllow(t, formula, n, func(s setting) bool { return bits.OnesCount(uint(s)) <= k }, string(method), -lit)
			}
		}
	}
}

func TestABuilderRefusesWhatItCannotState(t *testing.T) {
	b, formula, lits := newBuilder(t, 2, encode.Options{})
	_, foreignInCounter := b.Counter([]cnf.Lit{1, 3})
	_, unknownMethod := encode.NewBuilder(formula, encode.Options{Cardinality: "abacus"})
	for what, err := range map[string]error{
		"too few weights":            b.Sum(lits, []int{1}, model.AtMost, 1),
		"an unknown comparison":      b.Count(lits, model.Greater+1, 1),
		"the literal 0":              b.Count([]cnf.Lit{1, 0}, model.AtMost, 1),
		"a foreign literal":          b.Count([]cnf.Lit{1, -3}, model.AtMost, 1),
		"a foreign literal to count": foreignInCounter,
		"an unknown method":          unknownMethod,
	} {
		if err == nil {
			t.Errorf("%s is accepted", what)
		}
	}
	if err := b.Sum(lits, []int{model.MaxValue, model.MaxValue}, model.AtMost, 1); !errors.Is(err, model.ErrOverflow) {
		t.Errorf("huge weights give %v", err)
	}
	if formula.NumClauses() > 0 {
		t.Errorf("the refused sums have left %d clauses", formula.NumClauses())
	}
}
