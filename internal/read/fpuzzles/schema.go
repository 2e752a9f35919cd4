package fpuzzles

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// An entry is one element of a field such as "killercage". Each field uses a
// few of its parts.
type entry struct {
	Cell       *place    `json:"cell,omitempty"`
	Cells      []place   `json:"cells,omitempty"`
	CloneCells []place   `json:"cloneCells,omitempty"`
	Lines      [][]place `json:"lines,omitempty"`
	Direction  string    `json:"direction,omitempty"`
	Value      scalar    `json:"value,omitempty"`
	Values     []numeral `json:"values,omitempty"`
}

// A drawing is an element of a cosmetic field, such as "line".
type drawing struct {
	Lines    [][]place `json:"lines"`
	OutlineC string    `json:"outlineC"`
	Width    float64   `json:"width"`
	// FromConstraint names the rule that the drawing merely shows.
	FromConstraint string `json:"fromConstraint"`
}

// A place is a cell, spelled "R3C7".
type place sudoku.Cell

func (p place) MarshalText() ([]byte, error) {
	return []byte(strings.ToUpper(sudoku.Cell(p).String())), nil
}

func (p *place) UnmarshalText(text []byte) error {
	cell, ok := sudoku.ParseCell(string(text))
	if !ok {
		return fmt.Errorf("%.40q is not a cell", text)
	}
	*p = place(cell)
	return nil
}

// convert turns places into cells, or cells into places.
func convert[To, From place | sudoku.Cell](from []From) []To {
	to := make([]To, len(from))
	for i, cell := range from {
		to[i] = To(cell)
	}
	return to
}

// A scalar is written as a string, and read from a string or a number.
type scalar string

func (s *scalar) UnmarshalJSON(raw []byte) error {
	text := string(raw)
	if isEmpty(raw) {
		text = ""
	} else if raw[0] == '"' {
		if err := json.Unmarshal(raw, &text); err != nil {
			return err
		}
	}
	*s = scalar(strings.TrimSpace(text))
	return nil
}

func (s scalar) number() (int, error) {
	n, err := strconv.ParseUint(string(s), 10, strconv.IntSize-1)
	if err != nil {
		return 0, fmt.Errorf("the value %.40q is not a whole number", s)
	}
	return int(n), nil
}

// A numeral is written as a number, and read from a number or a string.
type numeral int

func (n *numeral) UnmarshalJSON(raw []byte) error {
	var s scalar
	if err := s.UnmarshalJSON(raw); err != nil || s == "" {
		return err
	}
	value, err := s.number()
	*n = numeral(value)
	return err
}

func renumber[To, From ~int](from []From) []To {
	var to []To
	for _, n := range from {
		to = append(to, To(n))
	}
	return to
}

// isEmpty reports whether a field's value says nothing.
func isEmpty(raw json.RawMessage) bool {
	if len(raw) >= 2 && (raw[0] == '[' || raw[0] == '{') {
		return len(bytes.TrimSpace(raw[1:len(raw)-1])) == 0
	}
	return len(raw) == 0 || string(raw) == "null" || string(raw) == "false" || string(raw) == `""`
}

// The names that mean the same on both sides.
var (
	// switches maps a field that is true or false to a rule.
	switches = map[string]string{
		"diagonal+":      "diagonal-up",
		"diagonal-":      "diagonal-down",
		"antiknight":     "anti-knight",
		"antiking":       "anti-king",
		"disjointgroups": "disjoint-groups",
	}
	// directions are those of a little killer's diagonal.
	directions = map[string]sudoku.Cell{
		"UL": {Row: -1, Column: -1}, "UR": {Row: -1, Column: 1},
		"DL": {Row: 1, Column: -1}, "DR": {Row: 1, Column: 1},
	}
)

func onGrid(cell sudoku.Cell, size int) bool {
	return min(cell.Row, cell.Column) >= 1 && max(cell.Row, cell.Column) <= size
}

func moved(cell, by sudoku.Cell) sudoku.Cell {
	return sudoku.Cell{Row: cell.Row + by.Row, Column: cell.Column + by.Column}
}

// diagonal returns the cells from just beyond a place to the grid's edge.
func diagonal(outside, direction sudoku.Cell, size int) []sudoku.Cell {
	var cells []sudoku.Cell
	for cell := moved(outside, direction); onGrid(cell, size); cell = moved(cell, direction) {
		cells = append(cells, cell)
	}
	return cells
}
