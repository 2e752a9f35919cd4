package solver

import (
	"context"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
)

const ownName = "cdcl"

// own is Clausal's own solver, package cdcl.
type own struct{}

func (own) Load(f *cnf.Formula) Session { return cdclSession{cdcl.New(f, cdcl.Options{})} }

// A cdclSession also has the methods of cdcl.Controls.
type cdclSession struct{ *cdcl.Solver }

func (s cdclSession) Solve(ctx context.Context, assumptions ...cnf.Lit) (Result, error) {
	answer, core, err := s.Solver.Solve(ctx, assumptions...)
	return Result{answer, core}, err
}
