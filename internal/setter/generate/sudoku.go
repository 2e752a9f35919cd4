package generate

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Sudoku yields grid puzzles, each a *sudoku.Puzzle with its *sudoku.Solution.
// An error ends the sequence: an *ImpossibleError, a *TimeoutError, an
// *EngineError, that of ctx, or one that says which option is malformed.
func Sudoku(ctx context.Context, o Options) iter.Seq2[Made, error] {
	p, err := newPlan(o)
	if err != nil {
		return failure(err)
	}
	return o.run(ctx, p.attempt)
}

// A draft is one puzzle while it is made.
type draft struct {
	*plan
	random *rand.Rand
	// puzzle has the rules and marks so far, and model states them.
	puzzle sudoku.Puzzle
	model  *model.Model
	// solution is the only way to complete givens.
	solution, givens grid
	// kernel is set if it can stand in for an engine.
	kernel *kernel.Solver
	// work counts the effort spent, in about the time of a conflict.
	work int
	// err is the first error. Once it is set every test fails, so loops run out.
	err error
}

// The distances of misses. An attempt that got further was closer.
const (
	levelMiss = (iota + 1) * 10000
	minimalMiss
	countMiss
	shapeMiss
)

func (p *plan) attempt(ctx context.Context, number int) outcome {
	d := &draft{plan: p, random: randomFor(p.Seed, number), puzzle: *p.blank}
	for _, stage := range []func(context.Context) *miss{d.layOut, d.chooseGivens, d.meetMinimal, d.meetLevel} {
		m := stage(ctx)
		if d.err != nil {
			return outcome{err: d.err}
		}
		if m != nil {
			return outcome{miss: *m}
		}
	}
	puzzle := d.withGivens(d.givens)
	solution := &sudoku.Solution{Puzzle: puzzle, Grid: puzzle.Grid(d.solution.ints())}
	text := string(d.givens)
	if !p.plain() {
		text = puzzle.String()
	}
	return outcome{Made: Made{puzzle, solution}, identity: identify(text)}
}

func (d *draft) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// layOut makes a full grid, with the regions, dots and cages that were asked for.
func (d *draft) layOut(ctx context.Context) *miss {
	if d.jigsaw {
		if !d.makeRegions(ctx) {
			return &miss{shapeMiss, "had regions that could not be filled"}
		}
	} else if d.restate(); !d.fill(ctx, 0) {
		d.fail(impossible("no grid meets %s", d.describeRules()))
		return nil
	}
	if d.markRules != nil {
		d.addMarks()
	}
	if d.killer {
		d.makeCages(ctx)
	}
	if d.Engine == nil && d.puzzle.Size == 9 && d.puzzle.Classic() {
		d.kernel = new(kernel.Solver)
	}
	return nil
}

func (d *draft) describeRules() string {
	if d.Template != nil {
		return "this puzzle's rules and givens; clausal check names the clues that clash"
	}
	return fmt.Sprintf("the rules %v at size %d", d.puzzle.Rules, d.puzzle.Size)
}

// restate brings the model up to date with the puzzle.
func (d *draft) restate() {
	m, err := d.puzzle.Model()
	d.fail(err)
	if err == nil {
		d.model = m
	}
}

// fill finds a random solution, within a number of conflicts unless that is 0.
func (d *draft) fill(ctx context.Context, conflicts int) bool {
	if d.err != nil {
		return false
	}
	e := choose.InProcess(choose.Effort{Seed: d.random.Uint64(), MaxConflicts: conflicts})
	values, err := engine.Solve(ctx, e, engine.Query{Model: d.model})
	if !errors.Is(err, choose.ErrGaveUp) {
		d.fail(err)
	}
	if values == nil {
		return false
	}
	d.solution = d.gridOf(values)
	d.rename()
	return true
}

// rename shuffles the values, where the rules allow it. Each value is then
// exactly as likely in each cell, whatever the search prefers.
func (d *draft) rename() {
	if !interchangeable(&d.puzzle) || d.fixed.givens() > 0 {
		return
	}
	names := d.random.Perm(d.puzzle.Size)
	for cell, value := range d.solution {
		d.solution[cell] = byte(names[value-1] + 1)
	}
}

// withGivens returns a copy of the puzzle with these givens.
func (d *draft) withGivens(givens grid) *sudoku.Puzzle {
	p := d.puzzle
	p.Rules, p.Clues = slices.Clip(p.Rules), slices.Clip(p.Clues)
	p.Givens = p.Grid(givens.ints())
	return &p
}
