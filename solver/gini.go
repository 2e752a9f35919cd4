package solver

import (
	"context"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/clausal-sat/clausal/cnf"
)

// Gini is the embedded solver, github.com/go-air/gini.
type Gini struct{}

// Load implements Solver.
func (Gini) Load(f *cnf.Formula) Session { return &giniSession{formula: f} }

type giniSession struct {
	formula *cnf.Formula
	loaded  int       // how many of its clauses gini has
	added   []cnf.Lit // clauses from Add that gini does not have yet, each closed by 0
	gini    *gini.Gini
	// refuted is set once no assumptions are needed for Unsatisfiable. From then
	// on gini must not be called: it can end the process through log.Fatalf.
	refuted bool
}

// What gini's Try returns.
const (
	giniSatisfiable   = 1
	giniUnsatisfiable = -1
)

func (s *giniSession) Add(clause ...cnf.Lit) {
	s.added = append(append(s.added, clause...), 0)
}

func (s *giniSession) Solve(ctx context.Context, assumptions ...cnf.Lit) (Result, error) {
	if s.refuted {
		return Result{Answer: cnf.Answer{Verdict: cnf.Unsatisfiable}}, nil
	}
	if err := s.load(ctx); err != nil {
		return Result{}, err
	}
	// gini cannot watch a context, so it works in slices of time. Each forgets
	// the assumptions, and starts again from the top with what it has learnt.
	for ctx.Err() == nil {
		for _, lit := range assumptions {
			s.gini.Assume(toGini(lit))
		}
		switch s.gini.Try(s.slice(ctx)) {
		case giniSatisfiable:
			return Result{Answer: cnf.Answer{Verdict: cnf.Satisfiable, Assignment: s.assignment()}}, nil
		case giniUnsatisfiable:
			return Result{cnf.Answer{Verdict: cnf.Unsatisfiable}, s.core()}, nil
		}
	}
	return Result{}, ctx.Err()
}

// load gives gini the clauses that it lacks. A large formula takes seconds, so
// this too watches the context.
func (s *giniSession) load(ctx context.Context) error {
	if s.gini == nil {
		s.gini = newGini(s.formula)
	}
	for ; s.loaded < s.formula.NumClauses(); s.loaded++ {
		if s.loaded%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for _, lit := range s.formula.Clause(s.loaded) {
			s.gini.Add(toGini(lit))
		}
		s.gini.Add(z.LitNull)
	}
	for _, lit := range s.added {
		s.gini.Add(toGini(lit))
	}
	s.added = s.added[:0]
	return nil
}

// newGini returns an empty solver that first guesses "true" for every variable.
// Placing a value says far more than ruling one out, but gini has no setting for
// it. It does keep the guesses of its first solve, which on no clauses are all
// "false"; so it gets one such solve, and every literal negated.
func newGini(f *cnf.Formula) *gini.Gini {
	g := gini.NewVc(f.NumVars(), f.NumClauses())
	if last := z.Var(f.NumVars()); last > 0 {
		g.Add(last.Pos()) // a tautology, to make the variables known
		g.Add(last.Neg())
		g.Add(z.LitNull)
		g.Solve()
	}
	return g
}

// slice is long enough to assign every variable, or no slice would ever end in
// a solution, and positive, or gini would keep the assumptions.
func (s *giniSession) slice(ctx context.Context) time.Duration {
	slice := 100*time.Millisecond + time.Duration(s.formula.NumClauses())*200*time.Nanosecond
	if deadline, ok := ctx.Deadline(); ok {
		slice = min(slice, time.Until(deadline))
	}
	return max(slice, time.Millisecond)
}

// assignment copies the values out, because gini's next Add erases them.
func (s *giniSession) assignment() cnf.Assignment {
	known := int(s.gini.MaxVar()) // Value panics beyond it
	values := make(cnf.Assignment, max(known, s.formula.NumVars())+1)
	for v := 1; v <= known; v++ {
		values[v] = s.gini.Value(toGini(cnf.Lit(v)))
	}
	return values
}

// core reads why gini failed, and makes the session safe to use again.
func (s *giniSession) core() []cnf.Lit {
	var core []cnf.Lit
	for _, lit := range s.gini.Why(nil) {
		core = append(core, -cnf.Lit(lit.Dimacs()))
	}
	if len(core) == 0 {
		s.refuted = true
	} else {
		// Adding any clause clears the last conflict, which would corrupt the next solve.
		s.Add(core[0], -core[0])
	}
	return core
}

// toGini negates the literal, for the reason that newGini gives.
func toGini(lit cnf.Lit) z.Lit { return z.Dimacs2Lit(int(-lit)) }
