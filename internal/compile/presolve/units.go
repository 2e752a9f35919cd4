package presolve

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// fixUnits gives each Boolean the value that a rule states outright. A model often rules out
// most of a large family so, and then its counts are over the few that are left.
func fixUnits(m *model.Model) *model.Model {
	var domains []model.Domain
	for _, rule := range m.Rules() {
		c, value := rule.Constraint, 1
		if not, ok := c.(model.Not); ok {
			c, value = not.Of, 0
		}
		if v, ok := c.(model.Var); ok && !rule.Implied {
			if domains == nil {
				domains = slices.Clone(m.Domains())
			}
			if domains[v].Has(value) { // or else the encoder meets the contradiction
				domains[v] = model.Of(value)
			}
		}
	}
	if domains == nil {
		return m
	}
	return m.Narrow(domains)
}
