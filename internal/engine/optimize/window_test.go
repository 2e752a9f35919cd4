package optimize

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// watched notes how the optimiser opens its sessions.
type watched struct {
	engine.Incremental
	solved bool
	// before and after count the sessions that are opened before and after the first solution.
	before, after int
}

func (w *watched) Open(ctx context.Context, q engine.Query) (engine.Session, error) {
	if w.solved {
		w.after++
	} else {
		w.before++
	}
	return w.Incremental.Open(ctx, q)
}

// Tasks on one machine, with a horizon far too long. The best order is known: the one with
// the least ratio of length to weight goes first (Smith, 1956).
func TestWindowsKeepTheOptimum(t *testing.T) {
	own, _ := solver.Named("cdcl")
	widened, reopened := 0, 0
	for seed := range uint64(24) {
		random, m := rand.New(rand.NewPCG(seed, 2)), new(model.Model)
		type task struct {
			end            model.Var
			length, weight int
		}
		var tasks []task
		var cost model.Sum
		sign := 1 - 2*int(seed%2)
		for range 4 {
			length := 1 + random.IntN(6)
			next := task{m.NewVar("end", model.Between(length, 120)), length, 1 + random.IntN(3)}
			for _, other := range tasks {
				m.Require("apart", model.Or{
					model.Le(model.Sum{other.end, model.Const(next.length)}, next.end),
					model.Le(model.Sum{next.end, model.Const(other.length)}, other.end),
				})
			}
			tasks, cost = append(tasks, next), append(cost, next.end.Times(sign*next.weight))
		}
		[]func(model.Expr){m.Minimize, m.Maximize}[seed%2](cost)
		slices.SortFunc(tasks, func(a, b task) int { return a.length*b.weight - b.length*a.weight })
		want, end := 0, 0
		for _, next := range tasks {
			end += next.length
			want += sign * next.weight * end
		}

		// With a budget of one conflict, the narrow windows are given up and a wide one is shrunk.
		low := thresholds{firstTurn: 4, minValuesForWindows: 1, windowBudget: []int64{1, 1000}[seed/2%2]}
		e := &watched{Incremental: sat.Engine{Solver: own}}
		var best Improvement
		for next, err := range low.improvements(t.Context(), e, engine.Query{Model: m}) {
			if best, e.solved = next, true; err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		if !best.Optimal || best.Objective != want {
			t.Fatalf("seed %d: got %+v, want %d\n%v", seed, best, want, m)
		}
		widened, reopened = widened+e.before-1, reopened+e.after
	}
	if widened == 0 || reopened == 0 {
		t.Errorf("%d windows were widened and %d shrunk; want some of each", widened, reopened)
	}
}
