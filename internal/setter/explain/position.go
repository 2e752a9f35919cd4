package explain

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// ParseEntries reads a position from entries like "r1c2=9 r4c4=1" or "S=9,M=1". An
// entry like "r1c3!=5" crosses out a candidate.
func ParseEntries(p puzzles.Puzzle, text string) ([]model.In, error) {
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	vars := map[string]model.Var{}
	for v := range model.Var(m.NumVars()) {
		if !m.IsHelper(v) {
			vars[m.Name(v)] = v
		}
	}
	var position []model.In
	for entry := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		name, number, _ := strings.Cut(entry, "=")
		name, crossed := strings.CutSuffix(name, "!")
		value, err := strconv.Atoi(number)
		if err != nil {
			return nil, fmt.Errorf("%q is not an entry like r1c2=9, r1c3!=5 or S=9", entry)
		}
		spellings := []string{name, strings.ToLower(name), strings.ToUpper(name)}
		known := slices.IndexFunc(spellings, func(s string) bool { _, ok := vars[s]; return ok })
		if known < 0 {
			return nil, fmt.Errorf("%q: the puzzle has no %q", entry, name)
		}
		v := vars[spellings[known]]
		if domain := m.Domains()[v]; !domain.Has(value) {
			return nil, fmt.Errorf("%q: values run from %d to %d", entry, domain.Min(), domain.Max())
		}
		values := model.Of(value)
		if crossed {
			values = m.Domains()[v].Minus(values)
		}
		position = append(position, model.In{Var: v, Values: values})
	}
	return position, nil
}

// GridEntries reads a position from the givens of a second, fuller grid.
func GridEntries(puzzle, grid puzzles.Puzzle) ([]model.In, error) {
	m, err := puzzle.Model()
	if err != nil {
		return nil, err
	}
	filled, err := grid.Model()
	if err != nil {
		return nil, err
	}
	if len(boardOf(m)) == 0 {
		return nil, errors.New("the puzzle is no grid; give entries such as S=9")
	}
	if !slices.Equal(boardOf(m), boardOf(filled)) {
		return nil, errors.New("the position is not a grid of the puzzle's size")
	}
	return check.Givens(filled), nil
}

// boardOf returns the positions of the variables that are cells.
func boardOf(m *model.Model) (cells []meta.Position) {
	for v := range model.Var(m.NumVars()) {
		if at := meta.PositionOf(m, v); at.IsCell() {
			cells = append(cells, at)
		}
	}
	return cells
}
