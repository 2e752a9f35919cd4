// Package solver decides CNF formulas, with the embedded gini, with our own cdcl
// or with another program.
package solver

import (
	"context"

	"github.com/clausal-sat/clausal/cnf"
)

// A Solver is a way to decide formulas. It is safe for concurrent use.
type Solver interface {
	// Load starts a session on the formula, which it leaves unchanged.
	Load(*cnf.Formula) Session
}

// A Session asks one formula a series of questions. It holds nothing that
// needs closing, and is not safe for concurrent use.
type Session interface {
	// Add adds a clause for all later questions.
	Add(clause ...cnf.Lit)
	// Solve decides the formula with the assumptions taken as true for this call.
	// The verdict is Unknown only beside an error.
	Solve(ctx context.Context, assumptions ...cnf.Lit) (Result, error)
}

// A Result is a solver's answer to one question.
type Result struct {
	cnf.Answer
	// Core, when the verdict is Unsatisfiable, holds assumptions that are enough
	// to make it so. It need not be minimal.
	Core []cnf.Lit
}
