// Package check says whether a puzzle is proper, and if not, why: which clues
// clash and which is the likely typo, or where the solutions differ and what
// would settle it. Every answer comes from asking an engine about the puzzle
// with clues removed or added.
package check

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/solver"
)

// A Verdict says how many solutions a puzzle has.
type Verdict string

// The verdicts, spelled as JSON output has them.
const (
	None    Verdict = "none"
	Unique  Verdict = "unique"
	Several Verdict = "several"
)

func verdictOf(solutions []model.Assignment) Verdict {
	return []Verdict{None, Unique, Several}[min(len(solutions), 2)]
}

// Options say how to check. The zero Options work in this process, on one core.
type Options struct {
	Engine engine.Engine
	// Decider, if not nil, takes the place of Engine for the verdict, which is the one
	// question about the puzzle as it stands.
	Decider engine.Engine
	// Diagnoser, if not nil, takes the place of Engine for the many questions that explain
	// a puzzle with no solution. None of their solutions is shown.
	Diagnoser engine.Engine
	// Solver, if not nil, is the SAT solver that shrinks a conflict.
	Solver  solver.Solver
	Workers int
	// Stats, if not nil, is added to.
	Stats *engine.Stats
	// Redundant asks which clues a proper puzzle could do without.
	Redundant bool
	// VerdictOnly asks for no more than the verdict and its solutions.
	VerdictOnly bool
	// Patience, unless it is 0, is how long Additions and then Common may take together. One that
	// is not found by then is left nil.
	Patience time.Duration
}

// A Report is the result of a check. Which fields are set depends on the verdict.
type Report struct {
	Puzzle  puzzles.Puzzle
	Model   *model.Model
	Verdict Verdict
	// Solutions are the one solution, or two of several.
	Solutions []model.Assignment

	// Conflict is a set of clues that cannot all hold, though any fewer of them
	// can. It is empty if the rules clash with no clue at all.
	Conflict []model.Clue
	// Suspects are the clues whose removal alone leaves a solution, likeliest first.
	Suspects []Suspect

	// Common are the puzzle variables that are the same in all solutions.
	Common []model.Var
	// Additions are variables that, given their values in the first solution,
	// make it the only one. There are none if that would take too many.
	Additions []model.Var
	// isCutShort says that Options.Patience ran out.
	isCutShort bool

	// Redundant are the clues of which any one can go. It is nil unless asked for.
	Redundant []model.Clue
	// RedundantRules name the rules that can go whole, where clues are instances of rules.
	RedundantRules []string
}

// Run checks a puzzle. If it is stopped after the verdict is known, it returns a
// report of the verdict and its solutions along with the error.
func Run(ctx context.Context, p puzzles.Puzzle, o Options) (*Report, error) {
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	brief := Report{Puzzle: p, Model: m}
	if brief.Verdict, brief.Solutions, err = Decide(ctx, m, o); err != nil {
		return nil, err
	}
	r, c := brief, &checker{Options: o, puzzle: p, model: m}
	switch rules, grouped := kind.Can[Grouped](p); {
	case o.VerdictOnly:
	case r.Verdict == None && grouped:
		r.Conflict, err = c.diagnoseByRule(ctx, rules)
	case r.Verdict == None:
		r.Conflict, r.Suspects, err = c.diagnose(ctx)
	case r.Verdict == Several:
		r.Common, r.Additions, err = c.ambiguity(ctx, r.Solutions)
		r.isCutShort = r.Common == nil
	case o.Redundant:
		r.Redundant, r.RedundantRules, err = c.redundant(ctx, r.Solutions[0])
	}
	if err != nil {
		return &brief, err
	}
	return &r, nil
}

// Decide returns the verdict alone, with up to two solutions.
func Decide(ctx context.Context, m *model.Model, o Options) (Verdict, []model.Assignment, error) {
	c := checker{Options: o}
	solutions, err := c.ask(ctx, o.Decider, engine.Query{Model: m, Limit: 2, Workers: o.Workers})
	return verdictOf(solutions), solutions, err
}

type checker struct {
	Options
	puzzle  puzzles.Puzzle
	model   *model.Model
	statsMu sync.Mutex
}

// solutions asks on one core, as one of many questions.
func (c *checker) solutions(ctx context.Context, m *model.Model, limit int) ([]model.Assignment, error) {
	return c.ask(ctx, c.Engine, engine.Query{Model: m, Limit: limit})
}

// ask puts a question to e, or if that is nil, to the engine for all questions.
func (c *checker) ask(ctx context.Context, e engine.Engine, q engine.Query) (solutions []model.Assignment, err error) {
	if c.Stats != nil {
		q.Stats = new(engine.Stats)
		defer func() {
			c.statsMu.Lock()
			defer c.statsMu.Unlock()
			c.Stats.Add(*q.Stats)
		}()
	}
	e = cmp.Or(e, c.Engine, choose.InProcess(choose.Effort{}))
	if solutions, err = engine.Collect(ctx, e, q); err != nil {
		return nil, err
	}
	return solutions, nil
}

// forEach asks one independent question about each clue, on all the workers.
func forEach[T any](ctx context.Context, workers int, clues []model.Clue, question func(context.Context, model.Clue) (T, error)) ([]T, error) {
	answers := make([]T, len(clues))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(workers, 1))
	for i, clue := range clues {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				answers[i], err = question(ctx, clue)
			}
			return err
		})
	}
	return answers, group.Wait()
}
