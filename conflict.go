package clausal

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/model"
)

// ErrSolvable reports that Conflict has nothing to find, because the model has a solution.
var ErrSolvable = conflict.ErrSatisfiable

// Conflict says which clues clash in a model that has no solution. The clues that it
// returns cannot all hold, but without any one of them the others can. There are none if
// the rules that rest on no clue already clash. Model.Clues has their names. It chooses
// its own encoding, and by default the engine "cdcl".
func Conflict(ctx context.Context, m *model.Model, o Options) ([]model.Clue, error) {
	choice, err := o.choice()
	if err != nil {
		return nil, err
	}
	clashing, err := conflict.Clues(ctx, choice.SolverOn(1), m)
	if err == nil && o.Certify {
		others := slices.DeleteFunc(conflict.All(m), func(clue model.Clue) bool { return slices.Contains(clashing, clue) })
		err = choice.Refute(ctx, m.Without(others...), nil)
	}
	return clashing, err
}
