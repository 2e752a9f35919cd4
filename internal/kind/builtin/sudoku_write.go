package builtin

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/fpuzzles"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A gridStyle appends a grid of the puzzle's shape. Givens says that the grid
// is the puzzle itself, so its rules must not be lost.
type gridStyle func(out []byte, p *sudoku.Puzzle, grid [][]int, givens bool) ([]byte, error)

var gridStyles = map[string]gridStyle{
	write.Grid:         asGrid,
	write.Stacked:      asGrid,
	write.Line:         asLine,
	write.CSV:          asCSV,
	write.JSON:         asJSON,
	write.File:         asFile,
	write.FPuzzles:     asLink(fpuzzles.Link),
	write.FPuzzlesJSON: asLink(fpuzzles.JSON),
	write.SudokuPad:    asLink(fpuzzles.SudokuPadLink),
}

// Spell implements write.Speller.
func (p grid) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	start := len(out)
	out, err := gridStyles[format](out, p.Puzzle, gridOf(p.Puzzle, r), r.Status == write.Unsolved)
	solution, beside := r.Solution.(*sudoku.Solution)
	switch {
	case err != nil || !beside:
		return out, err
	case r.Status != write.Unsolved:
		return appendExtra(out, format, solution.Extra), nil
	case format == write.JSON:
		return appendJSONGrid(append(out, `,"solution":`...), solution.Grid), nil
	case bytes.ContainsRune(out[start:], '\n'): // as a comment, it does not read back as a puzzle of its own
		return append(out, "\n# solution: "+lineText(solution)...), nil
	}
	return append(out, " # "+lineText(solution)...), nil
}

// appendExtra adds the values that are part of a solution but not of its grid.
func appendExtra(out []byte, format string, extra []string) []byte {
	switch {
	case len(extra) == 0:
	case format == write.JSON:
		return write.AppendField(out, "extra", extra)
	case format == write.Line:
		return append(out, " # "+strings.Join(extra, " ")...)
	case format == write.Grid || format == write.Stacked || format == write.File:
		return append(out, "\n# "+strings.Join(extra, " ")...)
	}
	return out
}

func lineText(s *sudoku.Solution) string {
	line, _ := asLine(nil, s.Puzzle, s.Grid, false) // only givens are ever refused
	return string(line)
}

// gridOf returns the grid that a result shows.
func gridOf(p *sudoku.Puzzle, r write.Result) [][]int {
	switch r.Status {
	case write.Unsolved:
		return p.Givens
	case write.Solved:
		return r.Solution.(*sudoku.Solution).Grid
	}
	return p.Grid(nil)
}

// keepsRules refuses to write the bare givens of a puzzle that has more to it.
func keepsRules(p *sudoku.Puzzle, givens bool) error {
	var lost string
	switch {
	case !givens:
		return nil
	case len(p.Clues) > 0:
		lost = "its " + p.Clues[0].Key + " clues"
	case len(p.Rules) > 0:
		lost = "its rule " + p.Rules[0]
	case p.Regions != nil:
		lost = "its regions"
	case p.Box != sudoku.DefaultBox(p.Size):
		lost = "the shape of its boxes"
	case len(p.Unapplied) > 0:
		return &write.Refusal{Reason: fmt.Sprintf("this format holds only a grid's givens, and the puzzle would lose a rule that is not applied, %.200q; use --format puzzle, or give --ignore-unapplied", p.Unapplied[0])}
	default:
		return nil
	}
	return &write.Refusal{Reason: "this format holds only a grid's givens, and the puzzle would lose " + lost + "; use --format puzzle"}
}

func blank(givens bool) string {
	if givens {
		return "."
	}
	return "0"
}

func asGrid(out []byte, p *sudoku.Puzzle, grid [][]int, givens bool) ([]byte, error) {
	return append(out, p.Draw(grid, blank(givens))...), keepsRules(p, givens)
}

func asLine(out []byte, p *sudoku.Puzzle, grid [][]int, givens bool) ([]byte, error) {
	for r, row := range grid {
		if p.Size <= 9 {
			out = appendCells(out, row, "", blank(givens), "")
			continue
		}
		if r > 0 {
			out = append(out, ' ')
		}
		out = appendCells(out, row, " ", "0", "")
	}
	return out, keepsRules(p, givens)
}

// asCSV writes 0 for a blank, since a spreadsheet drops empty rows and columns
// at a sheet's edge.
func asCSV(out []byte, p *sudoku.Puzzle, grid [][]int, givens bool) ([]byte, error) {
	for _, row := range grid {
		out = append(appendCells(out, row, ",", "0", ""), '\n')
	}
	return out[:len(out)-1], keepsRules(p, givens)
}

func asJSON(out []byte, p *sudoku.Puzzle, grid [][]int, givens bool) ([]byte, error) {
	if out = appendJSONGrid(append(out, `,"grid":`...), grid); len(p.Unapplied) > 0 {
		out = write.AppendField(out, "unapplied", p.Unapplied)
	}
	return out, keepsRules(p, givens)
}

func appendJSONGrid(out []byte, grid [][]int) []byte {
	out = append(out, '[')
	for _, row := range grid {
		out = append(appendCells(append(out, '['), row, ",", "0", "null"), "],"...)
	}
	return append(out[:len(out)-1], ']')
}

func appendCells(out []byte, row []int, between, blank, gap string) []byte {
	for c, value := range row {
		if c > 0 && between != "" {
			out = append(out, between...)
		}
		switch {
		case value == sudoku.Gap:
			out = append(out, gap...)
		case value == sudoku.Blank:
			out = append(out, blank...)
		case value <= 9:
			out = append(out, byte('0'+value))
		default:
			out = strconv.AppendInt(out, int64(value), 10)
		}
	}
	return out
}

func withGivens(p *sudoku.Puzzle, grid [][]int) *sudoku.Puzzle {
	filled := *p
	filled.Givens = grid
	return &filled
}

func asFile(out []byte, p *sudoku.Puzzle, grid [][]int, givens bool) ([]byte, error) {
	text := withGivens(p, grid).String()
	if !givens && !strings.Contains(text, "\ngrid:") {
		zeros := (&sudoku.Puzzle{Size: p.Size}).Draw(grid, "0")
		text += "\ngrid:\n  " + strings.ReplaceAll(zeros, "\n", "\n  ")
	}
	return append(out, text...), nil
}

func asLink(link func(*sudoku.Puzzle) (string, error)) gridStyle {
	return func(out []byte, p *sudoku.Puzzle, grid [][]int, _ bool) ([]byte, error) {
		text, err := link(withGivens(p, grid))
		if err != nil {
			err = &write.Refusal{Reason: err.Error() + "; use --format puzzle"}
		}
		return append(out, text...), err
	}
}
