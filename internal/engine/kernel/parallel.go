package kernel

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// casesPerWorker is enough cases for their uneven sizes to even out.
const casesPerWorker = 32

// CountParallel is [Solver.Count] for a long count: it splits the puzzle into
// cases, and counts them on up to workers goroutines.
func CountParallel(ctx context.Context, puzzle *Grid, limit, workers int) (int, error) {
	workers, limit = max(workers, 1), orEndless(limit)
	cases, err := splitCases(ctx, puzzle, casesPerWorker*workers)
	if err != nil {
		return 0, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	var total, taken, finished atomic.Int64
	tally := func(n int) {
		if total.Add(int64(n)) >= int64(limit) {
			stop()
		}
	}
	var group sync.WaitGroup
	for range min(workers, len(cases)) {
		group.Go(func() {
			var b Batch
			results := make([]Result, 1)
			for i := taken.Add(1); i <= int64(len(cases)) && ctx.Err() == nil; i = taken.Add(1) {
				if b.run(ctx, task{puzzles: cases[i-1 : i], results: results, limit: limit, tally: tally}) == nil {
					finished.Add(1)
				}
				tally(results[0].Count % tallyEvery)
			}
		})
	}
	group.Wait()

	count := int(min(total.Load(), int64(limit)))
	if count == limit || int(finished.Load()) == len(cases) {
		return count, nil
	}
	return count, ctx.Err()
}

// splitCases returns grids that share out the solutions of puzzle: at least
// want of them, unless there are fewer solutions.
func splitCases(ctx context.Context, puzzle *Grid, want int) ([]Grid, error) {
	var s Solver
	cases := []Grid{*puzzle}
	for len(cases) > 0 && len(cases) < want {
		// The oldest case has the most blanks.
		g := cases[0]
		blank := slices.Index(g[:], 0)
		if blank < 0 {
			break
		}
		cases = cases[1:]
		for g[blank] = 1; g[blank] <= 9; g[blank]++ {
			_, ok, err := s.Solve(ctx, &g)
			if err != nil {
				return nil, err
			}
			if ok {
				cases = append(cases, g)
			}
		}
	}
	return cases, nil
}
