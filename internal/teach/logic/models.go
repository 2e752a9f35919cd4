package logic

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/solver"
)

// A cube is a set of models: those that agree with one on all but some variables.
type cube struct {
	values cnf.Assignment
	free   []cnf.Var
}

// Models yields each model of the theory once.
func Models(ctx context.Context, t *theory.Theory, s solver.Solver) iter.Seq2[cnf.Assignment, error] {
	return func(yield func(cnf.Assignment, error) bool) {
		for c, err := range cubes(ctx, t, s) {
			for more := true; more; more = c.next() {
				if err == nil {
					err = ctx.Err()
				}
				if !yield(slices.Clone(c.values), err) || err != nil {
					return
				}
			}
		}
	}
}

// next counts up in binary on the free variables, and reports false at the end.
func (c cube) next() bool {
	for _, v := range c.free {
		if c.values[v] = !c.values[v]; c.values[v] {
			return true
		}
	}
	return false
}

// Count returns the number of models, variables in no clause included. It stops
// once there are at least limit, if that is positive.
func Count(ctx context.Context, t *theory.Theory, s solver.Solver, limit int) (*big.Int, error) {
	count := new(big.Int)
	for c, err := range cubes(ctx, t, s) {
		if err != nil {
			return count, err
		}
		count.Add(count, new(big.Int).Lsh(big.NewInt(1), uint(len(c.free))))
		if limit > 0 && count.Cmp(big.NewInt(int64(limit))) >= 0 {
			break
		}
	}
	return count, nil
}

// cubes splits the models into cubes. Each is ruled out by a clause that the
// later ones must satisfy whole, so no two overlap.
func cubes(ctx context.Context, t *theory.Theory, s solver.Solver) iter.Seq2[cube, error] {
	return func(yield func(cube, error) bool) {
		session, formula := s.Load(t.Formula), t.Formula.Clone()
		for {
			result, err := solveChecked(ctx, session, formula)
			if err != nil {
				yield(cube{}, err)
			}
			if result.Verdict != cnf.Satisfiable {
				return
			}
			c, exclude := widen(formula, result.Assignment)
			if !yield(c, nil) {
				return
			}
			session.Add(exclude...)
			formula.Add(exclude...)
		}
	}
}

// widen keeps one true literal of each clause and frees every other variable.
func widen(f *cnf.Formula, model cnf.Assignment) (c cube, exclude cnf.Clause) {
	c.values = make(cnf.Assignment, f.NumVars()+1)
	kept := make([]bool, f.NumVars()+1)
	for _, clause := range f.Clauses() {
		if !slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return kept[lit.Var()] && model.Holds(lit) }) {
			lit := clause[slices.IndexFunc(clause, model.Holds)]
			kept[lit.Var()], c.values[lit.Var()] = true, lit > 0
			exclude = append(exclude, -lit)
		}
	}
	for v := cnf.Var(f.NumVars()); v > 0; v-- {
		if !kept[v] {
			c.free = append(c.free, v)
		}
	}
	return c, exclude
}
