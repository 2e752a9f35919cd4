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
	// from is the number of the first puzzle that is the kernel's.
	from int
}

// From leaves the puzzles before that number to Job.Slow, and returns the Runner.
func (c *Runner) From(number int) *Runner {
	c.from = number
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
	// Slow must answer, through the same task, a puzzle that is not the kernel's, or that
	// needs a long search.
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
	for ; next < len(j.Grids) && j.First+next < c.from && ctx.Err() == nil; next++ {
		j.Slow(j.Item(next), j.First+next)
	}
	var err error
	if next < len(j.Grids) {
		err = c.question.Ask(ctx, j.Grids[next:], w.results[next:], j.Stats)
	}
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
