package web

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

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
	Values view.Values `json:"values"`
}

// A position is a puzzle with the values on its board.
type position struct {
	puzzle puzzles.Puzzle
	model  *model.Model
	values view.Values
}

func (r positionRequest) parse() (position, error) {
	p, m, err := r.puzzleRequest.parse()
	if err != nil {
		return position{}, err
	}
	if r.Values == nil {
		return position{p, m, view.Givens(m)}, nil
	}
	if len(r.Values) != m.NumVars() {
		return position{}, fmt.Errorf("expected %d values, got %d", m.NumVars(), len(r.Values))
	}
	return position{p, m, r.Values}, nil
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

func listDomains(domains []model.Domain) [][]int {
	return listOf(domains, func(d model.Domain) []int { return orEmpty(slices.Collect(d.Values())) })
}
