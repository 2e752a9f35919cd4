// Package explain solves a puzzle as a person would, and says how hard that is.
//
// It climbs a ladder of techniques, easiest first, and starts again from the
// bottom after every step. No technique knows the solution or assumes that
// there is only one, so each step follows from the rules alone.
package explain

import (
	"context"
	"errors"
	"iter"

	"github.com/clausal-sat/clausal/model"
)

// The reasons why an explanation or a rating ends early.
var (
	ErrNoSolution = errors.New("the puzzle has no solution")
	ErrSeveral    = errors.New("the puzzle has several solutions")
	ErrTooHard    = errors.New("the puzzle is harder than the ceiling")
)

// Steps yields the steps that solve m, easiest first. To start from a position
// in progress, pass m.Assuming its entries. An improper puzzle ends with
// ErrNoSolution or ErrSeveral, but an engine finds that out much sooner.
func Steps(ctx context.Context, m *model.Model) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		s, err := newSolver(ctx, m, true)
		for err == nil && !s.solved() {
			var step Step
			if step, err = s.step(highest); err == nil && !yield(step, nil) {
				return
			}
		}
		if err == nil {
			err = s.confirm()
		}
		if err != nil {
			yield(Step{}, err)
		}
	}
}

// step applies the shortest of the easiest deductions up to the ceiling, and describes it.
func (s *solver) step(ceiling difficulty) (Step, error) {
	found, err := s.easiest(0, ceiling)
	if err != nil {
		return Step{}, err
	}
	s.hardest = max(s.hardest, found.difficulty)
	d := found.shortest()
	step := s.stepOf(found.rung, d)
	if err := s.ctx.Err(); err != nil {
		return Step{}, err
	}
	return step, s.apply(d)
}

// stepOf describes a deduction that has not been applied yet.
func (s *solver) stepOf(technique *rung, d deduction) Step {
	step := Step{Technique: technique.name, Rating: d.difficulty.rating(), Place: s.listed(d.place), Eliminate: s.listed(d.remove)}
	d.describe(&step)
	step.Text = capitalised(step.Text)
	return step
}
