package grade

import (
	"context"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
)

// solutionTime bounds the look for a solution, which the verdict does not wait on.
const solutionTime = 3 * time.Second

// lookForSolutions warns of a side that has none. Two contradictions are equivalent,
// whatever they say, so that verdict would prove nothing about the student's work.
func (g *grading) lookForSolutions(ctx context.Context, r *Report) {
	ctx, cancel := context.WithTimeout(ctx, solutionTime)
	defer cancel()
	exercise, file := cnf.Satisfiable, cnf.Satisfiable // a counterexample is a solution of one side
	switch r.Verdict {
	case Equivalent:
		exercise = g.solveExercise(ctx, g.together)
		file = exercise
	case TooWeak:
		exercise = g.solveExercise(ctx, func() *cnf.Formula { return g.rules })
	case TooStrong:
		file = g.solve(ctx, g.file.rules)
	default:
	}
	if g.takesGivens && len(g.file.givens) > 0 && file == cnf.Satisfiable {
		file = g.solve(ctx, g.file.source.Formula)
	}
	switch {
	case exercise == cnf.Unsatisfiable && r.Verdict == Equivalent:
		r.Verdict, r.NoSolution = Vacuous, "both"
		r.warn("the exercise has no solution, and nor has the file: any contradiction would be as equivalent, so check the clauses by other means")
	case exercise == cnf.Unsatisfiable:
		r.NoSolution = "exercise"
		r.warn("the exercise has no solution, so only a contradiction can match it")
	case file == cnf.Unsatisfiable && r.Verdict == Equivalent:
		r.NoSolution, r.but = "submission", " in its rules, but the file has no solution"
		r.warn("with its givens, the file has no solution")
	case file == cnf.Unsatisfiable:
		r.NoSolution = "submission"
		r.warn("the file has no solution at all")
	case file == cnf.Unknown && r.Verdict == Equivalent:
		r.but = ", but no solution was found"
		r.warn("there was no time to find a solution; if the exercise has none, any contradiction would be as equivalent")
	}
}

func (g *grading) solve(ctx context.Context, f *cnf.Formula) cnf.Verdict {
	result, _ := g.solver.Load(f).Solve(ctx) // beside an error, the verdict is Unknown
	return result.Verdict
}

// solveExercise asks once for a whole class, if the answer is yes.
func (g *grading) solveExercise(ctx context.Context, formula func() *cnf.Formula) cnf.Verdict {
	if g.takesGivens && !g.solvable.Load() { // the native search fills an empty grid far sooner
		values, _ := engine.Solve(ctx, choose.InProcess(choose.Effort{}), engine.Query{Model: g.model})
		g.solvable.CompareAndSwap(false, values != nil)
	}
	if g.solvable.Load() {
		return cnf.Satisfiable
	}
	verdict := g.solve(ctx, formula())
	g.solvable.CompareAndSwap(false, verdict == cnf.Satisfiable)
	return verdict
}

// together joins the clauses of two sides that are equivalent. Each may state what
// the other leaves a solver to find out.
func (g *grading) together() *cnf.Formula {
	f, shift := g.rules.Clone(), cnf.Var(g.rules.NumVars()-len(g.atoms))
	for _, clause := range g.file.rules.Clauses() {
		clause = slices.Clone(clause)
		for i, lit := range clause {
			if int(lit.Var()) > len(g.atoms) {
				clause[i] = withSign(lit.Var()+shift, lit)
			}
		}
		f.Add(clause...)
	}
	return f
}
