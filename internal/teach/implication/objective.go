package implication

import (
	"context"
	"maps"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// SameObjective takes the questions both ways between two models that have objectives and
// the same solutions. It reports whether each solution costs the same in both, with the
// best choice of helpers in each. A constant that is added or a positive factor changes
// no ranking, so the objectives are also compared without those.
func SameObjective(ctx context.Context, there, back Question) (same bool, err error) {
	for _, cost := range []func(model.Objective) sum{costOf, plainCostOf} {
		if same, err = there.costsNoMore(ctx, cost); same {
			same, err = back.costsNoMore(ctx, cost)
		}
		if same || err != nil {
			break
		}
	}
	return same, err
}

// costOf returns what the objective would like to be small.
func costOf(o model.Objective) sum {
	if o.Maximize {
		return sumOf(-1, o.Expr)
	}
	return sumOf(1, o.Expr)
}

func plainCostOf(o model.Objective) sum {
	terms, divisor := costOf(o).terms, 0
	for _, t := range terms {
		divisor = bounds.GCD(divisor, t.factor)
	}
	for i := range terms {
		terms[i].factor /= max(divisor, 1)
	}
	return sum{terms: terms}
}

// costsNoMore reports whether the conclusion can match the cost of every solution of the premises.
func (q Question) costsNoMore(ctx context.Context, cost func(model.Objective) sum) (_ bool, err error) {
	defer catchOverflow(&err)
	q.Conclusion, q.Shared = q.Conclusion.Extend(), maps.Clone(q.Shared)
	given := cost(q.Premises.Objective())
	bound := renamed(given.times(1), func(v model.Var) model.Var {
		same := q.Conclusion.NewVar("", q.Premises.Domains()[v])
		q.Shared[same] = v
		return same
	})
	var rule model.Constraint = model.Le(cost(q.Conclusion.Objective()).times(1), bound)
	if !given.isLinear() { // a solution in which the objective has no value is not ranked
		rule = model.If{When: model.Eq(bound, bound), Then: rule}
	}
	q.Conclusion.Require("the objective", rule)
	found, err := q.refuteFrom(ctx, len(q.Conclusion.Rules())-1) // the others are known to hold
	return found == nil && err == nil, err
}
