package clausal

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/model"
)

// A Best is the best solution that is known of a model with an objective.
type Best struct {
	Values    model.Assignment
	Objective int
	// Optimal is set if there is proved to be no better one.
	Optimal bool
	// Bound is an objective that no solution can beat. It equals Objective if Optimal is set.
	Bound int
}

func bestOf(i optimize.Improvement) Best {
	return Best{Values: slices.Clone(i.Values), Objective: i.Objective, Optimal: i.Optimal, Bound: i.Bound}
}

// Optimize returns the best solution of a model that has an objective, or ErrNoSolution.
// If the context ends first, it returns the best so far beside the error; its Values are
// nil if it has found none. It calls improved, unless that is nil, with each better solution
// as it comes. It always goes through a formula, by default with the engine "cdcl".
func Optimize(ctx context.Context, m *model.Model, o Options, improved func(Best)) (Best, error) {
	choice, err := o.choiceFor(ctx, m)
	if err != nil {
		return Best{}, err
	}
	best, err := answer.Best(ctx, choice, engine.Query{Model: m}, func(better optimize.Improvement) {
		if improved != nil && !better.Repeat {
			improved(bestOf(better))
		}
	})
	if err == nil && best.Values == nil {
		err = ErrNoSolution
	}
	return bestOf(best), err
}
