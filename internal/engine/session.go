package engine

import (
	"context"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// An Incremental is an engine that keeps what it learns about a model from one question
// to the next. That is what package optimize needs of an engine.
type Incremental interface {
	// Presolve returns q.Model with the same variables and rule numbers, as simple as the
	// engine cares to make it. Its solutions are the same, after presolve's Restore.
	Presolve(ctx context.Context, q Query) (*model.Model, error)
	// Open starts a session on a presolved model that has an objective, with q.Workers cores.
	Open(ctx context.Context, q Query) (Session, error)
}

// A Session answers a series of questions about one model. It speaks of the model through
// literals that it hands out. It is not safe for concurrent use.
type Session interface {
	// Literal returns a literal that holds exactly when the constraint does.
	Literal(model.In) (cnf.Lit, error)
	// Cost returns the objective, negated if it is to be maximised, as a constant plus the
	// weights of the soft literals that are false. In each chain, a literal implies the next.
	Cost() (constant int, chains [][]Soft)
	// Counter returns literals of which the one at index k holds if more than k of lits do.
	Counter(lits []cnf.Lit) ([]cnf.Lit, error)
	// Add adds a clause for all later questions.
	Add(clause ...cnf.Lit)
	// Prefer makes the next search start at these values, which may be nil, and with all
	// the soft literals true.
	Prefer(model.Assignment)
	// TakesBudgets reports whether Solve can stop when a budget runs out.
	TakesBudgets() bool
	// Solve looks for a solution in which the assumptions hold.
	Solve(ctx context.Context, budget Budget, assumptions ...cnf.Lit) (Outcome, error)
	// Close frees the session, which must not be used again.
	Close()
}

// A Budget limits the work of a question, which may run a little over it. A 0 sets no limit.
type Budget struct{ Conflicts, Propagations int64 }

// A Soft is a literal that costs its weight if it is false.
type Soft struct {
	Lit    cnf.Lit
	Weight int
}

// An Outcome is a Session's answer to one question.
type Outcome struct {
	// Verdict is Unknown if the budget has run out.
	Verdict cnf.Verdict
	// Values, not yet checked, are set if the verdict is Satisfiable.
	Values model.Assignment
	// Core, if the verdict is Unsatisfiable, holds assumptions that are enough to make it so.
	Core []cnf.Lit
	// Work is what the question took.
	Work
}
