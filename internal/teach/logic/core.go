// Package logic answers questions about a theory: its models, its minimal
// contradictions, and what follows from it.
package logic

import (
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/solver"
)

// A checkedSession trusts no model that its solver finds for the formula.
type checkedSession struct {
	solver.Session
	formula *cnf.Formula
}

func (s checkedSession) Solve(ctx context.Context, assumptions ...cnf.Lit) (solver.Result, error) {
	result, err := s.Session.Solve(ctx, assumptions...)
	if err == nil {
		err = checkAnswer(s.formula, result.Answer)
	}
	if err != nil {
		return solver.Result{}, err
	}
	return result, nil
}

func checkAnswer(f *cnf.Formula, answer cnf.Answer) error {
	if answer.Verdict == cnf.Satisfiable {
		if i := f.Falsified(answer.Assignment); i >= 0 {
			return fmt.Errorf("the solver's model is wrong: clause %d is false", i+1)
		}
	}
	return nil
}

// Solve returns one model, or nil if there is none.
func Solve(ctx context.Context, t *theory.Theory, s solver.Solver) (cnf.Assignment, error) {
	result, err := checkedSession{s.Load(t.Formula), t.Formula}.Solve(ctx)
	return result.Assignment, err
}

// Core returns statements that cannot all hold beside the facts, though any
// fewer of them can. The theory and the facts together must have no model.
// A certify.Solver proves that they cannot, and is spared the questions on the way.
func Core(ctx context.Context, t *theory.Theory, s solver.Solver, facts ...cnf.Clause) ([]theory.Statement, error) {
	certifier, certified := s.(certify.Solver)
	if certified {
		s = certifier.Finder
	}
	f := withFacts(t, facts)
	first := f.NewVars(t.NumStatements()).Lit()
	selectors := make([]cnf.Lit, t.NumStatements())
	for i, statement := range t.AllStatements() {
		selectors[i] = first + cnf.Lit(i)
		for c := statement.First; c < statement.End; c++ {
			f.Add(append(t.Formula.Clause(c), -selectors[i])...)
		}
	}
	needed, err := conflict.Minimise(ctx, checkedSession{s.Load(f), f}, selectors)
	if err != nil {
		return nil, err
	}
	core := lists.Map(needed, func(selector cnf.Lit) theory.Statement { return t.Statement(int(selector - first)) })
	if certified {
		err = certifier.Prover.Refute(ctx, formulaOf(t, core, facts), certifier.Stats)
	}
	return core, err
}

// withFacts returns a formula of the facts, over the variables of the theory.
func withFacts(t *theory.Theory, facts []cnf.Clause) *cnf.Formula {
	f := new(cnf.Formula)
	f.NewVars(t.Formula.NumVars())
	for _, fact := range facts {
		f.Add(fact...)
	}
	return f
}

func formulaOf(t *theory.Theory, statements []theory.Statement, facts []cnf.Clause) *cnf.Formula {
	return withFacts(t, slices.Concat(facts, t.ClausesOf(statements...)))
}
