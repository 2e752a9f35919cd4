package minizinc

import (
	"context"
	"errors"

	"github.com/clausal-sat/clausal/internal/read/flatzinc"
)

// An integer with no bounds cannot be encoded, so we try it in growing ranges. A solution
// that is found in one is a solution of the file. But nothing is concluded from a range
// that has no more: "unsatisfiable", "optimal" and "all" need bounds that are proved.
//
// An objective often gives those. A cost is bounded from below, and so are its parts. The best
// solution in a range bounds the cost from above, and then the bounds of the parts follow.

var trialRanges = []int{1 << 7, 1 << 10, 1 << 14, 1 << 20, 1 << 25, 1 << 30, 1 << 40, 1 << 50}

func isUnbounded(err error) bool { return errors.As(err, new(flatzinc.UnboundedError)) }

// search returns nil if it has seen every solution of the file, or the best one.
func (r *run) search(ctx context.Context, file flatzinc.File) error {
	// Once there is an answer, so many ranges in a row may add nothing to it. To show that
	// a wider range has nothing takes ever longer, and proves nothing.
	const patience = 2
	result, fruitless := r.solve(ctx, file, 0), 0
	for i := 0; i < len(trialRanges) && isUnbounded(result) && fruitless < patience; i++ {
		before := r.found
		err := r.solve(ctx, file, trialRanges[i])
		if isTooLarge := isUnbounded(err) || errors.Is(err, errors.ErrUnsupported); err != nil && !isTooLarge {
			return err
		}
		switch {
		case r.found == 0:
		case r.found == before:
			fruitless++
		case r.objective == nil:
			fruitless = 0
		default:
			result, fruitless = r.solve(ctx, file, 0), 0
			if i == len(trialRanges)-1 && isUnbounded(result) && !r.Intermediate {
				r.found, r.held = 0, "" // the objective improves without end, so no solution is worth showing
			}
		}
	}
	return result
}
