package choose

import (
	"context"
	"errors"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/solver"
)

// A relay is gini until a session has used up the head start, and cdcl from then on.
// The zero relay is cdcl alone.
type relay struct {
	headStart time.Duration
	workers   int
	effort    Effort
}

// on gives a solver more cores, if it can use them.
func on(s solver.Solver, workers int) solver.Solver {
	if r, ok := s.(relay); ok {
		r.workers = workers
		return r
	}
	return s
}

// Load implements solver.Solver. Neither solver reads the formula before its turn.
func (r relay) Load(f *cnf.Formula) solver.Session {
	s := &relaySession{Solver: cdcl.New(f, cdcl.Options{Workers: r.workers, Seed: r.effort.Seed}), left: r.headStart}
	if s.Budget(int64(r.effort.MaxConflicts)); s.left > 0 {
		s.gini = solver.Gini{}.Load(f)
	}
	return s
}

// A relaySession has the methods of cdcl.Controls, which gini takes no notice of.
type relaySession struct {
	*cdcl.Solver
	gini     solver.Session // nil once its time is up
	left     time.Duration
	reported cdcl.Stats
}

func (s *relaySession) Add(clause ...cnf.Lit) {
	if s.Solver.Add(clause...); s.gini != nil {
		s.gini.Add(clause...)
	}
}

func (s *relaySession) Solve(ctx context.Context, assumptions ...cnf.Lit) (solver.Result, error) {
	if s.gini != nil {
		start := time.Now()
		turn, cancel := context.WithTimeout(ctx, s.left)
		result, err := s.gini.Solve(turn, assumptions...)
		cancel()
		if s.left -= time.Since(start); err == nil || ctx.Err() != nil {
			return result, err
		}
		s.gini = nil
	}
	answer, core, err := s.Solver.Solve(ctx, assumptions...)
	return solver.Result{Answer: answer, Core: core}, err
}

// Release is that of cdcl.Controls, but may be called twice.
func (s *relaySession) Release() {
	if s.Solver != nil {
		s.Solver.Release()
		s.Solver = nil
	}
}

// Report implements engine.Reporter.
func (s *relaySession) Report() (string, engine.Work) {
	if s.gini != nil {
		return Gini, engine.Work{}
	}
	before := s.reported
	s.reported = s.Stats()
	return CDCL, engine.Work{
		Conflicts:    s.reported.Conflicts - before.Conflicts,
		Decisions:    s.reported.Decisions - before.Decisions,
		Propagations: s.reported.Propagations - before.Propagations,
	}
}

// gaveUp puts the end of cdcl's budget in this package's terms.
func gaveUp(err error) error {
	if errors.Is(err, cdcl.ErrBudget) {
		return ErrGaveUp
	}
	return err
}
