package check

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// Common returns the puzzle variables that are the same in all of m's solutions,
// of which one or more are given.
func Common(ctx context.Context, m *model.Model, known []model.Assignment, o Options) ([]model.Var, error) {
	r := rivalSearch{checker: &checker{Options: o, model: m}, target: known[0], rivals: slices.Clone(known[1:])}
	for v := range model.Var(m.NumVars()) {
		if !m.IsHelper(v) {
			r.vars = append(r.vars, v)
		}
	}
	return r.common(ctx)
}
