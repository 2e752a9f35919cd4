package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/render"
)

// optimise writes the best solution of a puzzle that has an objective, and then as many of
// the next best as are wanted. At a timeout the first is the best so far, and the error stands.
func (a *app) optimise(ctx context.Context, s *solving, j *job, q engine.Query) error {
	result := write.Result{Number: j.number, Puzzle: j.Puzzle, Status: write.Unsatisfiable}
	var rejected error
	saidGap := 0.0
	best, err := answer.Best(ctx, s.choice, q, func(better optimize.Improvement) {
		result.Status, result.Objective, result.Bound = write.Solved, &better.Objective, better.Bound
		if !better.Repeat {
			result.Solution, rejected = j.Puzzle.Solution(better.Values)
		}
		if rejected != nil {
			return
		}
		s.bests.hold(result)
		a.hasBest.Store(true)
		const newsworthy = 0.8 // a bound alone gets a line if it leaves no more of the gap than this
		if gap := math.Abs(float64(better.Objective) - float64(better.Bound)); !better.Repeat || gap <= newsworthy*saidGap {
			saidGap = gap
			a.say(fmt.Sprintf("%v: found objective = %d, %s", j.At, better.Objective, write.Gap(better.Objective, better.Bound)))
		}
	})
	if rejected != nil || err != nil && best.Values == nil {
		return cmp.Or(rejected, err)
	}
	result.Bound, result.Optimal, result.Certified = best.Bound, best.Optimal, err == nil && s.choice.Certifies()
	a.writeResult(s.out, j, result)
	j.InOrder(func() error {
		s.out.keep = s.out.keep || j.refusal == nil
		s.bests.written(j.number)
		return nil
	})
	if best.Values == nil {
		return a.remark(ctx, j, false, failureNote(j))
	}
	if err != nil || s.flags.wanted() == 1 {
		return err
	}
	q.Limit = max(s.flags.wanted()-1, 0)
	for next, err := range answer.RunnersUp(ctx, s.choice, q, best) {
		if err == nil {
			result.Solution, err = j.Puzzle.Solution(next.Values)
		}
		result.Objective, result.Optimal, result.Outdone = &next.Objective, next.Optimal, !next.Optimal
		if err != nil || !a.writeResult(s.out, j, result) {
			return err
		}
	}
	return nil
}

// bests holds the best solution so far of each puzzle that is being optimised, because
// Ctrl-C ends a batch without asking its jobs.
type bests struct {
	mu   sync.Mutex
	held map[int]write.Result
	// last is the number of the latest puzzle whose best has been written.
	last int
}

func (b *bests) hold(r write.Result) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held == nil {
		b.held = map[int]write.Result{}
	}
	b.held[r.Number] = r
}

func (b *bests) written(number int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.held, number)
	b.last = number
}

// unlessWritten returns a placeholder that passes over a puzzle whose best stands in its place.
func (b *bests) unlessWritten(placeholder func(write.Result) error) func(write.Result) error {
	return func(r write.Result) error {
		b.mu.Lock()
		defer b.mu.Unlock()
		if r.Number == b.last {
			return nil
		}
		return placeholder(r)
	}
}

// writeHeld prints what an interrupted batch has left. That goes to standard output, since
// an interrupted command leaves the file of -o as it was.
func (a *app) writeHeld(ctx context.Context, f outputFlags, b *bests) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.held) == 0 {
		return nil
	}
	if f.format == write.Workbook || f.format == render.PDF || f.format == render.SVG && f.path != "" {
		f.format = write.Grid // which a person can read there
	}
	f.path = ""
	return a.withResults(context.WithoutCancel(ctx), f, func(out *output) error {
		for _, number := range slices.Sorted(maps.Keys(b.held)) {
			if err := out.results.Write(b.held[number]); err != nil {
				return err
			}
		}
		return nil
	})
}
