package classic

import (
	"context"
	"iter"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// Grid is the ability of a kind of puzzle that may be a classic 9x9 Sudoku.
type Grid interface {
	// ClassicCells returns the cells in reading order, with 0 for a blank, or false.
	ClassicCells() ([81]byte, bool)
}

// Engine returns the 9x9 kernel as an engine, or nil unless p is a
// classic 9x9 grid. The engine answers for p's own model only, not for one
// with assumptions or without clues.
func Engine(p puzzles.Puzzle) *Kernel {
	if grid, ok := kind.Can[Grid](p); ok {
		if cells, ok := grid.ClassicCells(); ok {
			return &Kernel{cells}
		}
	}
	return nil
}

// A Kernel is the engine for one grid.
type Kernel struct{ puzzle kernel.Grid }

// Enumerate implements engine.Engine.
func (e *Kernel) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		var s kernel.Solver
		q.Stats.Credit(Name)
		searching := q.Stats.Start(engine.Search)
		for solution, err := range s.Solutions(ctx, &e.puzzle) {
			searching.Stop()
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(valuesOf(&solution), nil) {
				return
			}
			searching = q.Stats.Start(engine.Search)
		}
		searching.Stop()
	}
}

func valuesOf(solution *kernel.Grid) model.Assignment {
	values := make(model.Assignment, len(solution))
	for at, value := range solution {
		values[at] = int(value)
	}
	return values
}

// Count implements engine.Counter. Only a count that has proved long takes several cores.
func (e *Kernel) Count(ctx context.Context, q engine.Query) (int, error) {
	var result [1]kernel.Result
	err := Question{Count: true, Limit: q.Limit}.Ask(ctx, []kernel.Grid{e.puzzle}, result[:], q.Stats)
	if err != nil || !result[0].GaveUp {
		return result[0].Count, err
	}
	defer q.Stats.Start(engine.Search).Stop()
	return kernel.CountParallel(ctx, &e.puzzle, q.Limit, q.Workers)
}
