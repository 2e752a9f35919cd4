// Package logic answers questions about a theory: its models, its minimal
// contradictions, and what follows from it.
package logic

import (
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/solver"
)

// solveChecked trusts no solver's model.
func solveChecked(ctx context.Context, session solver.Session, f *cnf.Formula, assumptions ...cnf.Lit) (solver.Result, error) {
	result, err := session.Solve(ctx, assumptions...)
	if result.Verdict == cnf.Satisfiable {
		if i := f.Falsified(result.Assignment); i >= 0 {
			return solver.Result{}, fmt.Errorf("the solver's model is wrong: clause %d is false", i+1)
		}
	}
	return result, err
}

// Solve returns one model, or nil if there is none.
func Solve(ctx context.Context, t *theory.Theory, s solver.Solver) (cnf.Assignment, error) {
	result, err := solveChecked(ctx, s.Load(t.Formula), t.Formula)
	return result.Assignment, err
}

// Core returns statements that cannot all hold beside the facts, though any
// fewer of them can. The theory and the facts together must have no model.
func Core(ctx context.Context, t *theory.Theory, s solver.Solver, facts ...cnf.Clause) ([]theory.Statement, error) {
	// Each statement gets a switch: a new variable without which it says nothing.
	f := new(cnf.Formula)
	f.NewVars(t.Formula.NumVars())
	for _, fact := range facts {
		f.Add(fact...)
	}
	first := f.NewVars(len(t.Statements)).Lit()
	var undecided, needed []cnf.Lit
	for i, statement := range t.Statements {
		on := first + cnf.Lit(i)
		undecided = append(undecided, on)
		for c := statement.First; c < statement.End; c++ {
			f.Add(append(t.Formula.Clause(c), -on)...)
		}
	}
	// Leave out one at a time. If the rest still clash, keep only what the solver used.
	session := s.Load(f)
	for len(undecided) > 0 {
		candidate := undecided[len(undecided)-1]
		undecided = undecided[:len(undecided)-1]
		result, err := solveChecked(ctx, session, f, undecided...)
		if err != nil {
			return nil, err
		}
		if result.Verdict == cnf.Satisfiable {
			needed = append(needed, candidate)
			session.Add(candidate)
			continue
		}
		session.Add(-candidate)
		slices.Sort(result.Core)
		undecided = slices.DeleteFunc(undecided, func(on cnf.Lit) bool {
			_, used := slices.BinarySearch(result.Core, on)
			if !used {
				session.Add(-on)
			}
			return !used
		})
	}
	var core []theory.Statement
	for _, on := range slices.Backward(needed) {
		core = append(core, t.Statements[on-first])
	}
	return core, nil
}
