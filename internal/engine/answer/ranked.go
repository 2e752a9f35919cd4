package answer

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/model"
)

// maxRanked is the most solutions that are listed and then sorted. That is far quicker than
// to optimise once for each value that the objective takes.
const maxRanked = 5000

// RunnersUp yields the solutions of a model other than its best, the better ones first, and
// up to q.Limit of them. Each comes once, with the best objective that its helpers allow.
func RunnersUp(ctx context.Context, choice choose.Choice, q engine.Query, best optimize.Improvement) iter.Seq2[optimize.Improvement, error] {
	return func(yield func(optimize.Improvement, error) bool) {
		r := ranking{ctx: ctx, choice: choice, query: q, rest: q.Model.Extend(), optimum: best.Objective, yield: yield}
		r.objective = q.Model.Objective()
		r.readsHelpers = slices.ContainsFunc(r.objective.Expr.Scope(), q.Model.IsHelper)
		if err := r.list(best); err != nil {
			yield(optimize.Improvement{}, err)
		}
	}
}

// A ranking lists solutions in the order of their objective.
type ranking struct {
	ctx       context.Context
	choice    choose.Choice
	query     engine.Query
	objective model.Objective
	optimum   int
	// If the objective reads helpers, a solution may come again with a worse objective.
	readsHelpers bool
	// rest is the model of the solutions that are still to come.
	rest  *model.Model
	yield func(optimize.Improvement, error) bool
	count int
	done  bool
}

// list yields the solutions that tie with the leader, finds the next leader, and so on.
func (r *ranking) list(leader optimize.Improvement) (err error) {
	if r.query.Limit == 0 && !r.readsHelpers {
		if err := r.listIfFew(leader); err != nil {
			return err
		}
	}
	for !r.done {
		ties := r.rest.Extend()
		ties.Require("a tie", model.Eq(r.objective.Expr, model.Const(leader.Objective)))
		ties.Require("another solution", r.differsFrom(leader.Values))
		r.exclude(leader.Values)
		for values, err := range engine.Solutions(r.ctx, r.choice.Engine, r.about(ties, max(r.query.Limit-r.count, 0))) {
			if err != nil || !r.emit(values, leader.Objective) {
				return err
			}
			r.exclude(values)
		}
		worse := r.rest.Extend()
		worse.Require("a worse objective", model.Objective{Expr: r.objective.Expr, Maximize: !r.objective.Maximize}.Beats(leader.Objective))
		if leader, err = Best(r.ctx, r.choice, r.about(worse, 0), func(optimize.Improvement) {}); err != nil || leader.Values == nil {
			return err
		}
		r.emit(leader.Values, leader.Objective)
	}
	return nil
}

// listIfFew yields all solutions but the best, unless there are more than maxRanked.
func (r *ranking) listIfFew(best optimize.Improvement) error {
	others := r.rest.Extend()
	others.Require("an objective", model.Eq(r.objective.Expr, r.objective.Expr))
	others.Require("another solution", r.differsFrom(best.Values))
	all, err := engine.Collect(r.ctx, r.choice.Engine, r.about(others, maxRanked))
	if err != nil || len(all) == maxRanked {
		return err
	}
	objectiveOf := func(values model.Assignment) int {
		objective, _ := r.objective.Expr.Value(values) // a rule says that it has one
		return objective
	}
	slices.SortStableFunc(all, func(a, b model.Assignment) int {
		if r.objective.Maximize {
			a, b = b, a
		}
		return cmp.Compare(objectiveOf(a), objectiveOf(b))
	})
	for i := 0; i < len(all) && r.emit(all[i], objectiveOf(all[i])); {
		i++
	}
	r.done = true
	return nil
}

// emit yields a solution, and reports whether to go on.
func (r *ranking) emit(values model.Assignment, objective int) bool {
	r.count++
	r.done = !r.yield(optimize.Improvement{Values: values, Objective: objective, Bound: r.optimum, Optimal: objective == r.optimum}, nil) || r.count == r.query.Limit
	return !r.done
}

func (r *ranking) about(m *model.Model, limit int) engine.Query {
	return engine.Query{Model: m, Limit: limit, Workers: r.query.Workers, Stats: r.query.Stats}
}

// exclude keeps a solution from coming again, where its objective would not see to that.
func (r *ranking) exclude(values model.Assignment) {
	if r.readsHelpers {
		r.rest.Require("another solution", r.differsFrom(values))
	}
}

func (r *ranking) differsFrom(values model.Assignment) (differs model.Or) {
	for v := range model.Var(r.rest.NumVars()) {
		if !r.rest.IsHelper(v) {
			differs = append(differs, model.Ne(v, model.Const(values[v])))
		}
	}
	return differs
}
