// Package optimize finds the best solution of a model that has an objective.
package optimize

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/presolve"
	"github.com/clausal-sat/clausal/internal/engine"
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
// as that of the context, ends the sequence.
//
// It asks one session from both sides in turn: for a solution that beats the best, and
// for cores that raise the lower bound (cores.go). Some problems yield only to the one,
// and some only to the other.
func Improvements(ctx context.Context, e engine.Incremental, q engine.Query) iter.Seq2[Improvement, error] {
	return usual.improvements(ctx, e, q)
}

// thresholds say when the search changes its ways. Tests lower them, to reach with small
// models what only large ones would.
type thresholds struct {
	// firstTurn is how many conflicts each side has in the first round. Each round has
	// half as many more.
	firstTurn int64
	// A model with fewer than minValuesForWindows values is cheap as it is.
	minValuesForWindows int
	// windowBudget is how many conflicts a window gets to show that it has a solution.
	windowBudget int64
}

var usual = thresholds{firstTurn: 1000, minValuesForWindows: 3000, windowBudget: 2000}

func (t thresholds) improvements(ctx context.Context, e engine.Incremental, q engine.Query) iter.Seq2[Improvement, error] {
	return func(yield func(Improvement, error) bool) {
		o := &optimizer{thresholds: t, ctx: ctx, engine: e, query: q, yield: yield}
		err := o.run()
		o.close()
		switch {
		case errors.Is(err, errFinished) && o.best.Values != nil:
			o.best.Bound, o.best.Optimal, o.best.Repeat = o.best.Objective, true, true
			yield(o.best, nil)
		case !errors.Is(err, errFinished) && !errors.Is(err, errUnwanted):
			yield(Improvement{}, err)
		}
	}
}

// The ways in which an optimisation ends well.
var (
	errFinished = errors.New("there is no better solution")
	errUnwanted = errors.New("no more solutions are wanted")
)

// An optimizer minimises a cost: the objective, or its negation if that is to be maximised.
type optimizer struct {
	thresholds
	ctx    context.Context
	engine engine.Incremental
	query  engine.Query
	yield  func(Improvement, error) bool
	// whole is the presolved model, with its goal.
	whole *model.Model
	// definitions restore the helpers that presolve has left loose.
	definitions presolve.Definitions

	window
	cores *coreSearch // nil until the session has had a turn of cores

	// The cost is sign times the variable goal.
	goal goal
	sign int
	// Only solutions with a cost from low to high are still looked for.
	low, high int
	// floor is what low was at the start.
	floor int
	best  Improvement
	// work counts propagations, which measure time alike on every machine.
	work int64
	// stride is how far below high the next question aims.
	stride int
}

func (o *optimizer) start() (err error) {
	if o.query.Model.Objective().Expr == nil {
		return errors.New("the model has no objective")
	}
	o.whole, o.goal = withGoal(o.query.Model)
	o.definitions = presolve.DefinitionsOf(o.whole)
	if o.whole, err = o.engine.Presolve(o.ctx, o.about(o.whole)); err != nil {
		return err
	}
	costs := o.whole.Domains()[o.goal.Var]
	if o.sign, o.low, o.high = 1, costs.Min(), costs.Max(); o.whole.Objective().Maximize {
		o.sign, o.low, o.high = -1, -o.high, -o.low
	}
	o.stride, o.floor = o.high-o.low, o.low
	return o.firstSolution()
}

// about returns the query, for another model.
func (o *optimizer) about(m *model.Model) engine.Query {
	q := o.query
	q.Model = m
	return q
}

func (o *optimizer) run() error {
	err := o.start()
	for turn := o.firstTurn; err == nil; turn += (turn + 1) / 2 {
		if !o.session.TakesBudgets() { // without budgets there are no turns
			return o.descend(0)
		}
		before := o.work
		if err = o.descend(turn); err == nil && o.cores == nil {
			o.cores = newCoreSearch(o)
		}
		if err == nil {
			err = o.cores.takeTurn(turn, o.work-before)
		}
	}
	return err
}

