package presolve

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// splitClauses keeps only the values that some option of each Or allows. So x = 0 or
// x = 4000 leaves two values, where propagation would leave 4001. An option may be a
// Boolean that stands for a condition, so the rules that say what a Boolean implies are
// followed, and no others.
func splitClauses(ctx context.Context, m *model.Model) (*model.Model, error) {
	if !slices.ContainsFunc(m.Rules(), func(r model.Rule) bool { _, isOr := r.Constraint.(model.Or); return isOr }) {
		return m, nil
	}
	n := bounds.NewNetwork(m.Domains())
	for i, rule := range m.Rules() {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		implication, _ := rule.Constraint.(model.If)
		if v, isVar := implication.When.(model.Var); isVar {
			n.Add(rule.Constraint, v)
		} else if v, meaning := namedIn(rule.Constraint); meaning != nil {
			n.Add(rule.Constraint, v)
		}
	}
	for _, rule := range m.Rules() {
		const workPerOption = 200
		if options, isOr := rule.Constraint.(model.Or); isOr {
			if ok, err := n.Split(ctx, options, workPerOption); !ok {
				return m.Narrow(make([]model.Domain, m.NumVars())), err
			}
		}
	}
	if slices.Equal(n.Domains, m.Domains()) {
		return m, nil
	}
	return m.Narrow(n.Domains), nil
}
