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
// An objective often gives those. A cost is bounded from below, and so are its parts. One
// solution bounds the cost from above, and then the bounds of the parts follow.

var trialRanges = []int{1 << 7, 1 << 10, 1 << 14, 1 << 20, 1 << 25, 1 << 30, 1 << 40, 1 << 50}

// errFirstSolution ends a trial that has given the objective its first bound.
var errFirstSolution = errors.New("the file may have bounds now")

func isUnbounded(err error) bool { return errors.As(err, new(flatzinc.UnboundedError)) }

// search returns nil if it has seen every solution of the file, or the best one.
func (r *run) search(ctx context.Context, file flatzinc.File) error {
	// Once there is an answer, so many ranges in a row may add nothing to it. To show that
	// a wider range has nothing takes ever longer, and proves nothing.
	const patience = 2
	result, fruitless := r.solve(ctx, file, 0), 0
	for ranges := trialRanges; isUnbounded(result) && len(ranges) > 0 && fruitless < patience; {
		before := r.found
		switch err := r.solve(ctx, file, ranges[0]); {
		case errors.Is(err, errFirstSolution):
		case err == nil || isUnbounded(err) || errors.Is(err, errors.ErrUnsupported): // the last two: its numbers are too large
			ranges = ranges[1:]
		default:
			return err
		}
		switch {
		case r.found == 0:
		case r.found == before:
			fruitless++
		case r.objective == nil:
			fruitless = 0
		case len(ranges) == 0 && !r.Intermediate:
			r.found, r.held = 0, "" // the objective improves without end, so no solution is worth showing
		default:
			result, fruitless = r.solve(ctx, file, 0), 0
		}
	}
	return result
}
