package kernel

import (
	"cmp"
	"context"
	"math"
)

//go:generate go run -C gen . -pkg kernel -out ../sweep_amd64.s -stubs ../sweep_amd64.go

// A Result is what a [Batch] found for one puzzle.
type Result struct {
	Count    int  // the solutions found, up to the limit
	Solution Grid // one of them, or all zero
	GaveUp   bool // the search ran out of guesses, so there may be more

	guesses int
	rank    uint64 // of the search that found Solution
}

// A Batch searches many grids at once: 32 at a time with AVX-512, 16 with AVX2,
// else one after the other. The zero value is ready, allocates on its first use only,
// and serves one goroutine at a time.
type Batch struct {
	// MaxGuesses, unless 0, is the number of guesses after which a puzzle is
	// given up, so that one long search does not hold up the rest.
	MaxGuesses int

	maxLanes int // if not 0, lets tests reach every kernel on one CPU
	solver   Solver
	lanes    *lanes
}

// A task is one call of a Batch.
type task struct {
	puzzles    []Grid
	results    []Result
	limit      int
	maxGuesses int
	// wantsFirst is set if the solution must be the one that a Solver finds first.
	wantsFirst bool
	// wide is set if AVX-512 may write the solutions.
	wide bool
	// tally, if not nil, is told of each tallyEvery solutions as they come.
	tally func(n int)
}

const tallyEvery = 1024

// add records a solution.
func (t *task) add(r *Result, solved *state) {
	if r.Count++; r.Count == 1 && t.wide {
		storeAVX512((*[9]uint64)(solved), &r.Solution)
	} else if r.Count == 1 {
		solved.store(&r.Solution)
	} else if r.Count%tallyEvery == 0 && t.tally != nil {
		t.tally(tallyEvery)
	}
}

// Solve sets results[i] to the first solution of puzzles[i]: the one that
// [Solver.Solve] finds. If ctx ends, it returns its error, and the results
// mean nothing.
func (b *Batch) Solve(ctx context.Context, puzzles []Grid, results []Result) error {
	return b.run(ctx, task{puzzles: puzzles, results: results, limit: 1, wantsFirst: true})
}

// Count is like Solve, but counts solutions up to limit, or [NoLimit].
func (b *Batch) Count(ctx context.Context, puzzles []Grid, limit int, results []Result) error {
	return b.run(ctx, task{puzzles: puzzles, results: results, limit: limit})
}

func (b *Batch) run(ctx context.Context, t task) error {
	t.limit, t.maxGuesses = orEndless(t.limit), orEndless(b.MaxGuesses)
	clear(t.results[:len(t.puzzles)])
	count := min(cpuLanes, cmp.Or(b.maxLanes, laneCount))
	if t.wide = count == laneCount; count == 1 {
		return b.solver.run(ctx, t)
	}
	if b.lanes == nil {
		b.lanes = newLanes(count)
	}
	return b.lanes.run(ctx, t)
}

func orEndless(limit int) int {
	if limit == 0 {
		return math.MaxInt
	}
	return limit
}

// run does a task one puzzle after the other.
func (s *Solver) run(ctx context.Context, t task) error {
	for i := range t.puzzles {
		r := &t.results[i]
		s.start(&t.puzzles[i], t.maxGuesses)
		for r.Count < t.limit {
			solved, err := s.next(ctx)
			if err != nil {
				return err
			}
			if solved == nil {
				r.GaveUp = s.depth > 0
				break
			}
			t.add(r, solved)
		}
	}
	return nil
}
