package explain

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// Guide yields the steps from a position in progress to the solution. Each of
// the position's entries is a value written in a cell, or its pencil marks. A puzzle
// with several solutions gets the steps that are forced, and then ErrSeveral.
//
// A position with wrong entries gets a Mistake step and no other, and a puzzle
// with no solution a Clash step, or ErrNoSolution if o asks for the verdict only.
// Those two steps alone use what the engine has found.
func Guide(ctx context.Context, p puzzles.Puzzle, position []model.In, o check.Options) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		m, err := p.Model()
		if err != nil {
			yield(Step{}, err)
			return
		}
		switch j, err := judge(ctx, m, position, o); {
		case errors.Is(err, ErrNoSolution) && !o.VerdictOnly:
			yield(clashStep(ctx, p, o))
		case err != nil:
			yield(Step{}, err)
		case j.mistake != nil:
			yield(*j.mistake, nil)
		case j.several:
			if err := forcedSteps(ctx, m.Assuming(position...), j.solutions, o, yield); err != nil {
				yield(Step{}, err)
			}
		default:
			Steps(ctx, m.Assuming(position...))(yield)
		}
	}
}

// lastPattern is the difficulty of the last technique that stays quick on a large
// and nearly empty board.
const lastPattern difficulty = 58

// forcedSteps yields the steps that hold in all solutions, of which one or two are
// given. It turns to the slow techniques only while an engine says that a value is
// still forced, because it would take them long to find that none is. It returns
// ErrSeveral, unless it fails or is stopped.
func forcedSteps(ctx context.Context, m *model.Model, solutions []model.Assignment, o check.Options, yield func(Step, error) bool) error {
	s, err := newSolver(ctx, m, true)
	if err != nil {
		return err
	}
	forced := sync.OnceValues(func() ([]model.Var, error) { return check.Common(ctx, m, solutions, o) })
	for !s.solved() {
		step, err := s.step(lastPattern)
		if errors.Is(err, ErrTooHard) {
			var cells []model.Var
			if cells, err = forced(); err != nil {
				return err
			}
			if !slices.ContainsFunc(cells, func(v model.Var) bool { return !s.placed[v] }) {
				break
			}
			step, err = s.step(highest)
		}
		if err != nil {
			return err
		}
		if !yield(step, nil) {
			return nil
		}
	}
	return ErrSeveral
}
