package answer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/model"
)

// A helper in the objective gives one solution several objectives, of which the best counts.
func TestRunnersUpAgainstBruteForce(t *testing.T) {
	choice, _ := choose.Decide(choose.Request{})
	for seed := range uint64(40) {
		random, m := rand.New(rand.NewPCG(seed, 0)), new(model.Model)
		x, y := m.NewVar("x", model.Range(0, 3)), m.NewVar("y", model.Range(-1, 1))
		a, b, sign := random.IntN(5)-2, random.IntN(5)-2, 1-2*random.IntN(2)
		m.Require("apart", model.Ne(x, y))
		var cost model.Expr = model.Sum{x.Times(a), y.Times(b)}
		if seed%2 == 0 {
			ceiling := m.NewHelper("ceiling", model.Between(-10, 10))
			m.Require("ceiling", model.Le(cost, ceiling))
			cost = ceiling
		}
		if m.Minimize(cost); sign < 0 {
			m.Maximize(model.Product{A: model.Const(-1), B: cost})
		}
		var want []int
		for i := range 12 {
			if i/3 != i%3-1 {
				want = append(want, a*(i/3)+b*(i%3-1))
			}
		}
		slices.Sort(want)
		q := engine.Query{Model: m, Limit: []int{0, 1, 4, 20}[random.IntN(4)]}
		if q.Limit > 0 {
			want = want[:min(len(want), 1+q.Limit)]
		}

		best, err := answer.Best(t.Context(), choice, q, func(optimize.Improvement) {})
		got, seen := []int{sign * best.Objective}, map[string]bool{fmt.Sprint(best.Values[:2]): true}
		for next, failure := range answer.RunnersUp(t.Context(), choice, q, best) {
			if err = failure; err == nil && next.Optimal == (next.Objective == best.Objective) && sign*next.Objective == a*next.Values[x]+b*next.Values[y] {
				got, seen[fmt.Sprint(next.Values[:2])] = append(got, sign*next.Objective), true
			}
		}
		if err != nil || !slices.Equal(got, want) || len(seen) != len(want) {
			t.Fatalf("seed %d: got %v, of which %d differ, and %v; want %v", seed, got, len(seen), err, want)
		}
	}
}
