package sudoku

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/clausal-sat/clausal/internal/compile/tabulate"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// ownRules are a puzzle's definitions and requires, grounded on its shape. They cost far
// more than other clues, and the generator restates a puzzle hundreds of times, so they
// are shared like shapes.
type ownRules struct {
	// base is the shape's model, with the helpers that the rules need.
	base *model.Model
	// parts has, for the text of each require, the constraints that state it.
	parts func() map[string][]ground.Instance
	// warnings quote their rule, since puzzles that share it have it in different lines.
	warnings []string
}

const (
	// maxInstances bounds a puzzle's own rules far below a model's, because they are grounded
	// while the puzzle is read, which no deadline stops. Every two cells of a 16x16 fit.
	maxInstances = 200_000
	// tableWork bounds the making of one puzzle's tables, to about a second.
	tableWork = 12_000_000
)

type ownKey struct {
	shape *shape
	texts string
}

// ownCache keeps few, since each may take tens of megabytes.
var ownCache = cache[ownKey, *ownRules]{most: 4}

// formulas returns the texts of the definitions, and then those of the requires.
func (p *Puzzle) formulas() []string {
	texts := slices.Clone(p.Definitions)
	for _, c := range p.Clues {
		if c.Key == requireKey {
			texts = append(texts, c.Text)
		}
	}
	return texts
}

// ownRules returns nil for a puzzle that has none. The rest of the puzzle must be valid.
// Starts, if not nil, says where each of the formulas stands in a file.
func (p *Puzzle) ownRules(starts []source.Position) (*ownRules, error) {
	texts := p.formulas()
	if len(texts) == 0 {
		return nil, nil
	}
	s := sharedShape(p)
	return ownCache.get(ownKey{s, fmt.Sprintf("%d %t %q", len(p.Definitions), p.stored, texts)}, func() (*ownRules, error) {
		g := s.newGrounding(p.stored)
		for i, text := range texts {
			start, add := source.Position{Line: 1, Column: 1}, g.require
			if starts != nil {
				start = starts[i]
			}
			if i < len(p.Definitions) {
				add = g.scope.Declare
			}
			if err := add(text, start); err != nil {
				return nil, err
			}
		}
		return &ownRules{g.m, sync.OnceValue(g.tabulated), g.warnings}, nil
	})
}

// Warnings points out what is allowed in the puzzle's own rules but likely a slip, such
// as a loop over nothing. A malformed puzzle has none.
func (p *Puzzle) Warnings() []string {
	if len(p.formulas()) == 0 { // most puzzles of a batch, which need not be validated again
		return nil
	}
	if own, err := p.validate(); own != nil && err == nil {
		return slices.Clone(own.warnings)
	}
	return nil
}

// A grounding turns formulas about cells into constraints.
type grounding struct {
	m     *model.Model
	scope *ground.Scope
	// gap stands where a samurai has no cell, so that a mention of it can be refused.
	gap       model.Var
	texts     []string
	instances map[string][]ground.Instance
	warnings  []string
}

func (s *shape) newGrounding(stored bool) *grounding {
	g := &grounding{m: s.base.Extend(), gap: -1, instances: map[string][]ground.Instance{}}
	if s.board.Samurai {
		g.gap = g.m.NewHelper("gap", model.Of(0))
	}
	names := ground.Names{Constants: map[string]int{"N": s.board.Size}, Variables: map[string]model.Var{}, Limit: maxInstances, Stored: stored}
	grid := make([][]model.Var, len(s.vars))
	for r := range grid {
		grid[r] = slices.Repeat([]model.Var{g.gap}, len(grid))
	}
	for v, cell := range s.board.Cells() {
		grid[cell.Row-1][cell.Column-1] = model.Var(v)
		names.Variables[cell.String()], names.Variables[strings.ToUpper(cell.String())] = model.Var(v), model.Var(v)
	}
	names.Grids = map[string][][]model.Var{"cell": grid}
	g.scope = ground.NewScope(g.m, names)
	return g
}

func (g *grounding) require(text string, start source.Position) error {
	if _, done := g.instances[text]; done {
		return nil
	}
	var instances []ground.Instance
	var inGap error
	err := g.scope.Add(text, start, func(_ string, in ground.Instance) {
		g.m.Extend().Require("", in.Formula) // only now can arithmetic be found to overflow
		if instances = append(instances, in); inGap == nil && slices.Contains(in.Formula.Scope(), g.gap) {
			inGap = start.Errorf("the rule may name a place between the grids, which is no cell")
		}
	})
	g.texts, g.instances[text] = append(g.texts, text), instances
	for _, warning := range g.scope.Warnings() {
		if doubt, ok := errors.AsType[*source.Error](warning); ok {
			g.warnings = append(g.warnings, fmt.Sprintf("require %.60q: %s", source.OneLine(text), doubt.Cause))
		}
	}
	return cmp.Or(err, inGap)
}

func (g *grounding) tabulated() map[string][]ground.Instance {
	t, parts := tabulate.Tabulator{Model: g.m, Work: tableWork}, map[string][]ground.Instance{}
	for _, text := range g.texts {
		instances := g.instances[text]
		var whole model.And
		for _, in := range instances {
			whole = append(whole, in.Formula)
		}
		if len(whole) > 1 && tabulate.IsTiny(whole) {
			instances = []ground.Instance{{Formula: whole}}
		}
		for _, in := range instances {
			for _, c := range t.Restate(in.Formula) {
				parts[text] = append(parts[text], ground.Instance{Values: in.Values, Formula: c})
			}
		}
	}
	return parts
}