// descend asks for better solutions until it has met that many conflicts, or with 0 to the
// end. It halves the gap while answers come easily, and takes shorter strides when not.
func (o *optimizer) descend(conflicts int64) error {
	for left := conflicts; conflicts == 0 || left > 0; {
		if err := o.reopen(); err != nil {
			return err
		}
		o.session.Prefer(o.best.Values) // near the best solution, but with no cost (Nadel, 2019)
		o.stride = min(o.stride, (o.high-o.low+1)/2)
		target, budget, before := o.high-o.stride, left, o.conflicts
		var assumptions []cnf.Lit
		if o.stride > 0 {
			within, err := o.costAtMost(target)
			if err != nil {
				return err
			}
			assumptions, budget = []cnf.Lit{within}, conflicts/4
		}
		result, err := o.solve(budget, assumptions...)
		switch left -= o.conflicts - before; {
		case err != nil:
		case result.Verdict == cnf.Satisfiable:
			o.stride = 2*o.stride + 1
		case result.Verdict == cnf.Unsatisfiable:
			err = o.raise(target + 1)
		default:
			o.stride /= 4
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// workPerQuestion stands for what a question costs before its first propagation.
const workPerQuestion = 100

// solve asks one question, and takes any solution as the best. The verdict is Unknown if a
// budget other than 0 runs out.
func (o *optimizer) solve(budget int64, assumptions ...cnf.Lit) (engine.Outcome, error) {
	outcome, err := o.session.Solve(o.ctx, budget, assumptions...)
	o.conflicts += outcome.Conflicts
	o.work += outcome.Propagations + int64(len(assumptions)) + workPerQuestion
	switch {
	case err != nil:
		return outcome, err
	case outcome.Verdict == cnf.Satisfiable:
		return outcome, o.improve(outcome.Values)
	case outcome.Verdict == cnf.Unsatisfiable && len(assumptions) == 0:
		return outcome, errFinished
	}
	return outcome, nil
}

// improve reports a solution, and rules out all that are no better.
func (o *optimizer) improve(values model.Assignment) error {
	o.definitions.Restore(values)
	o.goal.settle(values)
	m, cost := o.query.Model, o.sign*values[o.goal.Var]
	values = slices.Clip(values[:m.NumVars()])
	if err := o.query.Check(values); err != nil {
		return err
	}
	objective, ok := m.Objective().Expr.Value(values)
	if !ok || o.sign*objective != cost || cost > o.high {
		return errors.New("the solver's answer is wrong: it does not have the objective that was asked for")
	}
	if o.best = (Improvement{Values: values, Objective: objective}); !o.report(false) {
		return errUnwanted
	}
	o.high = cost - 1
	return o.bound(o.high, 1)
}

// raise records that no solution which is still looked for costs less than low.
func (o *optimizer) raise(low int) error {
	if low <= o.low {
		return nil
	}
	if o.low = low; o.low <= o.high && !o.report(true) {
		return errUnwanted
	}
	return o.bound(low-1, -1)
}

func (o *optimizer) report(repeat bool) bool {
	return o.yield(Improvement{Values: slices.Clone(o.best.Values), Objective: o.best.Objective, Bound: o.sign * o.low, Repeat: repeat}, nil)
}

// bound adds the clause that the cost is at most the limit, or with the sign -1 that it is not.
func (o *optimizer) bound(limit int, sign cnf.Lit) error {
	if o.low > o.high {
		return errFinished
	}
	within, err := o.costAtMost(limit)
	if err == nil {
		o.session.Add(sign * within)
	}
	return err
}

func (o *optimizer) costAtMost(limit int) (cnf.Lit, error) {
	if o.sign < 0 {
		return o.session.Literal(o.goal.AtLeast(-limit))
	}
	return o.session.Literal(o.goal.AtMost(limit))
}
