// Package queens is the N queens puzzle: put N queens on an NxN board so that
// none attacks another. It is the smallest kind of puzzle, and the one to copy
// for a kind of your own.
package queens

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Puzzle is a board of N rows and columns.
type Puzzle struct{ N int }

// Parse reads text such as "queens 8".
func Parse(text string) (*Puzzle, error) {
	at := source.Position{Line: 1, Column: 1}
	size, ok := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "queens")
	n, err := strconv.Atoi(strings.TrimLeft(size, " \t-:"))
	if !ok || err != nil {
		return nil, at.Errorf(`expected a size, as in "queens 8"`)
	}
	p := &Puzzle{n}
	if err := p.checkSize(); err != nil {
		return nil, at.Errorf("%v", err)
	}
	return p, nil
}

func (p *Puzzle) checkSize() error {
	if p.N < 1 || p.N > model.MaxSpan {
		return fmt.Errorf("a board has 1 to %d queens, not %d", model.MaxSpan, p.N)
	}
	return nil
}

// Kind returns "queens".
func (*Puzzle) Kind() string { return "queens" }

func (p *Puzzle) String() string { return fmt.Sprintf("queens %d", p.N) }

// Model has a variable for each row: the column of that row's queen.
func (p *Puzzle) Model() (*model.Model, error) {
	if err := p.checkSize(); err != nil {
		return nil, err
	}
	m := new(model.Model)
	rows := make([]model.Var, p.N)
	for r := range rows {
		rows[r] = meta.Place(m, m.NewVar(fmt.Sprintf("q%d", r+1), model.Range(1, p.N)), meta.Position{Row: r + 1})
	}
	m.Require("one queen a column", model.AllDifferent{Vars: rows})
	for lower := range rows {
		for upper := range lower {
			apart := lower - upper
			m.Require(fmt.Sprintf("no diagonal between rows %d and %d", upper+1, lower+1), model.Relation{
				A: rows[upper], B: rows[lower],
				Allows: func(a, b int) bool { return a-b != apart && b-a != apart },
			})
		}
	}
	return m, nil
}

// A Solution has the column of each row's queen, from 1.
type Solution []int

// Solution returns the values as a Solution.
func (*Puzzle) Solution(values model.Assignment) (puzzles.Solution, error) {
	return Solution(values), nil
}

// String draws the board.
func (s Solution) String() string {
	rows := make([]string, len(s))
	for r, column := range s {
		rows[r] = strings.Repeat(". ", column-1) + "Q" + strings.Repeat(" .", len(s)-column)
	}
	return strings.Join(rows, "\n")
}
