package choose

import (
	"context"
	"sync"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/classic"
	"github.com/clausal-sat/clausal/puzzles"
)

// A job is one command's work when the user has named no engine. Its classic 9x9 grids
// share one head start, since each takes gini a millisecond and there may be millions. So
// do its short counts of any puzzle, since every engine finds the same count.
type job struct {
	gini  engine.Engine
	begin sync.Once
	end   time.Time
}

// headStart returns what is left of it. The first call starts the clock.
func (j *job) headStart() time.Duration {
	j.begin.Do(func() { j.end = time.Now().Add(giniHeadStart) })
	return time.Until(j.end)
}

// For returns the engine for the puzzle's own model, with no clue removed and
// nothing assumed. That may be the kernel, if the puzzle is a classic 9x9 grid.
func (c Choice) For(p puzzles.Puzzle) engine.Engine {
	if !c.IsNative() && c.job == nil {
		return c.Engine
	}
	kernel, ok := classic.Engine(p)
	switch {
	case !ok && c.job != nil && c.job.headStart() <= 0 && !c.Certifies():
		return listsAndCounts{c.Engine, shortCounts{c.Engine}}
	case !ok:
		return c.Engine
	case c.IsNative():
		return c.certified(kernel)
	}
	if left := c.job.headStart(); left > 0 {
		return c.certified(listsAndCounts{c.job.gini, engine.Race{First: c.job.gini, Rival: kernel, HeadStart: left}})
	}
	return c.certified(listsAndCounts{kernel.IfForced(c.job.gini), kernel})
}

// listsAndCounts lists with one engine and counts with another. Every engine finds the
// same count, but not the same solution first.
type listsAndCounts struct {
	engine.Engine
	counter engine.Counter
}

func (e listsAndCounts) Count(ctx context.Context, q engine.Query) (int, error) {
	return e.counter.Count(ctx, q)
}

// shortCounts lets the native search begin on a count with a low limit, which is mostly
// a test of uniqueness. It settles most of those before a formula could be encoded.
type shortCounts struct{ otherwise engine.Engine }

const (
	maxShortCount  = 100
	countHeadStart = 50 * time.Millisecond
)

func (e shortCounts) Count(ctx context.Context, q engine.Query) (int, error) {
	if q.Limit == 0 || q.Limit > maxShortCount {
		return engine.Count(ctx, e.otherwise, q)
	}
	return searchFirst{countHeadStart}.Count(ctx, q)
}

// AllowsRuns reports whether classic 9x9 grids may go to the kernel many at a time,
// under a timeout for each (0 for none). The kernel does not read the clock between
// the puzzles of a run, so a timeout shorter than one puzzle may take rules it out.
func (c Choice) AllowsRuns(timeout time.Duration) bool {
	return (c.IsNative() || c.job != nil) && !c.Certifies() && (timeout == 0 || timeout >= classic.QuickTime)
}

// KernelWaits reports whether the grids of a run must still go to For one by one.
func (c Choice) KernelWaits() bool { return c.job != nil && c.job.headStart() > 0 }

// Picker returns who picks the solution of a grid that has several, or nil if the
// kernel may.
func (c Choice) Picker() engine.Engine {
	if c.job == nil {
		return nil
	}
	return c.job.gini
}
