package api

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

type candidatesAnswer struct {
	Candidates [][]int `json:"candidates"`
}

func serveCandidates(ctx context.Context, r positionRequest) (candidatesAnswer, error) {
	p, err := r.position(ctx)
	if err != nil {
		return candidatesAnswer{}, err
	}
	domains, err := withinSums(ctx, p.model, p.plainCandidates())
	return candidatesAnswer{listDomains(domains)}, err
}

// withinSums leaves out the values that some cage or other sum on the board,
// taken alone, cannot use. A sum that cannot be met at all leaves out nothing.
func withinSums(ctx context.Context, m *model.Model, domains []model.Domain) ([]model.Domain, error) {
	sums := new(model.Model)
	for _, domain := range m.Domains() {
		sums.NewVar("", domain)
	}
	for _, rule := range m.Rules() {
		switch rule.Constraint.(type) {
		case model.DistinctSum, model.Linear:
			if !rule.Implied && (rule.Role == meta.RoleCage || rule.Role == meta.RoleMark) {
				sums.Require(rule.Name, rule.Constraint)
			}
		}
	}
	propagator, err := propagate.New(ctx, sums)
	if err != nil {
		return nil, err
	}
	defer propagator.Release()
	narrowed := slices.Clone(domains)
	for i, rule := range sums.Rules() {
		if propagator.Load(domains); propagator.Revise(i) {
			for _, v := range rule.Constraint.Scope() {
				narrowed[v] = narrowed[v].Intersect(propagator.Domain(v))
			}
		}
	}
	return narrowed, nil
}

// plainCandidates returns the values that no single rule rules out at a glance. Full
// propagation would solve most puzzles, and leave the player nothing.
func (p position) plainCandidates() []model.Domain {
	domains := slices.Clone(p.model.Assuming(p.entries()...).Domains())
	trial := make(model.Assignment, len(domains))
	for _, entry := range p.entries() {
		trial[entry.Var] = entry.Values.Min()
	}
	for _, rule := range p.model.Rules() {
		open, taken := p.split(rule.Constraint.Scope())
		switch {
		case rule.Implied:
		case slices.ContainsFunc(open, func(v model.Var) bool { return domains[v].IsWide() }): // too many to try, or to show
		case len(open) == 1:
			domains[open[0]] = domains[open[0]].Filter(func(value int) bool {
				trial[open[0]] = value
				return rule.Constraint.Holds(trial)
			})
		case view.UnitOf(rule) != nil:
			for _, v := range open {
				domains[v] = domains[v].Filter(func(value int) bool { return !slices.Contains(taken, value) })
			}
		}
	}
	return domains
}

// split returns those of the variables that are blank, and the others' values.
func (p position) split(vars []model.Var) (open []model.Var, taken []int) {
	for _, v := range vars {
		if value := p.values[v]; value != nil {
			taken = append(taken, *value)
		} else {
			open = append(open, v)
		}
	}
	return open, taken
}
