package grade

import (
	"context"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
)

// solutionTime bounds the look for a solution, which the verdict does not wait on.
const solutionTime = 5 * time.Second

// lookForSolutions warns of a side that has none. Two contradictions are equivalent,
// whatever they say, so that verdict would prove nothing about the student's work.
func (g *grading) lookForSolutions(ctx context.Context, r *Report, inReference, inFile *search) {
	ctx, cancel := context.WithTimeout(ctx, solutionTime)
	defer cancel()
	exercise, file := cnf.Satisfiable, cnf.Satisfiable // a counterexample is a solution of one side
	switch r.Verdict {
	case Equivalent:
		exercise = g.solveExercise(ctx, inFile) // which has both sides' clauses by now
		file = exercise
	case TooWeak:
		exercise = g.solveExercise(ctx, inReference)
	case TooStrong:
		file = inFile.decide(ctx)
	default:
	}
	if g.takesGivens && len(g.file.givens) > 0 && file == cnf.Satisfiable {
		result, _ := g.solver.Load(g.file.source.Formula).Solve(ctx) // beside an error, the verdict is Unknown
		file = result.Verdict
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

// decide says whether the search's formula has a solution.
func (q *search) decide(ctx context.Context) cnf.Verdict {
	if q.verdict == cnf.Unknown {
		q.anySolution(ctx)
	}
	return q.verdict
}

// solveExercise asks once for a whole class, if the answer is yes.
func (g *grading) solveExercise(ctx context.Context, q *search) cnf.Verdict {
	if g.takesGivens && !g.solvable.Load() { // the native search fills an empty grid far sooner
		values, _ := engine.Solve(ctx, choose.InProcess(choose.Effort{}), engine.Query{Model: g.model})
		g.solvable.CompareAndSwap(false, values != nil)
	}
	if g.solvable.Load() {
		return cnf.Satisfiable
	}
	verdict := q.decide(ctx)
	g.solvable.CompareAndSwap(false, verdict == cnf.Satisfiable)
	return verdict
}
