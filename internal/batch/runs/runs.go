// Package runs is the fast path of a batch: it takes runs of classic 9x9 lines from
// the reader to the kernel, and on to the output, with no allocation for a puzzle.
package runs

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/classic"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/write"
)

// A Runner answers runs of classic 9x9 puzzles with the kernel.
type Runner struct {
	question classic.Question
	// appendAnswer appends the answer to the puzzle with that number.
	appendAnswer func(text []byte, number int, r *kernel.Result) []byte
	out          io.Writer
	choice       choose.Choice
}

// As makes the Runner keep to what the choice leaves to gini, and returns it.
func (c *Runner) As(choice choose.Choice) *Runner {
	c.choice = choice
	return c
}

// Solving returns a Runner that writes each puzzle's first solution.
func Solving(s *write.Stencil) *Runner {
	return &Runner{out: s, appendAnswer: func(text []byte, number int, r *kernel.Result) []byte {
		if r.Count == 0 {
			return s.Append(text, number, nil)
		}
		return s.Append(text, number, &r.Solution)
	}}
}

// Counting returns a Runner that counts solutions up to limit, or all if
// that is 0, and writes what appendCount makes of each count.
func Counting(limit int, appendCount func(text []byte, number, count int) []byte, out io.Writer) *Runner {
	return &Runner{
		question: classic.Question{Count: true, Limit: limit},
		out:      out,
		appendAnswer: func(text []byte, number int, r *kernel.Result) []byte {
			return appendCount(text, number, r.Count)
		},
	}
}

// A Job is one run, and what its caller does about it.
type Job struct {
	*reading.Run
	// First is the number of the run's first puzzle.
	First int
	Stats *engine.Stats
	// Wrote is called in order, after answers are written, with whether any of
	// them is "no": a grid to solve has no solution.
	Wrote func(no bool)
	// Slow must answer, through the same task, a puzzle that needs a long search.
	Slow func(item read.Item, number int)
}

// A workspace is the memory for one run.
type workspace struct {
	results []kernel.Result
	text    []byte
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Answer writes the answers to a run in the task's turn, and releases the run.
// An error stops the whole batch.
func (c *Runner) Answer(ctx context.Context, t *batch.Task, j Job) {
	defer j.Release()
	w := workspaces.Get().(*workspace)
	w.results, w.text = slices.Grow(w.results[:0], len(j.Grids))[:len(j.Grids)], w.text[:0]
	next := 0
	for ; next < len(j.Grids) && c.choice.KernelWaits() && ctx.Err() == nil; next++ {
		j.Slow(j.Item(next), j.First+next)
	}
	err := c.ask(ctx, j.Grids[next:], w.results[next:], j.Stats)
	for ; err == nil && next < len(j.Grids) && ctx.Err() == nil; next++ {
		if next = c.writeQuick(t, j, w, next); next < len(j.Grids) {
			j.Slow(j.Item(next), j.First+next)
		}
	}
	t.InOrder(func() error {
		workspaces.Put(w) // only now has its text been written
		return err
	})
}

// ask sets a result for each grid. Where the solution is another engine's to pick, that
// engine is asked here and not through Job.Slow, which would wait for the run's turn.
func (c *Runner) ask(ctx context.Context, grids []kernel.Grid, results []kernel.Result, stats *engine.Stats) error {
	picker := c.choice.Picker()
	switch {
	case len(grids) == 0:
		return nil
	case picker == nil || c.question.Count:
		return c.question.Ask(ctx, grids, results, stats)
	}
	err := classic.Forced.Ask(ctx, grids, results, stats)
	for i := 0; i < len(results) && err == nil; i++ {
		if r := &results[i]; !r.GaveUp && !classic.IsForced(r) {
			r.GaveUp = !pick(ctx, picker, &grids[i], &r.Solution, stats)
		}
	}
	return err
}

// pick reports false on any failure, which Job.Slow then meets again and reports.
func pick(ctx context.Context, picker engine.Engine, grid, solution *kernel.Grid, stats *engine.Stats) bool {
	m, err := reading.Classic(grid).Model()
	if err != nil {
		return false
	}
	values, _ := engine.Solve(ctx, picker, engine.Query{Model: m, Stats: stats})
	for at, value := range values {
		solution[at] = byte(value)
	}
	return values != nil
}

// writeQuick writes the answers from puzzle i up to one that was given up on,
// and returns the index at which it stopped.
func (c *Runner) writeQuick(t *batch.Task, j Job, w *workspace, i int) int {
	start, unsatisfiable := len(w.text), false
	for ; i < len(w.results) && !w.results[i].GaveUp; i++ {
		w.text = c.appendAnswer(w.text, j.First+i, &w.results[i])
		unsatisfiable = unsatisfiable || w.results[i].Count == 0
		if i == 0 { // growing step by step would touch several times the memory
			w.text = slices.Grow(w.text, len(w.results)*(len(w.text)+8))
		}
	}
	if text := w.text[start:]; len(text) > 0 {
		t.InOrder(func() error {
			_, err := c.out.Write(text)
			j.Wrote(unsatisfiable && !c.question.Count)
			return err
		})
	}
	return i
}
