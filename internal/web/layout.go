package web

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/render"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A layout places a puzzle's variables on a board, counted from 1. A variable
// may stand in several slots, as a letter does, or in none.
type layout struct {
	Rows    int    `json:"rows"`
	Columns int    `json:"columns"`
	Slots   []slot `json:"slots"`
	Signs   []sign `json:"signs"`
	// Lines are the rows that have a line above them.
	Lines   []int           `json:"lines"`
	Drawing *render.Drawing `json:"drawing,omitempty"`
}

type slot struct {
	Row      int       `json:"row"`
	Column   int       `json:"column"`
	Variable model.Var `json:"variable"`
}

type sign struct {
	Row    int    `json:"row"`
	Column int    `json:"column"`
	Text   string `json:"text"`
}

func newLayout() layout { return layout{Slots: []slot{}, Signs: []sign{}, Lines: []int{}} }

func (l *layout) place(row, column int, v model.Var) {
	l.Slots = append(l.Slots, slot{row, column, v})
	l.Rows, l.Columns = max(l.Rows, row), max(l.Columns, column)
}

func gridLayout(p *sudoku.Puzzle) layout {
	l := newLayout()
	for v, cell := range p.Cells() {
		l.place(cell.Row, cell.Column, model.Var(v))
	}
	l.Drawing = render.Sudoku(p, nil)
	l.Drawing.Shapes = slices.DeleteFunc(l.Drawing.Shapes, func(s render.Shape) bool { return s.Layer == render.Values })
	return l
}

// tileLayout suits any model: a tile for each variable of the answer, and for
// each helper whose name is shown.
func tileLayout(m *model.Model, shown func(name string) bool) layout {
	const perRow = 8
	l := newLayout()
	for v := range model.Var(m.NumVars()) {
		if !m.IsHelper(v) || shown(m.Name(v)) {
			l.place(len(l.Slots)/perRow+1, len(l.Slots)%perRow+1, v)
		}
	}
	return l
}
