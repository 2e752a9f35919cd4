package main

import (
	"context"
	"time"

	"github.com/clausal-sat/clausal/internal/classic"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/format"
)

// engineFor swaps the native engine for the kernel if the puzzle is classic 9x9.
func (f *engineFlags) engineFor(j *job, chosen engine.Engine) engine.Engine {
	if f.name == nativeEngine {
		if e, ok := classic.Engine(j.Puzzle); ok {
			return e
		}
	}
	return chosen
}

// takesRuns reports whether 81-character lines may go to the kernel many at a
// time. They then have no clock each, so a very short timeout rules it out.
func (f *batchFlags) takesRuns(e engineFlags) bool {
	return e.name == nativeEngine && (f.timeout == 0 || time.Duration(f.timeout) >= classic.QuickTime)
}

// solveInRuns sets the output up for runs, if the flags allow.
func (f *solveFlags) solveInRuns(out *output) {
	if !f.takesRuns(f.engine) || f.wanted() != 1 {
		return
	}
	if stencil, ok := format.NewStencil(out.results); ok {
		out.classic = classic.Solving(stencil)
	}
}

// countInRuns sets the output up for runs, if the flags allow.
func (f *countFlags) countInRuns(out *output) {
	if f.takesRuns(f.engine) {
		out.classic = classic.Counting(int(f.most), f.appendCount, out)
	}
}

// answerRun is the work on a job that holds a run.
func (a *app) answerRun(ctx context.Context, b puzzleBatch, j *job, total *totals) {
	puzzles := j.Len()
	b.out.classic.Answer(ctx, j.Task, classic.Job{
		Run: j.Run, First: j.number, Stats: j.stats,
		Wrote: func(no bool) {
			b.out.keep = true
			if no {
				a.raise(statusNo)
			}
		},
		Slow: func(item format.Item, number int) {
			slow := &job{Task: j.Task, Item: item, number: number, stats: j.stats}
			err := b.attempt(ctx, slow)
			j.InOrder(func() error { return a.settle(b, slow, err) })
		},
	})
	j.InOrder(func() error {
		total.add(j.stats)
		total.puzzles += puzzles - 1
		a.progress.advance(total.puzzles)
		return nil
	})
}
