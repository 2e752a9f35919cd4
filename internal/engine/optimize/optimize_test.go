package optimize_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

var models = flag.Uint64("models", 300, "how many random general models to try")

// optimum returns the last improvement, and fails unless each was better and that one is proved.
func optimum(t *testing.T, s solver.Solver, m *model.Model) (best optimize.Improvement) {
	for next, err := range optimize.Improvements(t.Context(), sat.Engine{Solver: s}, engine.Query{Model: m}) {
		if err != nil {
			t.Fatalf("%v\n%v", err, m)
		}
		if best.Values != nil && next.Repeat == m.Objective().Beats(best.Objective).Holds(next.Values) {
			t.Fatalf("%+v follows %+v\n%v", next, best, m)
		}
		best = next
	}
	if best.Values != nil && !best.Optimal {
		t.Fatalf("%+v is not proved\n%v", best, m)
	}
	return best
}

func cdclAlone(t *testing.T) solver.Solver {
	s, err := solver.Named("cdcl")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOptimizeAgainstBruteForce(t *testing.T) {
	for seed := range *models {
		m := modeltest.General(seed)
		want, exists := modeltest.Best(m)
		got := optimum(t, []solver.Solver{solver.Gini{}, cdclAlone(t)}[seed%2], m)
		if got.Optimal != exists || got.Objective != want {
			t.Fatalf("seed %d: got %+v, want %d, %v\n%v", seed, got, want, exists, m)
		}
	}
}

// Each triangle needs two of its corners in a cover. Better solutions alone would have to
// prove that by the pigeonhole principle, so this ends only if cores work.
func TestCoresProveAWeightedCover(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs on one core, and takes minutes under the race detector")
	}
	for seed := range uint64(4) {
		random, m := rand.New(rand.NewPCG(seed, 0)), new(model.Model)
		var terms []model.Term
		want := 0
		for range 60 {
			weights := []int{1 + random.IntN(90), 1 + random.IntN(90), 1 + random.IntN(90)}
			a, b, c := m.NewBool("a"), m.NewBool("b"), m.NewVar("c", model.Range(0, 3))
			m.Require("covered", model.And{model.Or{a, b}, model.Or{b, c}, model.Or{a, c}})
			terms = append(terms, a.Times(weights[0]), b.Times(weights[1]), c.Times(weights[2]))
			want += weights[0] + weights[1] + weights[2] - slices.Max(weights)
		}
		saved := m.NewHelper("saved", model.Between(-1e6, 1e6))
		m.Require("total", model.Linear{Terms: append(terms, saved.Times(1)), Total: 7})
		m.Maximize(saved)
		if got := optimum(t, cdclAlone(t), m); got.Objective != 7-want {
			t.Errorf("seed %d: got %d, want %d", seed, got.Objective, 7-want)
		}
	}
}

// The objective is a total of totals, some of which other rules read, or whose domains
// leave out values of their sums. Those must stay equations.
func TestNestedTotalsAgainstBruteForce(t *testing.T) {
	for seed := range *models {
		random, m := rand.New(rand.NewPCG(seed, 1)), new(model.Model)
		vars := []model.Var{m.NewBool("a"), m.NewVar("b", model.Range(-1, 1)), m.NewVar("c", model.Of(0, 2))}
		some := func() model.Var { return vars[len(vars)-1-random.IntN(3)] }
		for size := 4; size <= 12; size += 4 {
			domain := model.Between(-size, size)
			if random.IntN(3) == 0 {
				domain = domain.Minus(model.Between(random.IntN(5)-4, random.IntN(3)-1))
			}
			total := m.NewVar("total", domain)
			terms := []model.Term{total.Times(1 - 2*random.IntN(2)), some().Times(random.IntN(3) - 1), vars[random.IntN(3)].Times(random.IntN(5) - 2)}
			m.Require("sum", model.Linear{Terms: terms, Total: random.IntN(3) - 1})
			vars = append(vars, total)
		}
		m.Require("apart", model.Ne(vars[random.IntN(len(vars))], vars[random.IntN(3)].Times(-1)))
		[]func(model.Expr){m.Minimize, m.Maximize}[seed%2](vars[len(vars)-1])
		want, exists := modeltest.Best(m)
		if got := optimum(t, cdclAlone(t), m); got.Optimal != exists || got.Objective != want {
			t.Fatalf("seed %d: got %+v, want %d, %v\n%v", seed, got, want, exists, m)
		}
	}
}
