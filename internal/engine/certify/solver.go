package certify

import (
	"context"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/solver"
)

// A Solver is for formulas what an Engine is for models: it answers Unsatisfiable only
// with a checked proof about the formula, the added clauses and the assumptions.
type Solver struct {
	Finder solver.Solver
	Prover Prover
	Stats  *engine.Stats
}

// Load implements solver.Solver.
func (s Solver) Load(f *cnf.Formula) solver.Session { return &session{s, s.Finder.Load(f), f.Clone()} }

type session struct {
	Solver
	finder  solver.Session
	formula *cnf.Formula
}

func (s *session) Add(clause ...cnf.Lit) {
	s.finder.Add(clause...)
	s.formula.Add(clause...)
}

func (s *session) Solve(ctx context.Context, assumptions ...cnf.Lit) (solver.Result, error) {
	result, err := s.finder.Solve(ctx, assumptions...)
	if err != nil || result.Verdict != cnf.Unsatisfiable {
		return result, err
	}
	claim := s.formula.Clone()
	for _, lit := range assumptions {
		claim.Add(lit)
	}
	if err := s.Prover.Refute(ctx, claim, s.Stats); err != nil {
		return solver.Result{}, err
	}
	return solver.Result{Answer: result.Answer, Core: assumptions}, nil
}
