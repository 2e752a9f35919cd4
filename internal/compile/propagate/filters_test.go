package propagate_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/model"
)

// usedValues returns, by brute force, the values that some solution has.
func usedValues(m *model.Model) []model.Domain {
	used := make([]uint64, m.NumVars())
	values := make(model.Assignment, m.NumVars())
	var try func(v int)
	try = func(v int) {
		if v < len(values) {
			for values[v] = range m.Domains()[v].Values() {
				try(v + 1)
			}
		} else if m.Check(values) == nil {
			for v, value := range values {
				used[v] |= 1 << (value - m.Domains()[v].Min())
			}
		}
	}
	try(0)
	domains := make([]model.Domain, len(used))
	for v, set := range used {
		domains[v] = model.FromBits(m.Domains()[v].Min(), set)
	}
	return domains
}

// sparseVars returns a model of count variables with some of the values 1 to top.
func sparseVars(r *rand.Rand, count, top int) (*model.Model, []model.Var) {
	domains := make([]model.Domain, count)
	for i := range domains {
		domains[i] = model.Of(1+r.IntN(top), 1+r.IntN(top), 1+r.IntN(top), 1+r.IntN(top))
	}
	return withVars(domains...)
}

func someValue(r *rand.Rand, m *model.Model, v model.Var) int {
	values := slices.Collect(m.Domains()[v].Values())
	return values[r.IntN(len(values))]
}

func someSum(r *rand.Rand, m *model.Model, vars []model.Var, heaviest int) (c model.Linear) {
	for _, v := range vars {
		term := model.Term{Coefficient: r.IntN(2*heaviest+1) - heaviest, Var: v}
		c.Terms, c.Total = append(c.Terms, term), c.Total+term.Coefficient*someValue(r, m, v)
	}
	return c
}

func TestTheseFiltersLeaveNoUnusedValue(t *testing.T) {
	for name, state := range map[string]func(*rand.Rand, *model.Model, []model.Var) model.Constraint{
		"all different": func(_ *rand.Rand, _ *model.Model, vars []model.Var) model.Constraint {
			return model.AllDifferent{Vars: vars}
		},
		"small sum": func(r *rand.Rand, m *model.Model, vars []model.Var) model.Constraint {
			return someSum(r, m, vars[:4], 2)
		},
		"two heavy terms": func(r *rand.Rand, m *model.Model, vars []model.Var) model.Constraint {
			return someSum(r, m, vars[:2], 1000)
		},
		"small cage": func(r *rand.Rand, _ *model.Model, vars []model.Var) model.Constraint {
			return model.DistinctSum{Vars: vars[:3], Total: 6 + r.IntN(12)}
		},
		"relation": func(r *rand.Rand, _ *model.Model, _ []model.Var) model.Constraint {
			gap := r.IntN(4)
			return model.Relation{A: 1, B: 0, Allows: func(a, b int) bool { return a-b == gap || a == 2*b }}
		},
		"long table": func(r *rand.Rand, m *model.Model, vars []model.Var) model.Constraint {
			c := model.Table{Vars: vars[:4], Rows: make([][]int, 60+r.IntN(100))}
			for i := range c.Rows {
				c.Rows[i] = []int{r.IntN(9), r.IntN(9), r.IntN(9), someValue(r, m, 3)}
			}
			return c
		},
		"automaton": func(r *rand.Rand, _ *model.Model, vars []model.Var) model.Constraint {
			last := r.IntN(7)
			return model.Automaton{
				Vars:    vars,
				Step:    func(previous, _, value int) (int, bool) { return value, (previous+value)%3 != 0 },
				Accepts: func(value int) bool { return value > last },
			}
		},
	} {
		r := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			m, vars := sparseVars(r, 4+r.IntN(3), 5+r.IntN(3))
			m.Require(name, state(r, m, vars))
			if got, want := run(t, m).Domains(), usedValues(m); !slices.Equal(got, want) {
				t.Fatalf("domains %v, want %v\n%v", got, want, m)
			}
		}
	}
}

// Sums draw on the groups that their variables are in, and cages on their peers.
func TestSumsAmongGroupsKeepEveryUsedValue(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		m, vars := sparseVars(r, 6, 5+r.IntN(4))
		some := func() []model.Var {
			r.Shuffle(len(vars), func(i, j int) { vars[i], vars[j] = vars[j], vars[i] })
			return slices.Clone(vars[:2+r.IntN(4)])
		}
		m.Require("group", model.AllDifferent{Vars: some()})
		cage := model.DistinctSum{Vars: some()}
		for _, v := range cage.Vars {
			cage.Total += someValue(r, m, v)
		}
		if r.IntN(2) == 0 {
			m.Require("cage", cage)
		}
		sum := someSum(r, m, some(), []int{1, 3, 100}[r.IntN(3)])
		sum.Op = model.Op(r.IntN(2))
		m.Require("sum", sum)
		checkKeepsUsedValues(t, m)
	}
}

func TestASearchDealsOutAnImpliedSumExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 500 {
		m, vars := sparseVars(r, 3+r.IntN(4), 9)
		m.Require("differ", model.AllDifferent{Vars: vars})
		sum := someSum(r, m, vars, 30)
		m.Imply("sum", sum)
		if slices.ContainsFunc(sum.Terms, func(t model.Term) bool { return t.Coefficient == 0 }) {
			continue
		}
		p, want := propagator(t, m), usedValues(m)
		p.StopAfter(propagate.Rules)
		if ok := p.Propagate(); ok != (want[0].Len() > 0) || ok && !slices.Equal(p.Domains(), want) {
			t.Fatalf("domains %v (%v), want %v\n%v", p.Domains(), ok, want, m)
		}
	}
}

func TestCliquesKeepEveryUsedValue(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 1500 {
		m, vars := sparseVars(r, 6, 5+r.IntN(3))
		line := vars[:2+r.IntN(3)]
		m.Require("line", model.AllDifferent{Vars: line})
		for i, a := range line {
			for _, b := range line[:i] {
				above, below := 1+r.IntN(3), 1+r.IntN(3)
				m.Require("near", model.Relation{A: a, B: b, Allows: func(x, y int) bool { return x-y <= above && y-x <= below }})
			}
			m.Require("peer", model.AllDifferent{Vars: []model.Var{a, vars[4+r.IntN(2)]}})
		}
		checkKeepsUsedValues(t, m)
	}
}

func checkKeepsUsedValues(t *testing.T, m *model.Model) {
	t.Helper()
	got := run(t, m).Domains()
	for v, used := range usedValues(m) {
		if used.Minus(got[v]).Len() > 0 {
			t.Fatalf("%s keeps %v, but solutions use %v\n%v", m.Name(model.Var(v)), got[v], used, m)
		}
	}
}

func TestDeductions(t *testing.T) {
	digit, wide := model.Range(1, 9), model.Range(1, 64)
	type vars = []model.Var
	sum := func(total int, op model.Op, weights ...int) model.Linear {
		c := model.Linear{Op: op, Total: total}
		for v, weight := range weights {
			c.Terms = append(c.Terms, model.Term{Coefficient: weight, Var: model.Var(v)})
		}
		return c
	}
	for _, test := range []struct {
		name    string
		domains []model.Domain
		rules   []model.Constraint
		last    model.Domain // what is left of the last variable
	}{
		{
			"locked candidates",
			[]model.Domain{model.Range(1, 4), model.Range(1, 4), model.Range(2, 4), model.Range(2, 4), digit},
			[]model.Constraint{model.AllDifferent{Vars: vars{0, 1, 2, 3}}, model.AllDifferent{Vars: vars{0, 1, 4}}},
			model.Range(2, 9),
		},
		{
			"a cage of three that makes 8 has a 1, which points into its row",
			[]model.Domain{digit, digit, model.Range(2, 9), digit},
			[]model.Constraint{model.DistinctSum{Vars: vars{0, 1, 2}, Total: 8}, model.AllDifferent{Vars: vars{0, 1, 3}}},
			model.Range(2, 9),
		},
		{
			"two neighbouring values from 1 to 3 include a 2, which a common peer loses",
			[]model.Domain{model.Range(1, 3), model.Range(1, 3), digit},
			[]model.Constraint{
				model.AllDifferent{Vars: vars{0, 1}}, model.AllDifferent{Vars: vars{0, 2}}, model.AllDifferent{Vars: vars{1, 2}},
				model.Relation{A: 0, B: 1, Allows: func(a, b int) bool { return a-b == 1 || b-a == 1 }},
			},
			digit.Minus(model.Of(2)),
		},
		{
			"different letters bound a heavy sum: 100a+99b is at least 298",
			[]model.Domain{digit, digit, digit},
			[]model.Constraint{model.AllDifferent{Vars: vars{0, 1}}, sum(0, model.AtMost, 100, 99, -50)},
			model.Range(6, 9),
		},
		{
			"a pair among 64 values",
			[]model.Domain{model.Of(1, 64), model.Of(1, 64), wide},
			[]model.Constraint{model.AllDifferent{Vars: vars{0, 1, 2}}},
			model.Range(2, 63),
		},
		{
			"different values that do not fit one word",
			[]model.Domain{model.Of(64), model.Of(-5), model.Range(60, 120)},
			[]model.Constraint{model.AllDifferent{Vars: vars{0, 1, 2}}},
			model.Range(60, 120).Minus(model.Of(64)),
		},
		{
			"a cage with too many combinations to list",
			[]model.Domain{wide, wide, wide, wide},
			[]model.Constraint{model.DistinctSum{Vars: vars{0, 1, 2, 3}, Total: 60}},
			model.Range(1, 54),
		},
	} {
		m, all := withVars(test.domains...)
		for _, rule := range test.rules {
			m.Require(test.name, rule)
		}
		if got := run(t, m).Domains()[len(all)-1]; got != test.last {
			t.Errorf("%s: %v is left, want %v", test.name, got, test.last)
		}
	}
}
