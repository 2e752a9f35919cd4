package clausal

import (
	"cmp"
	"context"
	"slices"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/model"
)

// A Best is the best solution that is known of a model with an objective.
type Best struct {
	Values    model.Assignment
	Objective int
	// Optimal is set if there is proved to be no better one.
	Optimal bool
}

// Optimize returns the best solution of a model that has an objective, or ErrNoSolution.
// If the context ends first, it returns the best so far beside the error; its Values are
// nil if it has found none. It calls improved, unless that is nil, with each better solution
// as it comes. It always goes through a formula, by default with the engine "cdcl".
func Optimize(ctx context.Context, m *model.Model, o Options, improved func(Best)) (Best, error) {
	o.Engine = cmp.Or(o.Engine, choose.CDCL)
	choice, err := o.choice()
	if err != nil {
		return Best{}, err
	}
	best, err := answer.Best(ctx, choice, o.Encode, engine.Query{Model: m}, func(better engine.Improvement) {
		if improved != nil {
			better.Values = slices.Clone(better.Values)
			improved(Best(better))
		}
	})
	if err == nil && best.Values == nil {
		err = ErrNoSolution
	}
	return Best(best), err
}

// ErrSolvable reports that Conflict has nothing to find, because the model has a solution.
var ErrSolvable = conflict.ErrSatisfiable

// Conflict says which clues clash in a model that has no solution. The clues that it
// returns cannot all hold, but without any one of them the others can. There are none if
// the rules that rest on no clue already clash. Model.Clues has their names.
func Conflict(ctx context.Context, m *model.Model, o Options) ([]model.Clue, error) {
	o.Engine = cmp.Or(o.Engine, choose.CDCL)
	choice, err := o.choice()
	if err != nil {
		return nil, err
	}
	o.Encode.Selectors = true
	encoded, err := encode.Encode(ctx, m, o.Encode)
	if err != nil {
		return nil, err
	}
	clashing, err := conflict.Minimise(ctx, choice.SolverOn(1).Load(encoded.Formula), encoded.Selectors)
	var clues []model.Clue
	for _, selector := range clashing {
		clues = append(clues, model.Clue(slices.Index(encoded.Selectors, selector)))
	}
	return clues, err
}
