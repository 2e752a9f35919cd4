package sudoku

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// The rule of 45: whole units have a known total, and so have cages. Where
// cages nearly tile a block of units, that gives the sum of the few cells that
// stick into or out of it. No solver finds such sums by itself in good time.

// Beyond these numbers of cells, an implied sum costs more than it saves.
const (
	maxImpliedCells    = 3
	maxImpliedDistinct = 6 // where the cells all differ
)

// A piece is a distinct sum, such as a cage, with the clues that it rests on.
type piece struct {
	model.DistinctSum
	clues []model.Clue
}

// A tiling is a set of pieces that do not overlap.
type tiling struct {
	pieces []piece
	// pieceOf is indexed by variable, and holds noPiece where there is none.
	pieceOf []int
}

const noPiece = -1

// newTiling takes the model's distinct sums as they come, leaving out any that
// overlaps an earlier one.
func newTiling(m *model.Model) *tiling {
	t := &tiling{pieceOf: slices.Repeat([]int{noPiece}, meta.Base(m).NumVars())}
	taken := func(v model.Var) bool { return t.pieceOf[v] != noPiece }
	for _, rule := range m.Rules() {
		if sum, ok := rule.Constraint.(model.DistinctSum); ok && !slices.ContainsFunc(sum.Vars, taken) {
			for _, v := range sum.Vars {
				t.pieceOf[v] = len(t.pieces)
			}
			t.pieces = append(t.pieces, piece{sum, rule.Clues})
		}
	}
	return t
}

// implySums adds the sums that follow from the units and the distinct sums.
func (b *builder) implySums() {
	t := newTiling(b.m)
	if len(t.pieces) == 0 {
		return
	}
	stated := map[string]bool{}
	for _, p := range t.pieces {
		stated[equation{plus: slices.Clone(p.Vars), total: p.Total}.normal().key()] = true
	}
	imply := func(name string, role meta.Role, e equation) {
		if c, worthwhile := b.constraintOf(e); worthwhile && !stated[e.key()] {
			stated[e.key()] = true
			b.m.AddRule(meta.With(
				model.Rule{Name: name, Constraint: c, Clues: e.clues, Implied: true},
				meta.Rule{Label: "the " + name, Role: role},
			))
		}
	}
	for _, block := range b.blocks(t) {
		for _, e := range t.equations(block, b.size()) {
			imply("total of "+block.name, 0, e)
		}
	}
	for _, e := range b.shortSums(t) {
		imply("total of several units", meta.RoleAlgebra, e)
	}
}

// An equation says that the values of plus, less those of minus, make total.
type equation struct {
	plus, minus []model.Var
	total       int
	clues       []model.Clue
}

// equations takes pieces away from the block's total in three ways: only those
// that lie wholly inside, those that lie mostly inside, and all that it meets.
func (t *tiling) equations(block block, size int) []equation {
	inside := make([]bool, len(t.pieceOf))
	shares := make([]int, len(t.pieces)) // how many cells of each piece are inside
	var bare []model.Var
	for _, v := range block.vars {
		inside[v] = true
		if i := t.pieceOf[v]; i == noPiece {
			bare = append(bare, v)
		} else {
			shares[i]++
		}
	}
	var equations []equation
	for _, takes := range []func(in, out int) bool{
		func(_, out int) bool { return out == 0 },
		func(in, out int) bool { return in > out },
		func(int, int) bool { return true },
	} {
		e := equation{plus: slices.Clone(bare), total: len(block.vars) * (size + 1) / 2}
		for i, p := range t.pieces {
			if in := shares[i]; in > 0 && e.cells() <= maxImpliedDistinct {
				e.account(p, takes(in, len(p.Vars)-in), inside)
			}
		}
		if len(e.clues) > 0 && e.cells() <= maxImpliedDistinct {
			equations = append(equations, e.normal())
		}
	}
	return equations
}

func (e equation) key() string { return fmt.Sprint(e.plus, e.minus, e.total) }

func (e equation) cells() int { return len(e.plus) + len(e.minus) }

// account enters a piece in a block's equation. Either its total is subtracted, and its
// cells outside the block count negatively, or its cells inside the block count
// positively. Setters call those outies and innies.
func (e *equation) account(p piece, take bool, inside []bool) {
	if take {
		e.total, e.clues = e.total-p.Total, append(e.clues, p.clues...)
	}
	for _, v := range p.Vars {
		if take && !inside[v] {
			e.minus = append(e.minus, v)
		} else if !take && inside[v] {
			e.plus = append(e.plus, v)
		}
	}
}

// normal spells an equation and its negation alike. If it has one side only, that is plus.
func (e equation) normal() equation {
	slices.Sort(e.plus)
	slices.Sort(e.minus)
	if slices.Compare(e.plus, e.minus) < 0 {
		e.plus, e.minus, e.total = e.minus, e.plus, -e.total
	}
	return e
}

func (b *builder) constraintOf(e equation) (c model.Constraint, worthwhile bool) {
	switch {
	case e.cells() == 0:
		return model.AnyOf{}, e.total != 0
	case len(e.minus) == 0 && b.allApart(e.plus):
		return model.DistinctSum{Vars: e.plus, Total: e.total}, true
	}
	return model.Linear{Terms: append(times(1, e.plus), times(-1, e.minus)...), Total: e.total}, e.cells() <= maxImpliedCells
}

// A block is one unit, or several that do not overlap.
type block struct {
	name string
	vars []model.Var
}

// blocks returns every unit, every run of rows or of columns, and every two
// regions that a piece joins.
func (b *builder) blocks(t *tiling) []block {
	blocks := slices.Clone(b.units)
	for lines := range slices.Chunk(b.lines, b.size()) {
		var all []model.Var
		for _, line := range lines {
			all = append(all, line.vars...)
		}
		for first := range lines {
			for last := first + 1; last < len(lines); last++ {
				blocks = append(blocks, block{lines[first].name + " to " + lines[last].name, all[first*b.size() : (last+1)*b.size()]})
			}
		}
	}
	for i, region := range b.regions {
		for _, other := range b.regions[:i] {
			if t.joins(other.vars, region.vars) {
				blocks = append(blocks, block{other.name + " and " + region.name, slices.Concat(other.vars, region.vars)})
			}
		}
	}
	return blocks
}

func (t *tiling) joins(these, those []model.Var) bool {
	return slices.ContainsFunc(these, func(v model.Var) bool {
		return t.pieceOf[v] != noPiece && slices.ContainsFunc(those, func(w model.Var) bool { return t.pieceOf[w] == t.pieceOf[v] })
	})
}
