package kernel

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"
)

func TestCountParallelAgreesWithOneSolver(t *testing.T) {
	long := randomSolution(rand.New(rand.NewPCG(5, 0)))
	clear(long[:42])
	var s Solver
	if count, _ := s.Count(t.Context(), &long, NoLimit); count < 10*tallyEvery {
		t.Fatalf("%d solutions is no long count", count)
	}
	for _, puzzle := range append(randomPuzzles(5, 30), long) {
		for _, limit := range []int{1, 3, tallyEvery, 5*tallyEvery + 1, NoLimit} {
			want, _ := s.Count(t.Context(), &puzzle, limit)
			for _, workers := range []int{1, 3} {
				if got, err := CountParallel(t.Context(), &puzzle, limit, workers); got != want || err != nil {
					t.Fatalf("%v to %d on %d workers: got %d, %v; want %d", puzzle, limit, workers, got, err, want)
				}
			}
		}
	}
}

func TestCountParallelEndsOnTheEmptyGrid(t *testing.T) {
	if got, err := CountParallel(t.Context(), &Grid{}, 100_000, 2); got != 100_000 || err != nil {
		t.Errorf("with a limit: got %d, %v", got, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := CountParallel(ctx, &Grid{}, NoLimit, 2); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with none: got %v, want context.DeadlineExceeded", err)
	}
}
