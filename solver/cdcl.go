package solver

import (
	"context"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
)

// builtIn is the Program that stands for package cdcl.
var builtIn = &Program{name: "cdcl"}

// A cdclSession also has the methods of cdcl.Controls.
type cdclSession struct{ *cdcl.Solver }

func newCDCLSession(f *cnf.Formula) Session { return cdclSession{cdcl.New(f, cdcl.Options{})} }

func (s cdclSession) Solve(ctx context.Context, assumptions ...cnf.Lit) (Result, error) {
	answer, core, err := s.Solver.Solve(ctx, assumptions...)
	return Result{answer, core}, err
}
