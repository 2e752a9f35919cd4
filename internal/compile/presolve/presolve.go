// Package presolve simplifies a model before it is encoded, whichever reader made it.
//
// [Run] is the way in. It narrows domains, by packages bounds and propagate, and restates
// some rules in forms that give smaller or stronger clauses. Each step has a file.
package presolve

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// Run returns a simpler model with the same solutions, but for the helper Booleans that
// [Definitions.Restore] works out. Variables and rules keep their numbers and their names.
// If it shows that there is no solution, every domain is empty.
func Run(ctx context.Context, m *model.Model) (*model.Model, error) {
	switch {
	case !bounds.General(m): // a puzzle has nothing to restate, and there may be a million of them
		return propagate.Run(ctx, m)
	case IsFormula(m):
		return halveDefinitions(ctx, fixUnits(m))
	}
	m, err := propagate.Run(ctx, m)
	for _, step := range []func(context.Context, *model.Model) (*model.Model, error){splitClauses, spellOutDigits} {
		if err != nil || slices.Contains(m.Domains(), model.Domain{}) {
			return m, err
		}
		before := m
		if m, err = step(ctx, m); err == nil && m != before {
			m, err = propagate.Run(ctx, m)
		}
	}
	if err != nil {
		return nil, err
	}
	return halveDefinitions(ctx, m)
}

// IsFormula reports whether the model has only Booleans. Run does not propagate in such a
// one, since a solver does that faster.
func IsFormula(m *model.Model) bool {
	for v := range model.Var(m.NumVars()) {
		if !m.IsBool(v) {
			return false
		}
	}
	return m.NumVars() > 0
}

// A restatement is another constraint for a rule, in the normal form that a model keeps.
type restatement struct {
	rule int
	as   model.Constraint
}

// restated returns m with other constraints in some of its rules.
func restated(ctx context.Context, m *model.Model, changes []restatement) (*model.Model, error) {
	if len(changes) == 0 {
		return m, nil
	}
	const bytesPerRule = 100
	if err := limit.Reserve(ctx, len(m.Rules()), bytesPerRule); err != nil {
		return nil, err
	}
	m = m.Without()       // a copy with a list of rules of its own
	meta.Of(m).Base = nil // what was cached for the old rules does not hold for these
	for _, change := range changes {
		m.Rules()[change.rule].Constraint = change.as
	}
	return m, nil
}
