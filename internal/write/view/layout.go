package view

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/model"
)

// A Layout places a puzzle's variables on a board, counted from 1. A variable
// may stand in several slots, as a letter does, or in none.
type Layout struct {
	Rows    int    `json:"rows"`
	Columns int    `json:"columns"`
	Slots   []Slot `json:"slots"`
	Signs   []Sign `json:"signs"`
	// Lines are the rows that have a line above them.
	Lines   []int           `json:"lines"`
	Drawing *render.Drawing `json:"drawing,omitempty"`
}

// A Slot is a place on the board that shows a variable.
type Slot struct {
	Row      int       `json:"row"`
	Column   int       `json:"column"`
	Variable model.Var `json:"variable"`
}

// A Sign is a place on the board that shows a fixed text.
type Sign struct {
	Row    int    `json:"row"`
	Column int    `json:"column"`
	Text   string `json:"text"`
}

// NewLayout returns an empty layout.
func NewLayout() Layout { return Layout{Slots: []Slot{}, Signs: []Sign{}, Lines: []int{}} }

// Place adds a slot, and makes room for it.
func (l *Layout) Place(row, column int, v model.Var) {
	l.Slots = append(l.Slots, Slot{row, column, v})
	l.Rows, l.Columns = max(l.Rows, row), max(l.Columns, column)
}

// Shows reports whether a variable has a slot.
func (l *Layout) Shows(v model.Var) bool {
	return slices.ContainsFunc(l.Slots, func(s Slot) bool { return s.Variable == v })
}

// Tiles suits any model: a tile for each variable of the answer, and for each
// helper that has a position.
func Tiles(m *model.Model) Layout {
	const perRow = 8
	l := NewLayout()
	for v := range model.Var(m.NumVars()) {
		if !m.IsHelper(v) || meta.PositionOf(m, v) != (meta.Position{}) {
			l.Place(len(l.Slots)/perRow+1, len(l.Slots)%perRow+1, v)
		}
	}
	return l
}
