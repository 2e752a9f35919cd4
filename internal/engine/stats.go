package engine

import (
	"context"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/solver"
)

// A Stage is one step of a puzzle's way through the compiler.
type Stage int

// The stages, in order.
const (
	Parse Stage = iota
	Model
	Propagate
	Encode
	Search
	Decode
	Check
	Certify
	numStages
)

func (s Stage) String() string {
	return [numStages]string{"parse", "model", "presolve", "encode", "solve", "decode", "check", "certify"}[s]
}

// Stats adds up the size of the formulas and the time of each stage. A nil
// *Stats measures nothing. It is not safe for concurrent use.
type Stats struct {
	Variables, Clauses int
	Times              [numStages]time.Duration
	Work
	// Engines names those that gave an answer, each once.
	Engines []string
	// Answers is how often one did.
	Answers int
}

// Work counts the steps of our own SAT solver. The other solvers do not tell theirs.
type Work struct{ Conflicts, Decisions, Propagations int64 }

// CDCL is what statistics call our own SAT solver.
const CDCL = "cdcl"

// Solve puts a question to a session, and adds its time and its work to s.
func (s *Stats) Solve(ctx context.Context, session solver.Session, assumptions ...cnf.Lit) (solver.Result, error) {
	defer s.Start(Search).Stop()
	own, ok := session.(cdcl.Controls)
	if !ok || s == nil {
		return session.Solve(ctx, assumptions...)
	}
	before := own.Stats()
	result, err := session.Solve(ctx, assumptions...)
	after := own.Stats()
	s.Add(Stats{Work: Work{after.Conflicts - before.Conflicts, after.Decisions - before.Decisions, after.Propagations - before.Propagations}})
	if err == nil {
		s.Credit(CDCL)
	}
	return result, err
}

// Credit records that the engine gave an answer.
func (s *Stats) Credit(engine string) { s.Add(Stats{Engines: []string{engine}, Answers: 1}) }

// CreditByDefault returns a function that credits the engine, unless another has been
// credited in between.
func (s *Stats) CreditByDefault(engine string) func() {
	if s == nil {
		return func() {}
	}
	before := s.Answers
	return func() {
		if s.Answers == before {
			s.Credit(engine)
		}
	}
}

// Add adds the other figures to s.
func (s *Stats) Add(other Stats) {
	if s == nil {
		return
	}
	s.Variables += other.Variables
	s.Clauses += other.Clauses
	s.Conflicts += other.Conflicts
	s.Decisions += other.Decisions
	s.Propagations += other.Propagations
	s.Answers += other.Answers
	for _, engine := range other.Engines {
		if !slices.Contains(s.Engines, engine) {
			s.Engines = append(s.Engines, engine)
		}
	}
	for stage, spent := range other.Times {
		s.Times[stage] += spent
	}
}

// A Stopwatch times one run of a stage.
type Stopwatch struct {
	total *time.Duration
	start time.Time
}

// Start begins to time a stage.
func (s *Stats) Start(stage Stage) Stopwatch {
	if s == nil {
		return Stopwatch{}
	}
	return Stopwatch{&s.Times[stage], time.Now()}
}

// Stop adds the time since Start to the stage.
func (w Stopwatch) Stop() {
	if w.total != nil {
		*w.total += time.Since(w.start)
	}
}

// Meter returns the solver with every question going through Solve.
func (s *Stats) Meter(inner solver.Solver) solver.Solver { return meter{inner, s} }

type meter struct {
	inner solver.Solver
	stats *Stats
}

func (m meter) Load(f *cnf.Formula) solver.Session { return meteredSession{m.inner.Load(f), m.stats} }

// TakesPropagators implements sat.LazySolver.
func (m meter) TakesPropagators() bool {
	inner, ok := m.inner.(interface{ TakesPropagators() bool })
	return ok && inner.TakesPropagators()
}

type meteredSession struct {
	solver.Session
	stats *Stats
}

func (m meteredSession) Solve(ctx context.Context, assumptions ...cnf.Lit) (solver.Result, error) {
	return m.stats.Solve(ctx, m.Session, assumptions...)
}

// Own returns the solver behind a session that runs on cdcl, and otherwise nil.
func Own(session solver.Session) *cdcl.Solver {
	switch s := session.(type) {
	case meteredSession:
		return Own(s.Session)
	case cdcl.Controls:
		return s.Own()
	}
	return nil
}
