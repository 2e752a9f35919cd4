package choose

import (
	"context"
	"iter"
	"time"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/classic"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

const (
	// giniGrids is how many puzzles a batch has before it counts as long. It is a number of
	// puzzles and no time, so that a batch prints the same on every run.
	giniGrids = 100
	// giniHeadStart is how long gini has before a puzzle counts as hard.
	giniHeadStart = 250 * time.Millisecond
	// A count with a limit this low is mostly a test of uniqueness. The native search
	// settles most of those within countHeadStart, before a formula could be encoded.
	maxShortCount  = 100
	countHeadStart = 50 * time.Millisecond
	// asideHeadStart is enough for nearly every question on the side about a hard killer.
	asideHeadStart = time.Second
)

// A situation is what decides who answers, beside the question itself. As an engine, it
// passes each question on to the one that the table names.
type situation struct {
	// name is Auto, Native, or the name of the solver that the user has chosen.
	name   string
	solver solver.Solver
	encode encode.Options
	effort Effort
	// kernel is set if the model is that of a classic 9x9 grid.
	kernel *classic.Kernel
	// number is the puzzle's place in its batch, from 1.
	number int
	// aside is set for a question whose solutions are not shown.
	aside bool
}

// table says who answers. The first row that fits decides.
func (s situation) table(q engine.Query, counting bool) engine.Engine {
	gini := viaFormula{Gini, solver.Gini{}, s.encode}
	cdcl := viaFormula{CDCL, ownSolver{effort: s.effort}, s.encode}
	native := search.Engine{Seed: s.effort.Seed, MaxConflicts: s.effort.MaxConflicts}
	isClassic := s.kernel != nil
	suitsSearch := isClassic || search.Suits(q.Model)

	switch {
	// Whoever names a solver or an encoding wants it to run.
	case s.name != Auto && s.name != Native:
		return viaFormula{s.name, s.solver, s.encode}
	case s.encode != encode.Options{}:
		return engine.Takeover{First: gini, HeadStart: giniHeadStart, Then: cdcl}

	// A classic 9x9 grid is never hard, but it may have very many solutions. The head start
	// shrinks along a batch, so that all its counts together wait about a second.
	case isClassic && (s.name == Native || s.number > giniGrids):
		return s.kernel
	case isClassic && counting:
		return engine.Takeover{First: gini, HeadStart: giniHeadStart / time.Duration(s.number), Then: s.kernel}
	case isClassic:
		return gini

	// Models with wide integers or very many rules are beyond the native search, and only
	// cdcl can do without the clauses of a large rule.
	case !suitsSearch, s.name != Native && encoder.HasLargeRule(q.Model):
		return cdcl

	case s.name == Native:
		return native
	case s.aside:
		return engine.Race{First: native, HeadStart: asideHeadStart, Rival: cdcl}
	case counting && s.number > 1 && 0 < q.Limit && q.Limit <= maxShortCount:
		return engine.Race{First: native, HeadStart: countHeadStart, Rival: cdcl}
	default:
		return engine.Takeover{First: gini, HeadStart: giniHeadStart, Then: engine.Race{First: cdcl, Rival: native}}
	}
}

func (s situation) Enumerate(ctx context.Context, q engine.Query) iter.Seq2[model.Assignment, error] {
	return s.table(q, false).Enumerate(ctx, q)
}

func (s situation) Count(ctx context.Context, q engine.Query) (int, error) {
	return engine.Count(ctx, s.table(q, true), q)
}
