package kernel

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"
)

// eachKernel runs a test on the pure Go kernel, and on the vector ones that this
// CPU and build have.
func eachKernel(t *testing.T, test func(t *testing.T, b *Batch)) {
	for name, count := range map[string]int{"go": 1, "avx2": narrowLanes, "avx512": laneCount} {
		if count <= cpuLanes {
			t.Run(name, func(t *testing.T) { test(t, &Batch{maxLanes: count}) })
		}
	}
}

func TestBatchCountsAgreeWithNaiveSearch(t *testing.T) {
	puzzles, solutions := judged()
	eachKernel(t, func(t *testing.T, b *Batch) {
		results := make([]Result, len(puzzles))
		// Small batches leave lanes free to help each other.
		for _, size := range []int{1, 5, len(puzzles)} {
			for _, limit := range []int{1, 2, oracleLimit} {
				for at := 0; at < len(puzzles); at += size {
					if err := b.Count(t.Context(), puzzles[at:min(at+size, len(puzzles))], limit, results[at:]); err != nil {
						t.Fatal(err)
					}
				}
				for i, r := range results {
					if want := min(len(solutions[i]), limit); r.Count != want || r.GaveUp || Check(&puzzles[i], &r.Solution) != (want > 0) {
						t.Fatalf("%v to %d, %d at a time: got %+v, want %d", puzzles[i], limit, size, r, want)
					}
				}
			}
		}
	})
}

func TestFirstSolutionIsTheSameEverywhere(t *testing.T) {
	puzzles, _ := judged()
	puzzles = slices.Clone(puzzles)
	for i := range 300 {
		clear(puzzles[i][i%81:]) // deep searches with very many solutions
	}
	eachKernel(t, func(t *testing.T, b *Batch) {
		results := make([]Result, len(puzzles))
		if err := b.Solve(t.Context(), puzzles, results); err != nil {
			t.Fatal(err)
		}
		var s Solver
		for i, r := range results {
			if want, ok, _ := s.Solve(t.Context(), &puzzles[i]); r.Solution != want || ok != (r.Count == 1) {
				t.Fatalf("%v: got %+v, want %v", puzzles[i], r, want)
			}
		}
	})
}

func TestBatchGivesUpOnlyOnLongSearches(t *testing.T) {
	puzzles, solutions := judged()
	eachKernel(t, func(t *testing.T, b *Batch) {
		b.MaxGuesses = 500
		results := make([]Result, len(puzzles))
		if err := b.Count(t.Context(), puzzles, NoLimit, results); err != nil {
			t.Fatal(err)
		}
		for i, r := range results {
			short := len(solutions[i]) < oracleLimit
			if short && (r.GaveUp || r.Count != len(solutions[i])) || puzzles[i] == (Grid{}) && !r.GaveUp {
				t.Fatalf("%v: got %+v; the oracle has %d", puzzles[i], r, len(solutions[i]))
			}
		}
	})
}

func TestBatchStopsWithItsContextAndWorksAgain(t *testing.T) {
	eachKernel(t, func(t *testing.T, b *Batch) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		puzzles, results := make([]Grid, 3), make([]Result, 3)
		if err := b.Count(ctx, puzzles, NoLimit, results); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want context.DeadlineExceeded", err)
		}
		if err := b.Count(t.Context(), puzzles, 7, results); err != nil || results[2].Count != 7 {
			t.Errorf("then got %+v, %v", results[2], err)
		}
	})
}

func TestBatchDoesNotAllocate(t *testing.T) {
	puzzles := randomPuzzles(4, 50)
	eachKernel(t, func(t *testing.T, b *Batch) {
		ctx, results := t.Context(), make([]Result, len(puzzles))
		allocs := testing.AllocsPerRun(5, func() {
			if err := errors.Join(b.Solve(ctx, puzzles, results), b.Count(ctx, puzzles, 9, results)); err != nil {
				t.Error(err)
			}
		})
		if allocs != 0 {
			t.Errorf("%v allocations", allocs)
		}
	})
}

// These random grids have no solution, for a reason that the sweep overlooks.
func TestSparseGridsAreRefutedInFewGuesses(t *testing.T) {
	puzzles := []Grid{
		parseGrid("...3........814...791...2..613......4....................................6......."),
		parseGrid("..1.....4..8.4.7.1....1.6....5.........................6.......27........4......."),
		parseGrid("31.4.......4.31..........2..2.......4..........3................................."),
	}
	eachKernel(t, func(t *testing.T, b *Batch) {
		b.MaxGuesses = 2 * waryAfter
		results := make([]Result, len(puzzles))
		if err := b.Solve(t.Context(), puzzles, results); err != nil {
			t.Fatal(err)
		}
		for i, r := range results {
			if r.Count != 0 || r.GaveUp {
				t.Errorf("%v: got %+v", puzzles[i], r)
			}
		}
	})
}
