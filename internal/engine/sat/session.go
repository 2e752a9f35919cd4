package sat

import (
	"context"
	"errors"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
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
	if s, ok := e.Solver.(interface {
		On(workers int) solver.Solver
	}); ok {
		e.Solver = s.On(q.Workers)
	}
	encoded, err := e.load(ctx, q.Model, q.Stats)
	if err != nil {
		return nil, err
	}
	s := &session{loaded: encoded, stats: q.Stats}
	s.controls, _ = s.solver.(cdcl.Controls)
	return s, nil
}

// A session is an engine.Session on one formula.
type session struct {
	loaded
	stats *engine.Stats
	// controls is nil for a solver that takes no budget and no preferences.
	controls cdcl.Controls
	// last is the solver's latest model.
	last cnf.Assignment
}

func (s *session) Add(clause ...cnf.Lit) { s.solver.Add(clause...) }
func (s *session) TakesBudgets() bool    { return s.controls != nil }
func (s *session) Close()                { s.release() }

func (s *session) Cost() (constant int, chains [][]engine.Soft) {
	for i, soft := range s.Soft {
		if i == 0 || !soft.Follows {
			chains = append(chains, nil)
		}
		chains[len(chains)-1] = append(chains[len(chains)-1], engine.Soft{Lit: soft.Lit, Weight: soft.Weight})
	}
	return s.Offset, chains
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
		s.prefer(s.Map[v], value)
	}
	for _, soft := range s.Soft {
		s.controls.Prefer(soft.Lit)
	}
}

// prefer asks for the literals that hold when a variable has the value.
func (s *session) prefer(block encode.Block, value int) {
	index := block.Values.Index(value)
	if block.Code == nil {
		for i := 0; block.First != 0 && i < block.Values.Len(); i++ {
			if lit := block.First.Lit() + cnf.Lit(i); i == index {
				s.controls.Prefer(lit)
			} else {
				s.controls.Prefer(-lit)
			}
		}
		return
	}
	for i, lit := range block.Code.Lits {
		if view := block.Code.View; view == encode.DirectView && i != index || view == encode.OrderView && i >= index ||
			view == encode.BinaryView && value>>i&1 == 0 {
			lit = -lit
		}
		s.controls.Prefer(lit)
	}
}

func (s *session) Solve(ctx context.Context, budget engine.Budget, assumptions ...cnf.Lit) (engine.Outcome, error) {
	if s.controls != nil {
		s.controls.Budget(budget.Conflicts)
		s.controls.Own().WorkBudget(budget.Propagations)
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
		outcome.Values, err = s.values(result.Assignment)
	}
	return outcome, err
}
