// Package propagate narrows the domains of a model by propagation: each rule
// removes the values that it cannot use, which may wake other rules. It never
// guesses, so it keeps every solution.
//
// A domain is one machine word here, and a rule is compiled into a filter over
// such words. Each kind of filter has a file.
package propagate

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// maxGeneralRules is where the word filters stop paying for a general model. They
// keep the woken rules in bit sets, and so each step costs more with every rule.
const maxGeneralRules = 5000

// Suits reports whether a Propagator can take the model, and is worth its cost.
func Suits(m *model.Model) bool {
	return !bounds.HasWide(m) && (len(m.Rules()) <= maxGeneralRules || !bounds.General(m))
}

// Run returns m with narrower domains and the same solutions. If propagation
// shows that there is none, every domain is empty. If it leaves one value in
// each domain, those values are a solution.
func Run(ctx context.Context, m *model.Model) (*model.Model, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !Suits(m) {
		return byBounds(ctx, m)
	}
	p, err := New(ctx, m)
	if err != nil {
		return nil, err
	}
	defer p.Release()
	if p.PropagateWithin(ctx) {
		return m.Narrow(p.Domains()), nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return m.Narrow(make([]model.Domain, m.NumVars())), nil
}

// byBounds is Run by bounds alone.
func byBounds(ctx context.Context, m *model.Model) (*model.Model, error) {
	domains, err := bounds.Tighten(ctx, m)
	if err != nil {
		return nil, err
	}
	if domains == nil || fixedWrongly(m, domains) {
		domains = make([]model.Domain, m.NumVars())
	}
	return m.Narrow(domains), nil
}

// fixedWrongly reports whether each domain has one value, and those break a rule
// that bounds cannot judge.
func fixedWrongly(m *model.Model, domains []model.Domain) bool {
	if slices.ContainsFunc(domains, func(d model.Domain) bool { return d.Len() != 1 }) {
		return false
	}
	return m.Check(lists.Map(domains, model.Domain.Min)) != nil
}
