package web

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

type candidatesAnswer struct {
	Candidates [][]int `json:"candidates"`
}

func serveCandidates(_ context.Context, r positionRequest) (candidatesAnswer, error) {
	p, err := r.parse()
	if err != nil {
		return candidatesAnswer{}, err
	}
	return candidatesAnswer{p.candidates()}, nil
}

// candidates returns the values that no single rule rules out at a glance.
// Full propagation would solve most puzzles, and leave the player nothing.
func (p position) candidates() [][]int {
	domains := slices.Clone(p.model.Assuming(p.entries()...).Domains())
	trial := make(model.Assignment, len(domains))
	for _, entry := range p.entries() {
		trial[entry.Var] = entry.Values.Min()
	}
	for _, rule := range p.model.Rules() {
		open, taken := p.split(rule.Constraint.Scope())
		switch {
		case rule.Implied:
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
	return listDomains(domains)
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
