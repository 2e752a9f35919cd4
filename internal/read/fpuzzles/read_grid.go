package fpuzzles

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func (r *reader) readGrid() (err error) {
	var size numeral
	var grid [][]object
	if err := cmp.Or(r.fields.take("size", &size), r.fields.take("grid", &grid)); err != nil {
		return err
	}
	if r.puzzle, err = sudoku.New(cmp.Or(int(size), len(grid))); err != nil || grid == nil {
		return err
	}
	n := r.puzzle.Size
	if len(grid) != n || slices.ContainsFunc(grid, func(row []object) bool { return len(row) != n }) {
		return fmt.Errorf(`"grid" must have %d rows of %d cells`, n, n)
	}
	regions := r.puzzle.Grid(nil)
	for _, cell := range r.puzzle.Cells() {
		if regions[cell.Row-1][cell.Column-1], err = r.readCell(cell, grid[cell.Row-1][cell.Column-1]); err != nil {
			return fmt.Errorf("%v: %w", cell, err)
		}
	}
	return setRegions(r.puzzle, regions)
}

// readCell adds the cell's given and marks to the puzzle, and returns its region.
func (r *reader) readCell(cell sudoku.Cell, fields object) (int, error) {
	var (
		given  bool
		value  numeral
		parity string
		marks  []numeral
		region = numeral(r.puzzle.Region(cell))
	)
	if string(fields["region"]) == "null" {
		region = sudoku.NoRegion
	}
	err := cmp.Or(
		fields.take("given", &given), fields.take("value", &value), fields.take("region", &region),
		fields.take("parity", &parity), fields.take("givenPencilMarks", &marks),
		fields.refuseRest("c", "cArray", "highlight", "highlightArray", "centerPencilMarks", "cornerPencilMarks"))
	if err != nil {
		return 0, err
	}
	if given { // any other value is a player's entry
		r.puzzle.Givens[cell.Row-1][cell.Column-1] = int(value)
	}
	if overruled := given && value != 0 && !slices.Contains(marks, value); marks != nil && !overruled {
		r.add(sudoku.Clue{Key: "candidates", Cells: []sudoku.Cell{cell}, Values: renumber[int](marks)})
	}
	switch key := strings.ToLower(parity); key {
	case "":
	case "odd", "even":
		r.add(sudoku.Clue{Key: key, Cells: []sudoku.Cell{cell}})
	default:
		return 0, fmt.Errorf("unsupported parity %.40q", parity)
	}
	return int(region), nil
}

// setRegions makes the puzzle a jigsaw, unless the regions are boxes or absent.
func setRegions(p *sudoku.Puzzle, regions [][]int) error {
	boxes := []sudoku.Box{{}}
	for rows := 1; rows <= p.Size; rows++ {
		if p.Size%rows == 0 {
			boxes = append(boxes, sudoku.Box{Rows: rows, Columns: p.Size / rows})
		}
	}
	cells := p.Cells()
	label := func(cell sudoku.Cell) int { return regions[cell.Row-1][cell.Column-1] }
	for _, p.Box = range boxes {
		if !slices.ContainsFunc(cells, func(cell sudoku.Cell) bool { return p.Region(cell) != label(cell) }) {
			return nil
		}
	}
	if slices.ContainsFunc(cells, func(cell sudoku.Cell) bool { return label(cell) == sudoku.NoRegion }) {
		return errors.New("unsupported rule: some cells have a region, and some have none")
	}
	p.Box, p.Regions = sudoku.Box{}, regions
	return nil
}
