// Package classic puts the 9x9 kernel to work: as an engine for one puzzle, and
// on many grids at once. It checks every solution that it passes on.
package classic

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
)

// Name is what statistics call the kernel.
const Name = "kernel"

// Among many puzzles, one is set aside after quickGuesses: some ten times what
// the hardest proper puzzles need.
const quickGuesses = 4096

// QuickTime is about the most that [Question.Ask] spends on one grid.
const QuickTime = 10 * time.Millisecond

// A Question asks for the first solution of a classic 9x9 grid, or for their
// number up to a limit (0 for all).
type Question struct {
	Count bool
	Limit int
}

var kernels = sync.Pool{New: func() any { return &kernel.Batch{MaxGuesses: quickGuesses} }}

// Ask sets a result for each grid, with its solution checked, and allocates
// nothing. A result that says GaveUp needs a search of its own.
func (q Question) Ask(ctx context.Context, grids []kernel.Grid, results []kernel.Result, stats *engine.Stats) error {
	stats.Credit(Name)
	searching := stats.Start(engine.Search)
	err := q.search(ctx, grids, results)
	searching.Stop()
	if err != nil {
		return err
	}
	defer stats.Start(engine.Check).Stop()
	return checkAll(grids, results)
}

func (q Question) search(ctx context.Context, grids []kernel.Grid, results []kernel.Result) error {
	b := kernels.Get().(*kernel.Batch)
	defer kernels.Put(b)
	if q.Count {
		return b.Count(ctx, grids, q.Limit, results)
	}
	return b.Solve(ctx, grids, results)
}

func checkAll(grids []kernel.Grid, results []kernel.Result) error {
	for i := range grids {
		if r := &results[i]; r.Count > 0 && !kernel.Check(&grids[i], &r.Solution) {
			return errors.New("the 9x9 kernel's answer is wrong")
		}
	}
	return nil
}
