package sat

import (
	"cmp"
	"context"
	"errors"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// Presolve implements engine.Incremental.
func (e Engine) Presolve(ctx context.Context, q engine.Query) (*model.Model, error) {
	return presolved(ctx, q.Model, e.Options, q.Stats)
}

// Open implements engine.Incremental.
func (e Engine) Open(ctx context.Context, q engine.Query) (engine.Session, error) {
	e.Options.Soft = true
	encoded, err := encodePresolved(ctx, q.Model, e.Options, q.Stats)
	if err != nil {
		return nil, err
	}
	s := &session{encoded: encoded, stats: q.Stats, loaded: encoded.Formula.NumClauses()}
	// The formula goes on growing, and a solver may read it late.
	s.solver = cmp.Or[solver.Solver](e.Solver, solver.Gini{}).Load(encoded.Formula.Clone())
	s.controls, _ = s.solver.(cdcl.Controls)
	return s, nil
}

// A session is an engine.Session on one formula.
type session struct {
	encoded *encoder.Encoder
	builder *encode.Builder // nil until a counter is asked for
	stats   *engine.Stats
	solver  solver.Session
	// controls is nil for a solver that takes no budget and no preferences.
	controls cdcl.Controls
	// loaded is how many of the formula's clauses the solver has.
	loaded int
	// last is the solver's latest model.
	last cnf.Assignment
}

func (s *session) Literal(c model.In) (cnf.Lit, error) { return s.encoded.Literal(c) }
func (s *session) Add(clause ...cnf.Lit)               { s.encoded.Formula.Add(clause...) }
func (s *session) TakesBudgets() bool                  { return s.controls != nil }
func (s *session) Close()                              { release(s.solver) }

func (s *session) Cost() (constant int, chains [][]engine.Soft) {
	for i, soft := range s.encoded.Soft {
		if i == 0 || !soft.Follows {
			chains = append(chains, nil)
		}
		chains[len(chains)-1] = append(chains[len(chains)-1], engine.Soft{Lit: soft.Lit, Weight: soft.Weight})
	}
	return s.encoded.Offset, chains
}

func (s *session) Counter(lits []cnf.Lit) (_ []cnf.Lit, err error) {
	if s.builder == nil {
		if s.builder, err = encode.NewBuilder(s.encoded.Formula, encode.Options{}); err != nil {
			return nil, err
		}
	}
	return s.builder.Counter(lits)
}

// Prefer takes the auxiliary variables, of which the values say nothing, from the latest model.
func (s *session) Prefer(values model.Assignment) {
	if s.controls == nil {
		return
	}
	for v := cnf.Lit(1); int(v) < len(s.last); v++ {
		if s.last[v] {
			s.controls.Prefer(v)
		} else {
			s.controls.Prefer(-v)
		}
	}
	for v, value := range values {
		s.prefer(s.encoded.Map[v], value)
	}
	for _, soft := range s.encoded.Soft {
		s.controls.Prefer(soft.Lit)
	}
}

// prefer asks for the literals that hold when a variable has the value.
func (s *session) prefer(block encode.Block, value int) {
	if block.Code == nil {
		return
	}
	index := block.Values.Index(value)
	for i, lit := range block.Code.Lits {
		if view := block.Code.View; view == encode.DirectView && i != index || view == encode.OrderView && i >= index ||
			view == encode.BinaryView && value>>i&1 == 0 {
			lit = -lit
		}
		s.controls.Prefer(lit)
	}
}

func (s *session) Solve(ctx context.Context, budget int64, assumptions ...cnf.Lit) (engine.Outcome, error) {
	for formula := s.encoded.Formula; s.loaded < formula.NumClauses(); s.loaded++ {
		s.solver.Add(formula.Clause(s.loaded)...)
	}
	if s.controls != nil {
		s.controls.Budget(budget)
	}
	var question engine.Stats
	result, err := question.Solve(ctx, s.solver, assumptions...)
	s.stats.Add(question)
	outcome := engine.Outcome{Verdict: result.Verdict, Core: result.Core, Work: question.Work}
	if errors.Is(err, cdcl.ErrBudget) {
		return outcome, nil
	}
	if err == nil && result.Verdict == cnf.Satisfiable {
		s.last = result.Assignment
		outcome.Values, err = decode.Values(s.encoded.Map, result.Assignment)
	}
	return outcome, err
}
