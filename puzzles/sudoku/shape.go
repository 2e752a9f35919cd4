package sudoku

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A shape is what puzzles share when they differ only in givens and clues.
// It does not change once it is built.
type shape struct {
	// board is a puzzle of this shape with no givens and no clues.
	board *Puzzle
	base  *model.Model
	// vars is laid out like the board.
	vars [][]model.Var
	// units are the groups of Size cells that hold every value once.
	units []block
	// lines holds the rows and then the columns of each grid. They and the
	// regions, or boxes, are among the units.
	lines, regions []block
	// unitsOf lists, for each variable, the units that it is in.
	unitsOf [][]int
}

func newShape(p *Puzzle) *shape {
	board := &Puzzle{Size: p.Size, Box: p.Box, Samurai: p.Samurai, Givens: p.Grid(nil)}
	for _, row := range p.Regions {
		board.Regions = append(board.Regions, slices.Clone(row))
	}
	board.Rules = slices.Compact(slices.Sorted(slices.Values(p.Rules)))
	s := &shape{board: board, base: new(model.Model), vars: make([][]model.Var, board.boardSide())}
	for r := range s.vars {
		s.vars[r] = make([]model.Var, len(s.vars))
	}
	for _, cell := range board.Cells() {
		s.vars[cell.Row-1][cell.Column-1] = meta.Place(s.base, s.base.NewVar(cell.String(), model.Range(1, p.Size)), meta.Position(cell))
	}
	s.unitsOf = make([][]int, s.base.NumVars())
	b := &builder{shape: s, m: s.base}
	b.stateLines()
	s.lines = s.units
	b.stateRegions()
	s.regions = s.units[len(s.lines):]
	for _, name := range board.Rules {
		if state := boardRules[name].state; state != nil {
			b.rule = boardRules[name].template(name)
			state(b)
		}
	}
	return s
}

func (b *builder) stateLines() {
	for _, g := range b.board.subgrids() {
		b.startFamily()
		for r := 1; r <= b.size(); r++ {
			b.unit(fmt.Sprint("row ", g.top+r, g.suffix), walk(g.at(r, 1), step{0, 1}, b.size()))
		}
		b.startFamily()
		for c := 1; c <= b.size(); c++ {
			b.unit(fmt.Sprint("column ", g.left+c, g.suffix), walk(g.at(1, c), step{1, 0}, b.size()))
		}
	}
}

func (b *builder) stateRegions() {
	b.startFamily()
	b.rule.Role = meta.RoleBox
	word := "box "
	if b.board.Regions != nil {
		word = "region "
	}
	for i, cells := range b.board.regionCells(b.board.Cells()) {
		b.unit(fmt.Sprint(word, i+1), cells)
	}
}

// shareUnit reports whether the two variables are in one unit.
func (s *shape) shareUnit(a, b model.Var) bool {
	return slices.ContainsFunc(s.unitsOf[a], func(unit int) bool { return slices.Contains(s.unitsOf[b], unit) })
}

// allApart reports whether every two of the variables share a unit, and so differ.
func (s *shape) allApart(vars []model.Var) bool {
	for i, v := range vars {
		if slices.ContainsFunc(vars[:i], func(w model.Var) bool { return v == w || !s.shareUnit(v, w) }) {
			return false
		}
	}
	return true
}

type shapeKey struct {
	size           int
	box            Box
	samurai        bool
	regions, rules string
}

func (p *Puzzle) shapeKey() shapeKey {
	var regions []byte
	for _, row := range p.Regions {
		for _, label := range row {
			regions = append(regions, byte(label))
		}
	}
	return shapeKey{p.Size, p.Box, p.Samurai, string(regions), strings.Join(p.Rules, " ")}
}

// shapes is bounded, for in a file of jigsaws every shape is new.
var shapes = cache[shapeKey, *shape]{most: 32}

// sharedShape returns the shape of a valid puzzle.
func sharedShape(p *Puzzle) *shape {
	s, _ := shapes.get(p.shapeKey(), func() (*shape, error) { return newShape(p), nil })
	return s
}
