package grade

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/answer"
)

// sideQuestionTime bounds the look for a solution where the verdict does not depend on it.
const sideQuestionTime = 5 * time.Second

// checkSolutions warns of a side that has none. Two contradictions are equivalent, whatever
// they say, so that verdict stands only once a solution is found. For a whole class, the
// flag remembers that the exercise has one.
func (r *Report) checkSolutions(ctx context.Context, solvable *atomic.Bool, solveExercise, solveFile func(context.Context) cnf.Verdict) {
	if r.Verdict != Equivalent {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, sideQuestionTime)
		defer cancel()
	}
	if !r.hasSolution {
		file := solveFile(ctx)
		if r.hasSolution = file == cnf.Satisfiable; file == cnf.Unsatisfiable {
			r.NoSolution = "submission"
			r.warn("the file has no solution at all")
		}
	}
	if r.Verdict != Equivalent && r.Verdict != TooWeak || solvable.Load() {
		return
	}
	switch exercise := solveExercise(ctx); {
	case exercise == cnf.Satisfiable:
		solvable.Store(true)
	case exercise == cnf.Unsatisfiable && r.Verdict == Equivalent:
		r.Verdict, r.NoSolution = Vacuous, "both"
		r.warn("the exercise has no solution, and nor has the file: any contradiction would be as equivalent, so check the clauses by other means")
	case exercise == cnf.Unsatisfiable:
		r.NoSolution = "exercise"
		r.warn("the exercise has no solution, so only a contradiction can match it")
	case r.Verdict == Equivalent:
		r.Verdict, r.hasSolution = Undecided, false
		r.note("the two have the same solutions, but there was no time to find one; if there is none, any contradiction would be as equivalent")
	}
}

func (g *grading) lookForSolutions(ctx context.Context, r *Report, inReference, inFile *search) {
	if r.Verdict == Equivalent {
		inReference = inFile // which has both sides' clauses by now
	}
	r.checkSolutions(ctx, &g.solvable, func(ctx context.Context) cnf.Verdict {
		if g.takesGivens { // the native search fills an empty grid far sooner
			if found, _ := answer.Solvable(ctx, g.model); found {
				return cnf.Satisfiable
			}
		}
		return inReference.decide(ctx)
	}, inFile.decide)
	if !g.takesGivens || len(g.file.givens) == 0 || r.NoSolution != "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, sideQuestionTime)
	defer cancel()
	if result, _ := g.Solver.Load(g.file.source.Formula).Solve(ctx); result.Verdict == cnf.Unsatisfiable { // beside an error, it is Unknown
		r.NoSolution = "submission"
		if r.warn("with its givens, the file has no solution"); r.Verdict == Equivalent {
			r.caveat = " in its rules, but the file has no solution"
		}
	}
}

// decide says whether the search's formula has a solution.
func (q *search) decide(ctx context.Context) cnf.Verdict {
	if q.verdict == cnf.Unknown {
		q.anySolution(ctx)
	}
	return q.verdict
}
