package logic

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/solver"
)

// A cube is a set of models: those that agree with one on all but some variables.
type cube struct {
	values cnf.Assignment
	free   []cnf.Var
}

// Models yields each model of the theory once. If the theory shows some variables
// only, models that differ in none of those count as one.
func Models(ctx context.Context, t *theory.Theory, s solver.Solver) iter.Seq2[cnf.Assignment, error] {
	return func(yield func(cnf.Assignment, error) bool) {
		for c, err := range cubes(ctx, t.Formula, t.Shown, s) {
			if err != nil {
				yield(nil, err)
			}
			if err != nil || !c.each(ctx, yield) {
				return
			}
		}
	}
}

// provedModels is Models for a solver that certifies. It yields nothing until the list is
// proved complete, or has most models, if that is positive.
func provedModels(ctx context.Context, t *theory.Theory, s solver.Solver, most int) iter.Seq2[cnf.Assignment, error] {
	return func(yield func(cnf.Assignment, error) bool) {
		var held []cube
		_, done, err := countCubes(ctx, t.Formula, t.Shown, s, most, manyCubes, func(c cube) { held = append(held, c) })
		if err != nil || !done {
			yield(nil, cmp.Or(err, errTooManyCubes))
			return
		}
		for _, c := range held {
			if !c.each(ctx, yield) {
				return
			}
		}
	}
}

// each yields the models of the cube, and reports whether to go on.
func (c cube) each(ctx context.Context, yield func(cnf.Assignment, error) bool) bool {
	for more := true; more; more = c.next() {
		if err := ctx.Err(); !yield(slices.Clone(c.values), err) || err != nil {
			return false
		}
	}
	return true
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

// cubes splits the models into cubes over the shown variables, or over all if shown is
// nil. Each is ruled out by a clause that the later ones must satisfy whole, so no two
// overlap.
func cubes(ctx context.Context, f *cnf.Formula, shown []cnf.Var, s solver.Solver) iter.Seq2[cube, error] {
	return func(yield func(cube, error) bool) {
		session, hidden := checkedSession{s.Load(f), f.Clone()}, hiddenVars(f, shown)
		for {
			result, err := session.Solve(ctx)
			if err = cmp.Or(err, limit.Check(ctx)); err != nil {
				yield(cube{}, err)
				return
			}
			if result.Verdict != cnf.Satisfiable {
				return
			}
			c, exclude := widen(session.formula, result.Assignment, hidden)
			if !yield(c, nil) {
				return
			}
			session.Add(exclude...)
			session.formula.Add(exclude...)
		}
	}
}

// hiddenVars says of each variable whether it is left out of shown.
func hiddenVars(f *cnf.Formula, shown []cnf.Var) []bool {
	hidden := slices.Repeat([]bool{shown != nil}, f.NumVars()+1)
	for _, v := range shown {
		hidden[v] = false
	}
	return hidden
}

// widen keeps the hidden variables and one true literal of each clause, and frees every
// other variable.
func widen(f *cnf.Formula, model cnf.Assignment, hidden []bool) (c cube, exclude cnf.Clause) {
	c.values = make(cnf.Assignment, f.NumVars()+1)
	kept := slices.Clone(hidden)
	for v := 1; v < len(hidden); v++ {
		c.values[v] = hidden[v] && model.Holds(cnf.Lit(v))
	}
	for _, clause := range f.Clauses() {
		if !slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return kept[lit.Var()] && model.Holds(lit) }) {
			lit := clause[slices.IndexFunc(clause, model.Holds)]
			kept[lit.Var()], c.values[lit.Var()] = true, lit > 0
			exclude = append(exclude, -lit)
		}
	}
	c.free = make([]cnf.Var, 0, f.NumVars()-len(exclude))
	for v := cnf.Var(f.NumVars()); v > 0; v-- {
		if !kept[v] {
			c.free = append(c.free, v)
		}
	}
	return c, exclude
}
