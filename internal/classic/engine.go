package classic

import (
	"context"
	"iter"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/kernel"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Engine returns the 9x9 kernel as an engine, or false unless p is a
// classic 9x9 grid. The engine answers for p's own model only, not for one
// with assumptions or without clues.
func Engine(p puzzles.Puzzle) (engine.Engine, bool) {
	grid, ok := p.(*sudoku.Puzzle)
	if !ok || grid.Size != 9 || !grid.Classic() || grid.Validate() != nil {
		return nil, false
	}
	var e kernelEngine
	for at := range e.puzzle {
		e.puzzle[at] = byte(grid.Givens[at/9][at%9])
	}
	return &e, true
}

type kernelEngine struct{ puzzle kernel.Grid }

func (e *kernelEngine) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		var s kernel.Solver
		searching := q.Stats.Start(engine.Search)
		for solution, err := range s.Solutions(ctx, &e.puzzle) {
			searching.Stop()
			if err != nil {
				yield(nil, err)
				return
			}
			values := make(model.Assignment, len(solution))
			for at, value := range solution {
				values[at] = int(value)
			}
			if !yield(values, nil) {
				return
			}
			searching = q.Stats.Start(engine.Search)
		}
		searching.Stop()
	}
}

// Count splits only a count that has proved long.
func (e *kernelEngine) Count(ctx context.Context, q engine.Query) (int, error) {
	var result [1]kernel.Result
	err := question{count: true, limit: q.Limit}.ask(ctx, []kernel.Grid{e.puzzle}, result[:], q.Stats)
	if err != nil || !result[0].GaveUp {
		return result[0].Count, err
	}
	defer q.Stats.Start(engine.Search).Stop()
	return kernel.CountParallel(ctx, &e.puzzle, q.Limit, q.Workers)
}
