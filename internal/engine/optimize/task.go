package optimize

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/clausal-sat/clausal/internal/compile/presolve"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// The ways in which an optimisation ends well.
var (
	errFinished = errors.New("there is no better solution")
	errUnwanted = errors.New("no more solutions are wanted")
)

// A task is to minimise a cost: the objective of a model, or its negation if that is to be
// maximised. It is all that the searches share.
type task struct {
	engine engine.Incremental
	query  engine.Query
	// withGoal is the query's model with a goal, and presolved is that made simpler.
	withGoal, presolved *model.Model
	// definitions restore the helpers that presolve has left loose.
	definitions presolve.Definitions
	// The cost is sign times the variable goal.
	goal goal
	sign int
	// first is the standing before any search.
	first standing

	mu sync.Mutex // guards the rest, and query.Stats
	standing
	// report hears of each change of the standing, and says whether to go on.
	report func(Improvement) bool
}

// A standing is how far the searches have come.
type standing struct {
	// best is nil, or a solution of the model withGoal that costs high+1. It is never changed.
	best model.Assignment
	// Only solutions with a cost from low to high are still looked for.
	low, high int
	// support is nil, or has for each variable the values that the relaxation's optimum mixes.
	support []model.Domain
}

func newTask(ctx context.Context, e engine.Incremental, q engine.Query) (t *task, err error) {
	if q.Model.Objective().Expr == nil {
		return nil, errors.New("the model has no objective")
	}
	t = &task{engine: e, query: q, report: func(Improvement) bool { return true }}
	t.withGoal, t.goal = withGoal(q.Model)
	t.definitions = presolve.DefinitionsOf(t.withGoal)
	q.Model = t.withGoal
	if t.presolved, err = e.Presolve(ctx, q); err != nil {
		return nil, err
	}
	costs := t.presolved.Domains()[t.goal.Var]
	if t.sign, t.low, t.high = 1, costs.Min(), costs.Max(); q.Model.Objective().Maximize {
		t.sign, t.low, t.high = -1, -t.high, -t.low
	}
	t.first = t.standing
	return t, nil
}

// hasPackedClauses reports whether one rule of the model is a whole formula, as from a MaxSAT file.
// A search that changes a few variables would have to read all of it at each step, and a second
// formula for the relaxation is not worth its memory.
func (t *task) hasPackedClauses() bool {
	return slices.ContainsFunc(t.withGoal.Rules(), func(r model.Rule) bool { _, is := r.Constraint.(model.Clauses); return is })
}

func (t *task) now() standing {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.standing
}

func (t *task) costOf(values model.Assignment) int { return t.sign * values[t.goal.Var] }

// costs returns the values of the goal at which the cost is from low to high.
func (t *task) costs(low, high int) model.Domain {
	if t.sign < 0 {
		low, high = -high, -low
	}
	return model.Between(low, high)
}

func (t *task) improvement(repeat bool) Improvement {
	return Improvement{
		Values:    slices.Clone(t.best[:t.query.Model.NumVars()]),
		Objective: t.best[t.goal.Var],
		Bound:     t.sign * t.low,
		Optimal:   repeat && t.low > t.high,
		Repeat:    repeat,
	}
}

// Work is counted in propagations of the SAT solver, which measure time alike on every
// machine. About ten million take a second. Other steps are priced in the same unit.
const unlimited = math.MaxInt64 / 2

// A turn is one search's go at a task.
type turn struct {
	*task
	ctx            context.Context
	allowed, spent int64
	gains
}

// gains are the shares of the gap that better solutions and better bounds have closed.
type gains struct{ fromAbove, fromBelow float64 }

func (t *turn) left() int64 { return t.allowed - t.spent }

// offer checks a solution, and makes it the best unless another search has been quicker.
func (t *turn) offer(values model.Assignment) error {
	t.definitions.Restore(values)
	t.goal.settle(values)
	t.spent += int64(len(t.withGoal.Rules())/2 + len(values))
	t.mu.Lock()
	defer t.mu.Unlock()
	m, cost := t.query.Model, t.costOf(values)
	if t.best != nil && cost > t.high {
		return nil
	}
	if err := t.query.Check(values[:m.NumVars()]); err != nil {
		return err
	}
	if objective, ok := m.Objective().Expr.Value(values); !ok || t.sign*objective != cost || cost < t.low {
		return errWrongObjective
	}
	if t.best != nil {
		t.fromAbove += float64(t.high+1-cost) / float64(t.high+1-t.low)
	}
	t.best, t.high = values, cost-1
	if !t.report(t.improvement(false)) {
		return errUnwanted
	}
	return t.verdict()
}

var errWrongObjective = errors.New("the solver's answer is wrong: it does not have the objective that was asked for")

// raise records that no solution which is still looked for costs less than low.
func (t *turn) raise(low int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if low = min(low, t.high+1); low > t.low {
		t.fromBelow += float64(low-t.low) / float64(t.high+1-t.low)
		if t.low = low; t.best != nil && t.low <= t.high && !t.report(t.improvement(true)) {
			return errUnwanted
		}
	}
	return t.verdict()
}

func (t *task) verdict() error {
	if t.low > t.high {
		return errFinished
	}
	return nil
}

func (t *task) suggest(support []model.Domain) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.support = support
}

// count adds a search's own statistics to the query's.
func (t *task) count(stats engine.Stats) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.query.Stats.Add(stats)
}
