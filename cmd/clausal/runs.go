package main

import (
	"context"

	"github.com/clausal-sat/clausal/internal/batch/runs"
	"github.com/clausal-sat/clausal/internal/read"
)

// answerRun is the work on a job that holds a run.
func (a *app) answerRun(ctx context.Context, b puzzleBatch, j *job, total *totals) {
	puzzles := j.Len()
	b.out.runs.Answer(ctx, j.Task, runs.Job{
		Run: j.Run, First: j.number, Stats: j.stats,
		Wrote: func(no bool) {
			b.out.keep = true
			if no {
				a.raise(statusNo)
			}
		},
		Slow: func(item read.Item, number int) {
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
