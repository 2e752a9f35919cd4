package fpuzzles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// This file reads the rules that have no key in the puzzle file, and so become a require.

func (r *reader) require(format string, args ...any) {
	r.add(sudoku.Clue{Key: "require", Text: fmt.Sprintf(format, args...)})
}

// names joins the cells' names. It refuses a cell that is off the board, which in a
// formula would only be an unknown name.
func (r *reader) names(cells []sudoku.Cell, separator string) (string, error) {
	names := make([]string, len(cells))
	for i, cell := range cells {
		if names[i] = cell.String(); !onGrid(cell, r.puzzle.Size) {
			return "", fmt.Errorf("%v is off the board", cell)
		}
	}
	return strings.Join(names, separator), nil
}

func readSlowThermometer(r *reader, e entry) error {
	if err := e.needLines(); err != nil {
		return err
	}
	for _, path := range e.paths() {
		var steps []string
		for i := 1; i < len(path); i++ {
			step, err := r.names(path[i-1:i+1], " <= ")
			if err != nil {
				return err
			}
			steps = append(steps, step)
		}
		r.require(`"slow thermometer from %v": %s`, path[0], strings.Join(steps, " and "))
	}
	return nil
}

// readBoxIndexer says that a cell's value names the place in its box which holds the
// cell's own place, both counted in reading order.
func readBoxIndexer(r *reader, e entry) error {
	for _, cell := range e.cells() {
		region := r.puzzle.Region(cell)
		if region == sudoku.NoRegion {
			return fmt.Errorf("%v is in no box", cell)
		}
		box := slices.DeleteFunc(r.puzzle.Cells(), func(other sudoku.Cell) bool { return r.puzzle.Region(other) != region })
		list, _ := r.names(box, ", ") // they are all on the board
		r.require(`"box indexer %v": [%s][%[1]v - 1] = %[3]d`, cell, list, slices.Index(box, cell)+1)
	}
	return nil
}

// joinedPill reads an arrow on a board whose values may have two digits. The pill's values
// are written one after the other, so 1 and 12 make 112.
func (r *reader) joinedPill(pill, shaft []sudoku.Cell) error {
	if _, err := r.names(pill, ""); err != nil {
		return err
	}
	number := pill[0].String()
	for _, cell := range pill[1:] {
		number = fmt.Sprintf("(%s) * (if %v > 9 then 100 else 10) + %[2]v", number, cell)
	}
	sum, err := r.names(shaft, " + ")
	r.require(`"arrow from %v": %s = %s`, pill[0], number, sum)
	return err
}

// negateOtherRatios extends a negative ratio to those that the dots show. It reports
// whether the usual ratio, 2, is to be negated too: it is if a dot shows it, or none is there.
func (r *reader) negateOtherRatios() (usual bool) {
	var ratios []int
	var dotted []string
	for _, c := range r.puzzle.Clues {
		if c.Key == "black-dot" && !slices.Contains(ratios, c.Number) {
			ratios = append(ratios, c.Number)
		}
		if (c.Key == "black-dot" || c.Key == "white-dot") && len(c.Cells) == 2 {
			a, b := c.Cells[0], c.Cells[1]
			dotted = append(dotted, fmt.Sprintf("[%d, %d, %d, %d]", min(a.Row, b.Row), min(a.Column, b.Column), max(a.Row, b.Row), max(a.Column, b.Column)))
		}
	}
	for _, ratio := range ratios {
		if ratio != 0 {
			r.require("\"no ratio of %d without a dot\": forall r in 1..N, c in 1..N, (s, d) in [[r+1, c], [r, c+1]]\n"+
				"  where max(s, d) <= N and not ([r, c, s, d] in [%s]):\n"+
				"  max(cell(r, c), cell(s, d)) != %[1]d * min(cell(r, c), cell(s, d))", ratio, strings.Join(dotted, ", "))
		}
	}
	return ratios == nil || slices.Contains(ratios, 0)
}
