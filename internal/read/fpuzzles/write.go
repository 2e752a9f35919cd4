package fpuzzles

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

type gridCell struct {
	Value  int             `json:"value,omitempty"`
	Given  bool            `json:"given,omitempty"`
	Region json.RawMessage `json:"region,omitempty"`
	Marks  []int           `json:"givenPencilMarks,omitempty"`
}

type writer struct {
	puzzle *sudoku.Puzzle
	grid   [][]gridCell
	fields map[string]any
}

// JSON returns the puzzle as one line of f-puzzles JSON, or an error that names
// what f-puzzles cannot state.
func JSON(p *sudoku.Puzzle) (string, error) {
	if err := p.Validate(); err != nil {
		return "", err
	}
	if p.Samurai {
		return "", errors.New("f-puzzles cannot state a samurai")
	}
	w := writer{puzzle: p, fields: map[string]any{}}
	w.writeGrid()
	if slices.ContainsFunc(p.Clues, func(c sudoku.Clue) bool { return c.Key == "black-dot" && c.Number != 0 }) &&
		(slices.Contains(p.Rules, "all-dots") || slices.Contains(p.Rules, "all-black-dots")) {
		return "", errors.New("f-puzzles cannot state that all black dots are given beside one with a number: there, the rule covers that ratio too")
	}
	for _, rule := range p.Rules {
		if err := w.writeRule(rule); err != nil {
			return "", fmt.Errorf("f-puzzles cannot state %s: %w", rule, err)
		}
	}
	for _, clue := range p.Clues {
		if err := w.writeClue(clue); err != nil {
			return "", fmt.Errorf("f-puzzles cannot state %.80s: %w", clue, err)
		}
	}
	text, err := json.Marshal(w.fields)
	if err != nil {
		return "", err
	}
	// Other readers tell the format by its first field.
	return fmt.Sprintf(`{"size":%d,%s`, p.Size, text[1:]), nil
}

// push appends to the array in a field.
func (w *writer) push(field string, element any) {
	elements, _ := w.fields[field].([]any)
	w.fields[field] = append(elements, element)
}

func (w *writer) writeGrid() {
	p := w.puzzle
	usual := sudoku.Puzzle{Size: p.Size, Box: sudoku.DefaultBox(p.Size)}
	w.grid = make([][]gridCell, p.Size)
	for _, cell := range p.Cells() {
		value := p.Givens[cell.Row-1][cell.Column-1]
		out := gridCell{Value: value, Given: value != sudoku.Blank}
		if region := p.Region(cell); region == sudoku.NoRegion {
			out.Region = []byte("null")
		} else if region != usual.Region(cell) {
			out.Region = fmt.Append(nil, region)
		}
		w.grid[cell.Row-1] = append(w.grid[cell.Row-1], out)
	}
	w.fields["grid"] = w.grid
	for field, text := range map[string]string{"title": p.Title, "author": p.Author, "ruleset": strings.Join(slices.Concat(p.Notes, p.Unapplied), "\n")} {
		if text != "" {
			w.fields[field] = text
		}
	}
	if len(p.Notes) > 0 {
		w.fields["metadata"] = map[string]string{notesField: strings.Join(p.Notes, "\n")}
	}
}

var errNoField = errors.New("it has no such rule")

func (w *writer) writeRule(rule string) error {
	switch rule {
	case "diagonal":
		w.fields["diagonal+"], w.fields["diagonal-"] = true, true
	case "windoku":
		for _, window := range w.puzzle.Windows() {
			w.push("extraregion", entry{Cells: convert[place](window)})
		}
	case "non-consecutive":
		if hasDots(w.puzzle) {
			return errors.New("there, a dot exempts its cells from the rule")
		}
		w.fields["nonconsecutive"] = true
	case "all-white-dots":
		w.fields["nonconsecutive"] = true
	case "all-black-dots":
		w.negate("ratio")
	case "all-dots":
		w.fields["nonconsecutive"] = true
		w.negate("ratio")
	case "all-xv":
		w.negate("xv")
	default:
		return w.turnOn(rule)
	}
	return nil
}

func (w *writer) negate(field string) {
	if negative, _ := w.fields["negative"].([]any); !slices.Contains(negative, any(field)) {
		w.push("negative", field)
	}
}

func (w *writer) turnOn(rule string) error {
	for field, name := range switches {
		if name == rule {
			w.fields[field] = true
			return nil
		}
	}
	return errNoField
}
