// Package optimize finds the best solution of a model that has an objective.
//
// A few small searches share the best solution and the bounds on its cost (task.go). They
// take turns, and those that gain get more (schedule.go). This file lists them.
package optimize

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/optimize/part"
	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/model"
)

// An Improvement is a solution that is better than those before it.
type Improvement struct {
	Values    model.Assignment
	Objective int
	// Bound is an objective that no solution can beat. It equals Objective if Optimal is set.
	Bound   int
	Optimal bool
	// Repeat is set when the last solution comes once more, with a better bound.
	Repeat bool
}

// Improvements yields better and better solutions of a model that has an objective, each
// checked against the rules. It yields nothing if there is no solution. An error, such
// as that of the context, ends the sequence. With one worker, every run yields the same.
func Improvements(ctx context.Context, e engine.Incremental, q engine.Query) iter.Seq2[Improvement, error] {
	return usual.improvements(ctx, e, q)
}

// A pace says how much work the searches do before they change places. Tests lower it, to
// reach with small models what only hard ones would.
type pace struct {
	// turn is the least work of a turn, and round the least of a neighbourhood.
	turn, round int64
	// headStart is how much the descent and the cores do alone. An easy model needs no more.
	headStart int64
}

var usual = pace{turn: 300_000, round: 60_000, headStart: 900_000}

func (p pace) improvements(ctx context.Context, e engine.Incremental, q engine.Query) iter.Seq2[Improvement, error] {
	return func(yield func(Improvement, error) bool) {
		t, err := newTask(ctx, e, q)
		if err == nil {
			t.report = func(i Improvement) bool { return yield(i, nil) }
			err = p.optimize(ctx, t)
		}
		switch {
		case errors.Is(err, errFinished) && t.best != nil:
			yield(t.improvement(true), nil)
		case !errors.Is(err, errFinished) && !errors.Is(err, errUnwanted):
			yield(Improvement{}, err)
		}
	}
}

// The relaxation needs a second formula. That of a larger model is not worth its memory.
const maxRelaxedRules, maxRelaxedClauses = 100_000, 1_500_000

func (p pace) optimize(ctx context.Context, t *task) error {
	// Half of the workers go to the portfolio inside the descent's solver, and the rest to other searches.
	workers := max(t.query.Workers, 1)
	exact := &prover{workers: max(workers/2, 1)}
	defer exact.close(t)
	first := &turn{task: t, ctx: ctx}
	if err := exact.catchUp(first); err != nil {
		return err
	}
	if !exact.session.TakesBudgets() { // then there are no turns
		first.allowed = unlimited
		return exact.descend(first)
	}
	relaxed := &prover{relaxes: true}
	defer relaxed.close(t)
	helpers := p.helpers(t, workers)
	if len(t.presolved.Rules()) <= maxRelaxedRules && exact.stats.Clauses <= maxRelaxedClauses {
		helpers = slices.Insert(helpers, 0, relaxed.relaxedSearch())
	}
	for _, s := range helpers {
		s.isHelper = true
	}
	// Each search starts by reading the whole model, so a large one makes them all wait longer.
	s := newSchedule(t, p.turn+min(p.turn, first.spent)+first.spent/8, append(exact.searches(), helpers...))
	if err := s.run(ctx, p.headStart+first.spent); err != nil {
		return err
	}
	return s.runOn(ctx, workers-exact.workers+1)
}

// helpers returns the searches that find good solutions, and prove nothing. More cores get more
// copies of the neighbourhoods, each with its own random numbers.
func (p pace) helpers(t *task, workers int) (list []*search) {
	structure := sync.OnceValue(func() *shape.Shape { return shape.Of(t.withGoal, t.presolved.Domains(), t.goal.Var) })
	index := sync.OnceValue(func() *part.Index { return part.NewIndex(structure(), t.goal.rules()) })
	const mostCopies = 8
	for seed := range uint64(min((workers+1)/2, mostCopies)) {
		for _, relaxes := range []bool{false, true} {
			n := &neighbourhoods{index: index, round: p.round, seed: seed, relaxes: relaxes}
			if relaxes { // it can solve far larger parts, once it has had the time for their programs
				n.round *= 8
			}
			list = append(list, &search{take: n.take, share: 0.25, needsSolution: true})
		}
	}
	return append(list, newLocalSearch(structure))
}
