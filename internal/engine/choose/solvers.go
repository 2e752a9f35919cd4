package choose

import (
	"context"
	"errors"
	"iter"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// viaFormula is the SAT engine under the name of its solver.
type viaFormula struct {
	name    string
	solver  solver.Solver
	options encode.Options
}

func (e viaFormula) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		defer q.Stats.CreditByDefault(e.name)()
		inner := sat.Engine{Solver: on(e.solver, q.Workers), Options: e.options, Shortcut: e.name == Gini || e.name == CDCL}
		for values, err := range inner.Enumerate(ctx, q) {
			if errors.Is(err, cdcl.ErrBudget) {
				err = ErrGaveUp
			}
			if !yield(values, err) {
				return
			}
		}
	}
}

// ownSolver is cdcl, with settings for each of its sessions.
type ownSolver struct {
	workers int
	effort  Effort
}

func (s ownSolver) Load(f *cnf.Formula) solver.Session {
	session, controls := loadCDCL(f, cdcl.Options{Workers: s.workers, Seed: s.effort.Seed})
	controls.Budget(int64(s.effort.MaxConflicts))
	return session
}

// On returns the solver with that many cores.
func (s ownSolver) On(workers int) solver.Solver {
	s.workers = workers
	return s
}

// TakesPropagators implements sat.LazySolver.
func (ownSolver) TakesPropagators() bool { return true }

func loadCDCL(f *cnf.Formula, options cdcl.Options) (solver.Session, cdcl.Controls) {
	own, _ := solver.Named(CDCL) // it is part of the program
	session := own.Load(f)
	controls := session.(cdcl.Controls)
	controls.Configure(options)
	return session, controls
}

// on gives a solver that many cores, if it can use them.
func on(s solver.Solver, workers int) solver.Solver {
	if own, ok := s.(ownSolver); ok {
		return own.On(workers)
	}
	return s
}
