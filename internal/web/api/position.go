package api

import (
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

// A positionRequest carries a puzzle and what stands on its board.
type positionRequest struct {
	problemRequest
	Values view.Values `json:"values"`
}

// A position is a puzzle with the values on its board.
type position struct {
	problem
	values view.Values
}

func (r positionRequest) position(ctx context.Context) (position, error) {
	p, err := r.parsePuzzle(ctx)
	if err != nil {
		return position{}, err
	}
	return r.on(p)
}

// on lays the request's values on a puzzle.
func (r positionRequest) on(p problem) (position, error) {
	if r.Values == nil {
		return position{p, view.Givens(p.model)}, nil
	}
	if len(r.Values) != p.model.NumVars() {
		return position{}, fmt.Errorf("expected %d values, got %d", p.model.NumVars(), len(r.Values))
	}
	return position{p, r.Values}, nil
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

// listDomains lists the values of each domain, but none of a wide one.
func listDomains(domains []model.Domain) [][]int {
	return lists.Map(domains, func(d model.Domain) []int {
		if d.IsWide() {
			return []int{}
		}
		return orEmpty(slices.Collect(d.Values()))
	})
}
