package sudoku

import (
	"iter"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A builder is what a variant states its rules with. It speaks of cells, and
// gives each rule the name, the role and the clues of the variant at hand.
type builder struct {
	*shape
	m *model.Model
	// own is nil if the puzzle has no require and no definition.
	own *ownRules
	// stored is that of the puzzle.
	stored bool
	// sums are those of the clues so far whose values may repeat.
	sums []weighted
	// rule is the next rule to be stated, but for its constraint.
	rule model.Rule
}

func (b *builder) size() int { return b.board.Size }

func (b *builder) varAt(cell Cell) model.Var { return b.vars[cell.Row-1][cell.Column-1] }

func (b *builder) varsAt(cells []Cell) []model.Var {
	return lists.Map(cells, b.varAt)
}

// seenFrom returns the row or column beside a place, nearest cell first.
func (b *builder) seenFrom(place Cell) []model.Var {
	s, _ := inward(place, b.size())
	return b.varsAt(walk(s.from(place), s, b.size()))
}

// pairs yields every two cells of the board that are one of the steps apart.
func (b *builder) pairs(steps []step) iter.Seq2[Cell, Cell] {
	return func(yield func(Cell, Cell) bool) {
		for _, cell := range b.board.Cells() {
			for _, s := range steps {
				if other := s.from(cell); b.board.has(other) && !yield(cell, other) {
					return
				}
			}
		}
	}
}

func (b *builder) require(c model.Constraint) {
	rule := b.rule
	rule.Constraint = c
	b.m.AddRule(rule)
}

// imply is require for a constraint that follows from the others of its clue.
func (b *builder) imply(c model.Constraint) {
	rule := b.rule
	rule.Constraint, rule.Implied = c, true
	b.m.AddRule(rule)
}

// requireOfPair states one of a board rule's many constraints, named by its cells.
func (b *builder) requireOfPair(first, second Cell, c model.Constraint) {
	these, those := b.m.Name(b.varAt(first)), b.m.Name(b.varAt(second))
	b.m.AddRule(meta.With(
		model.Rule{Name: b.rule.Name + " " + these + " " + those, Constraint: c},
		meta.Rule{Label: b.rule.Label + " between " + these + " and " + those, Gloss: b.rule.Gloss},
	))
}

// startFamily says that the next units lie side by side, as the rows of a grid do.
func (b *builder) startFamily() { b.rule.Family = uint16(len(b.units) + 1) }

// unit states that the cells hold every value once. It adds to the shape, so
// only a board rule's state may call it.
func (b *builder) unit(name string, cells []Cell) { b.labelledUnit(name, "", cells) }

// labelledUnit is unit for one whose name is not for players.
func (b *builder) labelledUnit(name, label string, cells []Cell) {
	vars := b.varsAt(cells)
	b.m.AddRule(meta.With(
		model.Rule{Name: name, Constraint: model.AllDifferent{Vars: vars}},
		meta.Rule{Label: label, Role: b.rule.Role, Family: b.rule.Family},
	))
	for _, v := range vars {
		b.unitsOf[v] = append(b.unitsOf[v], len(b.units))
	}
	b.units = append(b.units, block{name, vars})
}

// restrict leaves each of the cells only the values that keep accepts.
func (b *builder) restrict(cells []Cell, keep func(value int) bool) {
	for _, v := range b.varsAt(cells) {
		b.require(model.In{Var: v, Values: model.Range(1, b.size()).Filter(keep)})
	}
}

func (b *builder) relation(first, second Cell, allows func(a, b int) bool) model.Relation {
	return model.Relation{A: b.varAt(first), B: b.varAt(second), Allows: allows}
}

// chain relates each of the cells to the next.
func (b *builder) chain(cells []Cell, allows func(a, b int) bool) {
	for i := 1; i < len(cells); i++ {
		b.require(b.relation(cells[i-1], cells[i], allows))
	}
}

// total caps a sum of n cells just out of their reach. That changes no answer,
// and keeps all arithmetic on it small.
func (b *builder) total(sum, n int) int { return min(sum, n*b.size()+1) }

func times(coefficient int, vars []model.Var) []model.Term {
	return lists.Map(vars, func(v model.Var) model.Term { return v.Times(coefficient) })
}

func equalSums(these, those []model.Var) model.Linear {
	return model.Linear{Terms: append(times(1, these), times(-1, those)...)}
}
