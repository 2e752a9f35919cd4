package web

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// values has an entry for each variable of a model, which is nil for a blank.
type values []*int

// A puzzleRequest carries a puzzle as text. Nothing in it can name a file.
type puzzleRequest struct {
	Puzzle string `json:"puzzle"`
}

func (r puzzleRequest) parse() (puzzles.Puzzle, *model.Model, error) {
	p, err := clausal.Parse(r.Puzzle)
	if err != nil {
		return nil, nil, err
	}
	m, err := p.Model()
	return p, m, err
}

// A positionRequest carries a puzzle and what stands on its board.
type positionRequest struct {
	puzzleRequest
	Values values `json:"values"`
}

// A position is a puzzle with the values on its board.
type position struct {
	puzzle puzzles.Puzzle
	model  *model.Model
	values values
}

func (r positionRequest) parse() (position, error) {
	p, m, err := r.puzzleRequest.parse()
	if err != nil {
		return position{}, err
	}
	if r.Values == nil {
		return position{p, m, givensOf(p, m)}, nil
	}
	if len(r.Values) != m.NumVars() {
		return position{}, fmt.Errorf("expected %d values, got %d", m.NumVars(), len(r.Values))
	}
	return position{p, m, r.Values}, nil
}

func givensOf(p puzzles.Puzzle, m *model.Model) values {
	givens := make(values, m.NumVars())
	if grid, ok := p.(*sudoku.Puzzle); ok {
		for v, cell := range grid.Cells() {
			if given := grid.Givens[cell.Row-1][cell.Column-1]; given != sudoku.Blank {
				givens[v] = &given
			}
		}
	}
	return givens
}

// entries returns the values on the board as assumptions.
func (p position) entries() []model.In {
	var entries []model.In
	for v, value := range p.values {
		if value != nil {
			entries = append(entries, model.In{Var: model.Var(v), Values: model.Of(*value)})
		}
	}
	return entries
}

// unitOf returns the variables that a stated rule makes differ, if it does.
func unitOf(rule model.Rule) []model.Var {
	switch rule.Constraint.(type) {
	case model.AllDifferent, model.DistinctSum:
		if !rule.Implied {
			return rule.Constraint.Scope()
		}
	}
	return nil
}

func listDomains(domains []model.Domain) [][]int {
	return listOf(domains, func(d model.Domain) []int { return orEmpty(slices.Collect(d.Values())) })
}
