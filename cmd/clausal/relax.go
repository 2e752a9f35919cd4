package main

import (
	"context"
	"fmt"

	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/internal/write"
)

// relax finds how few instances of a model's rules must be broken, and then solves the model
// with leave to break so many. Its own objective comes second, whatever the costs are.
func (a *app) relax(ctx context.Context, s *solving, j *job) error {
	problem, ok := kind.Can[modelfile.Relaxable](j.Puzzle)
	if !ok {
		return j.At.Errorf("--relax is for a model; check names the clues of a puzzle that clash")
	}
	q, err := j.query(0)
	if err != nil {
		return err
	}
	relaxed := problem.Relaxed()
	q.Model, _ = relaxed.Model() // a model of the language is well formed
	result := write.Result{Number: j.number, Puzzle: j.Puzzle, Status: write.Solved}
	fewest, err := answer.Best(ctx, s.choice, q, func(better optimize.Improvement) {
		if !better.Repeat {
			result.Solution, _ = relaxed.Solution(better.Values) // it takes any values
			s.bests.hold(result)
			a.hasBest.Store(true)
			a.say(fmt.Sprintf("%v: found a solution that breaks %s of rules", j.At, english.Count(better.Objective, "instance")))
		}
	})
	if fewest.Values == nil {
		return err
	}
	if fewest.Objective > 0 {
		j.InOrder(func() error { a.raise(statusNo); return nil })
	}
	if err == nil {
		j.Puzzle = problem.RelaxedBy(fewest.Objective)
		j.model = nil
		if err = a.solveAsStated(ctx, s, j); err == nil {
			j.InOrder(func() error { s.bests.written(j.number); return nil })
		}
	}
	if err != nil { // the best so far stands in, unless a better one has been written
		result.Solution, _ = relaxed.Solution(fewest.Values)
		a.writeUnlessWritten(s, j, result)
	}
	return err
}

func (a *app) writeUnlessWritten(s *solving, j *job, result write.Result) {
	j.InOrder(func() error {
		err := s.bests.unlessWritten(s.out.results.Write)(result)
		s.bests.written(j.number)
		s.out.keep = s.out.keep || err == nil
		return err
	})
}

// failureNote goes with a puzzle that has no solution. For a model it says where to turn.
func failureNote(j *job) string {
	if _, ok := kind.Can[modelfile.Relaxable](j.Puzzle); ok {
		return "no solution; check names the rules that clash, and solve --relax breaks as few as it can"
	}
	return write.FailureNote(j.Puzzle)
}
