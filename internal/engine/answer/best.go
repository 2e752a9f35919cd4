package answer

import (
	"context"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/model"
)

// Best returns the best solution of a model that has an objective, which has no Values if
// there is none. It calls improved with each solution and each bound on the way. Beside an
// error, such as that of the context, it returns the best so far.
func Best(ctx context.Context, choice choose.Choice, q engine.Query, improved func(optimize.Improvement)) (best optimize.Improvement, err error) {
	for next, err := range optimize.Improvements(ctx, choice.IncrementalOn(q.Workers), q) {
		if err != nil {
			return best, err
		}
		if best = next; !best.Optimal {
			improved(best)
		}
	}
	if choice.Certifies() {
		objective, better := q.Model.Objective(), q.Model.Extend()
		if best.Values != nil {
			better.Require("a better objective", objective.Beats(best.Objective))
		} else {
			better.Require("an objective", model.Eq(objective.Expr, objective.Expr))
		}
		err = choice.Refute(ctx, better, q.Stats)
		best.Optimal = best.Optimal && err == nil
	}
	return best, err
}
