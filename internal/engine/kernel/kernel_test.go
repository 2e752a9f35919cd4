package kernel

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

// oracleLimit is where the naive solver stops counting.
const oracleLimit = 40

// judged returns random puzzles, each with its solutions up to oracleLimit.
var judged = sync.OnceValues(func() (puzzles []Grid, solutions [][]Grid) {
	puzzles = append(randomPuzzles(1, 1200), clashes()...)
	puzzles = append(puzzles, Grid{}, randomSolution(rand.New(rand.NewPCG(1, 1))))
	for _, puzzle := range puzzles {
		solutions = append(solutions, naiveSolutions(puzzle, oracleLimit))
	}
	return puzzles, solutions
})

// clashes returns every grid of two equal givens that see each other, and
// grids with a value that is no digit.
func clashes() []Grid {
	var grids []Grid
	for a := range 81 {
		var g Grid
		g[a] = byte(a%9 + 1)
		for b := range a {
			if !fits(&g, b, g[a]) {
				grids = append(grids, g)
				grids[len(grids)-1][b] = g[a]
			}
		}
		g[a] = []byte{10, 11, 16, 17, 33, 65, 129, 255}[a%8]
		grids = append(grids, g)
	}
	return grids
}

func TestSolverAgreesWithNaiveSearch(t *testing.T) {
	var s Solver
	var kinds [3]int
	puzzles, solutions := judged()
	for i, want := range solutions {
		puzzle := &puzzles[i]
		kinds[min(len(want), 2)]++
		for _, limit := range []int{1, 2, oracleLimit} {
			if got, err := s.Count(t.Context(), puzzle, limit); err != nil || got != min(len(want), limit) {
				t.Fatalf("Count(%v, %d) = %d, %v; the oracle has %d", puzzle, limit, got, err, len(want))
			}
		}
		first, ok, err := s.Solve(t.Context(), puzzle)
		if err != nil || ok != (len(want) > 0) || ok != Check(puzzle, &first) {
			t.Fatalf("Solve(%v) = %v, %v, %v", puzzle, first, ok, err)
		}
	}
	if slices.Min(kinds[:]) < 200 {
		t.Errorf("too few puzzles with no, one or many solutions: %v", kinds)
	}
}

func TestSolutionsYieldsEachOnce(t *testing.T) {
	var s Solver
	puzzles, solutions := judged()
	for i, want := range solutions {
		if len(want) == oracleLimit {
			continue
		}
		left := slices.Clone(want)
		for got, err := range s.Solutions(t.Context(), &puzzles[i]) {
			at := slices.Index(left, got)
			if err != nil || at < 0 {
				t.Fatalf("%v: wrong or repeated solution %v, %v", puzzles[i], got, err)
			}
			left = slices.Delete(left, at, at+1)
		}
		if count, _ := s.Count(t.Context(), &puzzles[i], NoLimit); len(left) > 0 || count != len(want) {
			t.Fatalf("%v: missed %d and counted %d of %d", puzzles[i], len(left), count, len(want))
		}
	}
}

func TestEndlessSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var s Solver
	var last error
	for _, last = range s.Solutions(ctx, &Grid{}) {
		cancel()
	}
	_, counting := s.Count(ctx, &Grid{}, NoLimit)
	_, _, solving := s.Solve(ctx, &Grid{})
	for _, err := range []error{last, counting, solving} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want context.Canceled", err)
		}
	}
}

func TestSolverDoesNotAllocate(t *testing.T) {
	var s Solver
	ctx := t.Context()
	allocs := testing.AllocsPerRun(10, func() {
		var puzzle Grid
		solution, _, _ := s.Solve(ctx, &puzzle)
		if count, _ := s.Count(ctx, &puzzle, 100); count != 100 || !Check(&puzzle, &solution) {
			t.Error("the empty grid was not solved")
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
