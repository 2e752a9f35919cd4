package conflict

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// few is the most clues, or variables, that are worth a propagation each.
const few = 64

// afresh returns a judge that propagates, encodes and solves for each question.
func afresh(s solver.Solver, whole *model.Model) Judge {
	return func(ctx context.Context, without []model.Clue) (bool, error) {
		m := whole.Without(without...)
		if m.NumVars() <= few && solvedAtBounds(ctx, m) {
			return false, nil
		}
		solutions, err := engine.Collect(ctx, sat.Engine{Solver: s}, engine.Query{Model: m, Limit: 1})
		return len(solutions) == 0, err
	}
}

// solvedAtBounds reports whether it finds a solution by giving each variable in turn its
// least or greatest value. With a clue left out, solutions tend to abound, and yet a SAT
// solver can take seconds to get one through a wide product or quotient.
func solvedAtBounds(ctx context.Context, m *model.Model) bool {
	assume := func(assumptions ...model.In) bool {
		narrowed, err := propagate.Run(ctx, m.Assuming(assumptions...))
		if err != nil || slices.Contains(narrowed.Domains(), model.Domain{}) {
			return false // the solver meets the error again
		}
		m = narrowed
		return true
	}
	if !assume() {
		return false
	}
	values := make(model.Assignment, m.NumVars())
	for v := range model.Var(m.NumVars()) {
		if d := m.Domains()[v]; d.Len() > 1 && !assume(v.Is(d.Min())) && !assume(v.Is(d.Max())) {
			return false
		}
		values[v] = m.Domains()[v].Min()
	}
	return m.Check(values) == nil
}
