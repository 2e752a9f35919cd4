package generate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// MaxSize is the largest grid that is made.
const MaxSize = 25

// The names that Rules takes beside those of a puzzle file.
const (
	Killer  = "killer"
	Jigsaw  = "jigsaw"
	Samurai = "samurai"
)

// Options say what grid puzzles to make. The zero value asks for one classic
// 9x9 of any level.
type Options struct {
	Batch
	// Size is 9 unless it is set.
	Size int
	// Rules holds names from sudoku.RuleNames, Killer, Jigsaw and Samurai.
	Rules []string
	// Template, if not nil, is a puzzle to complete with as few givens as can be
	// found. It keeps all that it has, and is not changed.
	Template *sudoku.Puzzle
	// Symmetry is Rotate180 unless it is set. Where that would stand in the way,
	// with a Template or with Minimal beyond 9x9, it is NoSymmetry.
	Symmetry Symmetry
	// Clues is the exact number of givens, and Blanks that of open cells. At most
	// one of them may be set.
	Clues, Blanks *int
	// Minimal asks that no single given can go.
	Minimal bool
	// Difficulty, unless empty, is the level that explain.Rate must find.
	// Without it, killers and boards beyond 9x9 are at most hard.
	Difficulty explain.Level
	// Requires, unless empty, names a technique that the solution must use.
	Requires string
	// Engine, if not nil, judges uniqueness in place of the fastest engine.
	Engine engine.Engine
}

// A plan is a set of options, checked and prepared. It does not change.
type plan struct {
	Options
	board
	// blank is what every attempt starts from: no regions, cages or dots of its
	// own making yet, and only the template's givens, which fixed also holds.
	blank  *sudoku.Puzzle
	fixed  grid
	orbits []orbit
	// markRules are the rules that call for every dot, X or V to be drawn.
	markRules      []string
	killer, jigsaw bool
	// target is the number of givens to reach, or anyNumber.
	target int
	// ceiling is the highest rating allowed, or 0 if puzzles are not rated.
	ceiling float64
}

const anyNumber = -1

func newPlan(o Options) (*plan, error) {
	p := &plan{Options: o, target: anyNumber}
	if err := p.setShape(); err != nil {
		return nil, err
	}
	if p.Symmetry == "" {
		p.Symmetry = Rotate180
		if o.Template != nil || o.Minimal && len(p.blank.Givens) > 9 {
			p.Symmetry = NoSymmetry
		}
	}
	if !slices.Contains(Symmetries, p.Symmetry) {
		return nil, fmt.Errorf("unknown symmetry %q; choose from %v", p.Symmetry, Symmetries)
	}
	p.board = newBoard(p.blank, p.Symmetry)
	for _, c := range p.cells {
		p.fixed = append(p.fixed, byte(p.blank.Givens[c.Row-1][c.Column-1]))
	}
	p.orbits = p.board.orbits(p.fixed)
	if err := cmp.Or(p.setTarget(), p.setCeiling()); err != nil {
		return nil, err
	}
	return p, cmp.Or(p.refuseCount(), p.refuseLevel())
}

// setShape makes the blank puzzle, and sorts out the rules.
func (p *plan) setShape() error {
	var samurai bool
	var rules []string
	for _, name := range p.Rules {
		switch name = strings.ToLower(name); name {
		case Killer:
			p.killer = true
		case Jigsaw:
			p.jigsaw = true
		case Samurai:
			samurai = true
		default:
			if !slices.Contains(sudoku.RuleNames(), name) {
				return fmt.Errorf("unknown rule %.40q; choose from %s", name, strings.Join(RuleNames(), ", "))
			}
			rules = append(rules, name)
		}
	}
	var err error
	if p.blank, err = p.blankPuzzle(samurai); err != nil {
		return err
	}
	if p.jigsaw && (p.blank.Samurai || p.Template != nil) {
		return errors.New("jigsaw regions are made only for an empty single grid")
	}
	trial := *p.blank
	if err := trial.AddRules(rules...); err != nil {
		return err
	}
	for _, name := range trial.Rules[len(p.blank.Rules):] {
		if marksOf(name) != nil {
			p.markRules = append(p.markRules, name)
		} else {
			p.blank.Rules = append(slices.Clip(p.blank.Rules), name)
		}
	}
	return nil
}

func (p *plan) blankPuzzle(samurai bool) (*sudoku.Puzzle, error) {
	size := cmp.Or(p.Size, 9)
	switch t := p.Template; {
	case t != nil && (p.Size != 0 && p.Size != t.Size || samurai && !t.Samurai):
		return nil, errors.New("a puzzle to complete keeps its own size and layout")
	case t != nil && len(t.Unapplied) > 0:
		return nil, fmt.Errorf("new givens might break a rule that is not applied, %.200q; state it with require: instead, or remove it", t.Unapplied[0])
	case t != nil:
		blank := *t
		return &blank, t.Validate()
	case size < sudoku.MinSize || size > MaxSize:
		return nil, fmt.Errorf("the size must be %d to %d, not %d", sudoku.MinSize, MaxSize, size)
	case samurai && size != 9:
		return nil, fmt.Errorf("a samurai is made of 9x9 grids, not %dx%[1]d", size)
	case samurai:
		return sudoku.NewSamurai(), nil
	}
	return sudoku.New(size)
}

func (p *plan) setTarget() error {
	asked := cmp.Or(p.Clues, p.Blanks)
	switch {
	case asked == nil:
		return nil
	case p.Clues != nil && p.Blanks != nil:
		return errors.New("choose the number of clues or of blanks, not both")
	case *asked < 0:
		return fmt.Errorf("a number of clues or blanks cannot be %d", *asked)
	case *asked > len(p.cells):
		return impossible("the board has only %d cells, not %d", len(p.cells), *asked)
	case p.Clues != nil:
		p.target = *asked
	default:
		p.target = len(p.cells) - *asked
	}
	return nil
}

// plain reports whether the rules are those of classic Sudoku and no others.
func (p *plan) plain() bool {
	return p.blank.Classic() && !p.killer && !p.jigsaw && p.markRules == nil
}

// interchangeable reports whether the rules treat all values alike, so that
// renaming them turns a solution into another.
func interchangeable(p *sudoku.Puzzle) bool {
	return len(p.Clues) == 0 && !slices.ContainsFunc(p.Rules, func(name string) bool {
		return name == "non-consecutive" || marksOf(name) != nil
	})
}

// RuleNames returns the names that Options.Rules takes.
func RuleNames() []string { return append([]string{Killer, Jigsaw, Samurai}, sudoku.RuleNames()...) }
