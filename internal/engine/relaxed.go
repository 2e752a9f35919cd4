package engine

import (
	"context"

	"github.com/clausal-sat/clausal/model"
)

// A Relaxer is an Incremental engine that may have a linear relaxation.
type Relaxer interface {
	// OpenRelaxed is Open for a session in which the relaxation bounds the goal, and guides
	// the search. The goal is the variable that stands for the objective. It returns nil if
	// the engine's solver takes no relaxation.
	OpenRelaxed(ctx context.Context, q Query, goal model.Var) (RelaxedSession, error)
}

// A RelaxedSession has few conflicts, which take much work each. Its first Solve starts with
// the relaxation of the whole model, and the next goes on with that if the budget runs out.
type RelaxedSession interface {
	Session
	// Bound returns a cost that no solution is below, among those that the added clauses
	// allow. The cost is the goal, negated if that is to be maximised.
	Bound() int
	// Support returns, for each variable, the values that the optimum of the relaxation is
	// a mix of. It returns nil until there is such an optimum.
	Support() []model.Domain
}
