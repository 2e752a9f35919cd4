// Package optimize finds the best solution of a model that has an objective.
package optimize

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// An Improvement is a solution that is better than those before it.
type Improvement struct {
	Values    model.Assignment
	Objective int
	// Optimal is set when the last solution comes once more, now proved to be the best.
	Optimal bool
}

// Improvements yields better and better solutions of a model that has an objective, each
// checked against the rules. It yields nothing if there is no solution. An error, such
// as that of the context, ends the sequence.
//
// It asks one session from both sides in turn: for a solution that beats the best, and
// for cores that raise the lower bound (cores.go). Some problems yield only to the one,
// and some only to the other.
func Improvements(ctx context.Context, s solver.Solver, options encode.Options, q engine.Query) iter.Seq2[Improvement, error] {
	return func(yield func(Improvement, error) bool) {
		options.Soft = true
		o := &optimizer{ctx: ctx, query: q, solver: s, options: options, yield: yield}
		err := o.run()
		sat.Release(o.session)
		switch {
		case errors.Is(err, errFinished) && o.best.Values != nil:
			o.best.Optimal = true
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
	ctx     context.Context
	query   engine.Query
	yield   func(Improvement, error) bool
	solver  solver.Solver
	options encode.Options
	// whole is the narrowed model, with its goal.
	whole *model.Model

	encoded *encode.Result
	session solver.Session
	// controls is nil for a solver that cannot be given a budget.
	controls cdcl.Controls
	// loaded is how many of the formula's clauses the session has.
	loaded int
	cores  *coreSearch
	// The formula is of a model that has so many values, and costs up to floor + reach. The
	// gap between the bounds was gapAtLook when reopen last thought of replacing it.
	values, reach, gapAtLook int

	// The cost is sign times the variable goal.
	goal goal
	sign int
	// Only solutions with a cost from low to high are still looked for.
	low, high int
	// floor is what low was at the start.
	floor int
	best  Improvement
	// phases are the literals of the best solution.
	phases []cnf.Lit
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
	if o.whole, err = sat.Presolve(o.ctx, o.whole, o.options, o.query.Stats); err != nil {
		return err
	}
	costs := o.whole.Domains()[o.goal.Var]
	if o.sign, o.low, o.high = 1, costs.Min(), costs.Max(); o.whole.Objective().Maximize {
		o.sign, o.low, o.high = -1, -o.high, -o.low
	}
	o.stride, o.floor = o.high-o.low, o.low
	return o.firstSolution()
}

// The first turn of each side has this many conflicts, and each round has half as many more.
const firstTurn = 1000

func (o *optimizer) run() error {
	err := o.start()
	for turn := int64(firstTurn); err == nil; turn += turn / 2 {
		if o.controls == nil { // without budgets there are no turns
			return o.descend(0)
		}
		before := o.work
		if err = o.descend(turn); err == nil && o.cores == nil {
			o.cores, err = newCoreSearch(o)
		}
		if err == nil {
			err = o.cores.climb(turn, o.work-before)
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
		o.steer()
		o.stride = min(o.stride, (o.high-o.low+1)/2)
		target, budget, before := o.high-o.stride, left, o.conflicts()
		var ambition []cnf.Lit
		if o.stride > 0 {
			within, err := o.costAtMost(target)
			if err != nil {
				return err
			}
			ambition, budget = []cnf.Lit{within}, conflicts/4
		}
		result, err := o.solve(budget, ambition...)
		switch left -= o.conflicts() - before; {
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

func (o *optimizer) conflicts() int64 {
	if o.controls == nil {
		return 0
	}
	return o.controls.Stats().Conflicts
}

const workPerQuestion = 100

// solve asks one question, and takes any solution as the best. The verdict is Unknown if a
// budget other than 0 runs out.
func (o *optimizer) solve(budget int64, assumptions ...cnf.Lit) (solver.Result, error) {
	for formula := o.encoded.Formula; o.loaded < formula.NumClauses(); o.loaded++ {
		o.session.Add(formula.Clause(o.loaded)...)
	}
	if o.controls != nil {
		o.controls.Budget(budget)
		before := o.controls.Stats().Propagations
		defer func() { o.work += o.controls.Stats().Propagations - before + int64(len(assumptions)) + workPerQuestion }()
	}
	result, err := o.query.Stats.Solve(o.ctx, o.session, assumptions...)
	switch {
	case errors.Is(err, cdcl.ErrBudget):
		return result, nil
	case err != nil:
		return result, err
	case result.Verdict == cnf.Satisfiable:
		return result, o.improve(result.Assignment)
	case len(assumptions) == 0:
		return result, errFinished
	}
	return result, nil
}

// improve reports a solution, and rules out all that are no better.
func (o *optimizer) improve(assignment cnf.Assignment) error {
	values, err := decode.Values(o.encoded.Map, assignment)
	if err != nil {
		return err
	}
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
	if o.best = (Improvement{Values: values, Objective: objective}); !o.yield(Improvement{Values: slices.Clone(values), Objective: objective}, nil) {
		return errUnwanted
	}
	o.phases = o.phases[:0]
	for v := range cnf.Lit(len(assignment)) {
		if assignment[v] {
			o.phases = append(o.phases, v)
		} else if v > 0 {
			o.phases = append(o.phases, -v)
		}
	}
	o.high = cost - 1
	return o.bound(o.high, 1)
}

// raise records that no solution which is still looked for costs less than low.
func (o *optimizer) raise(low int) error {
	if low <= o.low {
		return nil
	}
	o.low = low
	return o.bound(low-1, -1)
}

// bound adds the clause that the cost is at most the limit, or with the sign -1 that it is not.
func (o *optimizer) bound(limit int, sign cnf.Lit) error {
	if o.low > o.high {
		return errFinished
	}
	within, err := o.costAtMost(limit)
	if err == nil {
		o.encoded.Formula.Add(sign * within)
	}
	return err
}

func (o *optimizer) costAtMost(limit int) (cnf.Lit, error) {
	if o.sign < 0 {
		return o.encoded.Literal(o.goal.AtLeast(-limit))
	}
	return o.encoded.Literal(o.goal.AtMost(limit))
}
