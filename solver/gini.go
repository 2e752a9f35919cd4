package solver

import (
	"context"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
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
	// renumbered is nil unless most of the variables are unused.
	renumbered *renumbering
	// refuted is set once no assumptions are needed for Unsatisfiable. From then
	// on gini must not be called: it can end the process through log.Fatalf.
	refuted bool
}

// What gini's Try returns.
const (
	giniSatisfiable   = 1
	giniUnsatisfiable = -1
)

// What gini allocates at once for the sizes that it is told.
const (
	giniBytesPerVar    = 230
	giniBytesPerClause = 24
	giniWordsPerClause = 5
)

// clausesPerCheck is how many clauses are loaded between two looks at the limits.
const clausesPerCheck = 1 << 16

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
	for tries := 0; ; tries++ {
		for _, lit := range assumptions {
			s.gini.Assume(s.toGini(lit))
		}
		switch s.gini.Try(s.slice(ctx, tries)) {
		case giniSatisfiable:
			return Result{Answer: cnf.Answer{Verdict: cnf.Satisfiable, Assignment: s.assignment()}}, nil
		case giniUnsatisfiable:
			return Result{cnf.Answer{Verdict: cnf.Unsatisfiable}, s.core()}, nil
		}
		if err := limit.Check(ctx); err != nil {
			return Result{}, err
		}
	}
}

// load gives gini the clauses that it lacks. A large formula takes seconds, so
// this too watches the limits.
func (s *giniSession) load(ctx context.Context) error {
	if s.gini == nil {
		vars := s.formula.NumVars()
		if s.renumbered = renumberIfSparse(s.formula); s.renumbered != nil {
			vars = len(s.renumbered.outer) - 1
		}
		literals := 0
		for _, clause := range s.formula.Clauses() {
			literals += len(clause)
		}
		// Room for all the clauses from the start spares gini's store its doubling.
		clauses := max(s.formula.NumClauses(), (3*s.formula.NumClauses()+literals)/giniWordsPerClause)
		if err := limit.Reserve(ctx, giniBytesPerVar*vars+giniBytesPerClause*clauses, 1); err != nil {
			return err
		}
		s.gini = newGini(vars, clauses)
	}
	for ; s.loaded < s.formula.NumClauses(); s.loaded++ {
		if (s.loaded+1)%clausesPerCheck == 0 {
			if err := limit.Check(ctx); err != nil {
				return err
			}
		}
		for _, lit := range s.formula.Clause(s.loaded) {
			s.gini.Add(s.toGini(lit))
		}
		s.gini.Add(z.LitNull)
	}
	for _, lit := range s.added {
		s.gini.Add(s.toGini(lit))
	}
	s.added = s.added[:0]
	return ctx.Err()
}

// newGini returns an empty solver that first guesses "true" for every variable.
// Placing a value says far more than ruling one out, but gini has no setting for
// it. It does keep the guesses of its first solve, which on no clauses are all
// "false"; so it gets one such solve, and every literal negated.
func newGini(vars, clauses int) *gini.Gini {
	g := gini.NewVc(vars, clauses)
	if last := z.Var(vars); last > 0 {
		g.Add(last.Pos()) // a tautology, to make the variables known
		g.Add(last.Neg())
		g.Add(z.LitNull)
		g.Solve()
	}
	return g
}

// slice is long enough to assign every variable, or no slice would ever end in
// a solution, and positive, or gini would keep the assumptions. For a large
// formula it grows with each try, since a busy machine does less in the same time.
func (s *giniSession) slice(ctx context.Context, tries int) time.Duration {
	size := s.formula.NumClauses() + int(s.gini.MaxVar())
	slice := 100*time.Millisecond + time.Duration(size)*time.Duration(min(200+50*tries, 3000))*time.Nanosecond
	if deadline, ok := ctx.Deadline(); ok {
		slice = min(slice, time.Until(deadline))
	}
	return max(slice, time.Millisecond)
}

// assignment copies the values out, because gini's next Add erases them.
func (s *giniSession) assignment() cnf.Assignment {
	known := int(s.gini.MaxVar()) // Value panics beyond it
	values := make(cnf.Assignment, max(s.renumbered.highest(known), s.formula.NumVars())+1)
	for v := 1; v <= known; v++ {
		values[s.renumbered.out(cnf.Lit(v))] = s.gini.Value(z.Var(v).Neg())
	}
	return values
}

// core reads why gini failed, and makes the session safe to use again.
func (s *giniSession) core() []cnf.Lit {
	var core []cnf.Lit
	for _, lit := range s.gini.Why(nil) {
		core = append(core, s.renumbered.out(-cnf.Lit(lit.Dimacs())))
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
func (s *giniSession) toGini(lit cnf.Lit) z.Lit { return z.Dimacs2Lit(int(-s.renumbered.in(lit))) }
