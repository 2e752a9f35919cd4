// Package kernel solves and counts classic 9x9 Sudoku as fast as it can, with
// no allocation. docs/native.md explains the method.
//
// A [Solver] takes one grid at a time. A [Batch] takes many, and is several
// times faster where the CPU has AVX2 or AVX-512. [Check] judges an answer, and shares
// nothing with the search.
package kernel

import (
	"context"
	"iter"
	"math"
)

// A Grid is 81 cells in reading order: 1 to 9, or 0 for a blank. A puzzle
// with clashing givens, or with a value above 9, has no solution.
type Grid = [81]byte

// NoLimit makes a count go on to the last solution.
const NoLimit = 0

// A Solver searches one grid at a time. The zero value is ready, and can be
// used again and again, by one goroutine at a time. Solutions come in an order
// that depends on the puzzle alone, not on the CPU.
type Solver struct {
	pending    [maxDepth]state // the branches not yet searched
	depth      int
	nodes      uint
	guesses    int
	maxGuesses int
}

// pollEvery is the number of search nodes between two looks at the context:
// about a tenth of a millisecond.
const pollEvery = 256

// Solve returns the first solution of puzzle, or the zero Grid and false if
// there is none. The only error is that of ctx.
func (s *Solver) Solve(ctx context.Context, puzzle *Grid) (solution Grid, ok bool, err error) {
	s.start(puzzle, math.MaxInt)
	solved, err := s.next(ctx)
	if solved == nil {
		return solution, false, err
	}
	solved.store(&solution)
	return solution, true, nil
}

// Count counts the solutions of puzzle, and stops at limit unless that is
// [NoLimit]. If ctx ends first, it returns the count so far and ctx's error.
func (s *Solver) Count(ctx context.Context, puzzle *Grid, limit int) (int, error) {
	s.start(puzzle, math.MaxInt)
	count := 0
	for limit == NoLimit || count < limit {
		solved, err := s.next(ctx)
		if solved == nil {
			return count, err
		}
		count++
	}
	return count, nil
}

// Solutions yields each solution of puzzle once, and last ctx's error if it
// ends first. The Solver is busy until the loop ends.
func (s *Solver) Solutions(ctx context.Context, puzzle *Grid) iter.Seq2[Grid, error] {
	return func(yield func(Grid, error) bool) {
		s.start(puzzle, math.MaxInt)
		for {
			var solution Grid
			solved, err := s.next(ctx)
			if err != nil {
				yield(solution, err)
			}
			if solved == nil {
				return
			}
			solved.store(&solution)
			if !yield(solution, nil) {
				return
			}
		}
	}
}

func (s *Solver) start(puzzle *Grid, maxGuesses int) {
	s.depth, s.nodes, s.guesses, s.maxGuesses = 0, 0, 0, maxGuesses
	if s.pending[0].load(puzzle) {
		s.depth = 1
	}
}

// next searches depth first up to the next solution, and returns nil when
// there is no more, or no guess left. The state is valid until the
// following call.
func (s *Solver) next(ctx context.Context) (*state, error) {
	for s.depth > 0 {
		if s.nodes%pollEvery == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		s.nodes++
		top := &s.pending[s.depth-1]
		switch top.propagate() {
		case contradicted:
			s.depth--
		case solved:
			s.depth--
			return top, nil
		case stalled:
			if s.guesses++; s.guesses > s.maxGuesses {
				return nil, nil
			}
			if s.guesses > waryAfter && !top.triadsFit() {
				s.depth--
				continue
			}
			assumed := &s.pending[s.depth]
			*assumed = *top
			assumed.split(top.tightestBand(), top)
			s.depth++
		}
	}
	return nil, nil
}
