package presolve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/compile/presolve"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
)

// eachSolution tries every assignment.
func eachSolution(m *model.Model, visit func(model.Assignment)) {
	values := make(model.Assignment, m.NumVars())
	var try func(v int)
	try = func(v int) {
		if v < len(values) {
			for values[v] = range m.Domains()[v].Values() {
				try(v + 1)
			}
		} else if m.Check(values) == nil {
			visit(slices.Clone(values))
		}
	}
	try(0)
}

// checked returns m presolved twice, as the optimiser does it, if that keeps the solutions.
func checked(t *testing.T, m *model.Model) *model.Model {
	t.Helper()
	before, simpler := m.String(), m
	for range 2 {
		var err error
		if simpler, err = presolve.Run(t.Context(), simpler); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	eachSolution(simpler, func(values model.Assignment) {
		presolve.DefinitionsOf(m).Restore(values)
		if err := m.Check(values); err != nil {
			t.Fatalf("%v\n%v\n%v: %v", m, simpler, values, err)
		}
		got = append(got, modeltest.Key(m, values))
	})
	if slices.Sort(got); !slices.Equal(slices.Compact(got), modeltest.BruteForce(m)) {
		t.Fatalf("solutions are lost:\n%v\n%v", m, simpler)
	}
	sameName := func(a, b model.Rule) bool { return a.Name == b.Name }
	if m.String() != before || simpler.NumVars() != m.NumVars() || !slices.EqualFunc(m.Rules(), simpler.Rules(), sameName) {
		t.Fatalf("the model or its numbering has changed:\n%v\n%v", m, simpler)
	}
	return simpler
}

// named returns a model that names the parts of its rules, sometimes twice or in a ring.
func named(seed uint64) *model.Model {
	random := rand.New(rand.NewPCG(seed, 1))
	m := new(model.Model)
	x, y := m.NewVar("x", model.Range(0, 3)), m.NewVar("y", model.Range(0, 2))
	var names []model.Var
	for _, name := range []string{"a", "b", "c", "d"} {
		names = append(names, m.NewHelperBool(name))
	}
	literal := func(below int) model.Constraint {
		if below == 0 || random.IntN(15) == 0 {
			below = len(names)
		}
		v := names[random.IntN(below)]
		return []model.Constraint{v, v, model.Not{Of: v}}[random.IntN(3)]
	}
	part := func(below int) model.Constraint {
		return []model.Constraint{
			x.Is(random.IntN(4)), model.Lt(x, y), model.Ge(model.Sum{x, y}, model.Const(random.IntN(5))),
			model.And{literal(below), y.AtMost(1)}, model.Or{literal(below), literal(below)}, model.Xor{literal(below), x.Is(1)},
			model.Linear{Terms: []model.Term{names[0].Times(random.IntN(5) - 2), y.Times(1)}, Op: model.AtMost, Total: 1},
		}[random.IntN(min(3+4*below, 7))]
	}
	for i, v := range append(names, names[:random.IntN(4)/3]...) {
		meaning := part(i % len(names))
		m.Require("definition", []model.Iff{{A: v, B: meaning}, {A: meaning, B: v}}[random.IntN(2)])
	}
	for range 1 + random.IntN(2) {
		m.Require("clause", model.Or{literal(0), literal(0)}[:1+min(random.IntN(4), 1)])
	}
	return m
}

func TestRunKeepsTheSolutions(t *testing.T) {
	for seed := range uint64(400) {
		checked(t, named(seed))
	}
	for seed := range uint64(60) {
		checked(t, modeltest.General(seed))
	}
}

func TestEachStepTakesEffect(t *testing.T) {
	m := new(model.Model)
	x, y := m.NewVar("x", model.Between(0, 90)), m.NewVar("y", model.Range(0, 2))
	z, packed := m.NewVar("z", model.Range(0, 1)), m.NewHelper("packed", model.Range(0, 9))
	far := m.NewHelperBool("far")
	m.Require("far", model.Iff{A: far, B: model.Ge(x, model.Const(89))})
	m.Require("ends", model.Or{far, x.Is(0)})
	m.Require("digits", model.Eq(model.Sum{packed, model.Const(2)}, model.Sum{y.Times(3), z, model.Const(2)}))
	m.Require("differ", model.AllDifferent{Vars: []model.Var{packed, x}})
	simpler := checked(t, m)
	if got := simpler.Domains()[x]; got != model.Among(0, 89, 90) {
		t.Errorf("x is in %v", got)
	}
	if got := simpler.Domains()[packed]; got != model.Of(0, 1, 3, 4, 6, 7) {
		t.Errorf("packed is in %v", got)
	}
	if _, byValue := simpler.Rules()[2].Constraint.(model.And); !byValue {
		t.Errorf("the digits are %s", simpler.Describe(simpler.Rules()[2].Constraint))
	}
	if got, isHalf := simpler.Rules()[0].Constraint.(model.If); !isHalf || got.When != model.Constraint(far) {
		t.Errorf("far is defined by %s", simpler.Describe(simpler.Rules()[0].Constraint))
	}
}

// A point is chosen, and rules that it keeps. Some of its numbers are near the limit, where
// the arithmetic of bounds saturates.
func TestInferredBoundsKeepASolution(t *testing.T) {
	bounded := 0
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		number := func(bits int) int { return (random.IntN(1<<random.IntN(bits)) + 1) * (2*random.IntN(2) - 1) }
		values := model.Assignment{number(30), number(30), number(59)}
		var rules []model.Constraint
		for range 3 {
			a, b, c := model.Var(0), model.Var(1), model.Var(random.IntN(3))
			e := []model.Expr{
				model.Product{A: a, B: b}, model.Product{A: a, B: a}, model.Sum{a.Times(number(28)), c}, model.Abs{Of: c}, model.Max{a, c}, model.Min{b, c},
				model.Quotient{A: c, B: a, Truncate: seed%2 == 0}, model.Remainder{A: c, B: b, Truncate: seed%2 == 0},
			}[random.IntN(8)]
			value, _ := e.Value(values)
			values = append(values, value)
			result, weight := model.Var(len(values)-1), number(28)
			sum := model.Linear{Terms: []model.Term{b.Times(weight), result.Times(-1)}, Op: model.Equal, Total: weight*values[b] - value}
			if random.IntN(2) == 0 {
				sum.Op = model.AtMost
			}
			rules = append(rules, model.Eq(e, result), model.Or{sum, c.Is(number(9))}[:1+random.IntN(2)])
		}
		domains, open := make([]model.Domain, len(values)), 0
		for v, value := range values {
			low := []int{-model.MaxValue, value - random.IntN(1<<random.IntN(59))}[random.IntN(2)]
			high := []int{model.MaxValue, value + random.IntN(1<<random.IntN(59))}[random.IntN(2)]
			if domains[v] = model.Between(low, high); high == model.MaxValue {
				open++
			}
		}
		inferred, err := presolve.InferBounds(t.Context(), domains, rules)
		if err != nil || !slices.EqualFunc(inferred, values, model.Domain.Has) {
			t.Fatalf("%+v\nin %v\nallow %v, but\nin %v (%v)", rules, domains, values, inferred, err)
		}
		if open > 0 && !slices.ContainsFunc(inferred, func(d model.Domain) bool { return d.Max() == model.MaxValue }) {
			bounded++
		}
	}
	if bounded < 10 {
		t.Errorf("only %d problems got their upper bounds", bounded)
	}
}
