package cdcl

import (
	"errors"
	"io"

	"github.com/clausal-sat/clausal/cnf"
)

// A Method says how much of the solver is switched on.
type Method int

// The methods. Plain and DPLL are for watching, and are far slower.
const (
	Full  Method = iota // every technique
	Plain               // first-UIP learning and backjumping, and nothing else
	DPLL                // no learning: a conflict flips the last decision
)

// Options are a solver's settings. The zero Options are the fastest on one core.
type Options struct {
	Method Method
	// Observer receives each step of the search. If it returns false, it gets no
	// more, and Solve returns ErrStopped.
	Observer func(Event) bool
	// Proof receives a proof in text DRAT, over the formula followed by all added
	// clauses. When Solve answers Unsatisfiable, the proof has reached the clause
	// that negates the core, which without assumptions is the empty one.
	Proof io.Writer
	// LRAT makes the proof text LRAT.
	LRAT bool
	// LaterClauses is how many clauses may be added after the first Solve while an
	// LRAT proof is written. Their ids must be kept free from the start.
	LaterClauses int
	// Workers is how many cores a hard formula may take. With a proof, an observer
	// or a method other than Full, it takes one.
	Workers int
	// Seed, unless it is 0, shuffles the order of the first decisions.
	Seed uint64
}

// Stats count a solver's work, over all its questions and workers.
type Stats struct {
	Conflicts, Decisions, Propagations, Restarts int64
}

func (s *Stats) add(more Stats) {
	s.Conflicts += more.Conflicts
	s.Decisions += more.Decisions
	s.Propagations += more.Propagations
	s.Restarts += more.Restarts
}

// Why Solve gave up, other than for its context. It may be called again.
var (
	ErrBudget  = errors.New("the solver has used up its budget of conflicts")
	ErrStopped = errors.New("the observer has stopped the solver")
)

// Controls are what a Solver offers beyond adding clauses and solving. A session
// of package solver has them if it runs on this package.
type Controls interface {
	Configure(Options)
	// Own returns the solver itself, for a propagator to join.
	Own() *Solver
	Prefer(lits ...cnf.Lit)
	Budget(conflicts int64)
	Stats() Stats
	Release()
}

// Configure replaces the options. It panics after the first Solve.
func (s *Solver) Configure(options Options) {
	if s.started {
		panic("cdcl: Configure after Solve")
	}
	s.options = options
}

// Own implements Controls.
func (s *Solver) Own() *Solver { return s }

// Prefer makes the next search start by trying these values.
func (s *Solver) Prefer(lits ...cnf.Lit) {
	s.preferred = append(s.preferred, lits...)
}

// Budget makes each later Solve return ErrBudget after that many conflicts. Zero
// means no limit.
func (s *Solver) Budget(conflicts int64) { s.budget = conflicts }

// WorkBudget is Budget for propagations, which count a propagator's work too. A question may
// run a little over it.
func (s *Solver) WorkBudget(propagations int64) { s.workBudget = propagations }

// Stats returns the work so far.
func (s *Solver) Stats() Stats {
	total := s.stats
	total.add(s.workerStats)
	return total
}
