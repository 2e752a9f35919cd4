package fpuzzles

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// The fields of the clues that need no more than their cells, or a place and a number.
var (
	cellsFields = map[string]string{
		"white-dot": "difference", "black-dot": "ratio", "column-indexer": "columnindexer", "row-indexer": "rowindexer",
	}
	lineFields = map[string]string{
		"thermo": "thermometer", "less": "thermometer", "palindrome": "palindrome", "between": "betweenline",
		"renban": "renban", "whisper": "whispers", "region-sum": "regionsumline", "entropic": "entropicline",
		"zipper": "zipperline", "nabner": "nabner", "double-arrow": "doublearrow", "modular": "modularline", "lockout": "lockout",
	}
	outsideFields = map[string]string{"sandwich": "sandwichsum", "skyscraper": "skyscraper", "x-sum": "xsum"}
)

// drawn holds a drawing for each line that the sites do not draw themselves.
var drawn = map[string]drawing{
	"renban":       {OutlineC: "#E39AE8", Width: 0.35, FromConstraint: "Renban"},
	"whisper":      {OutlineC: "#6FD672", Width: 0.3, FromConstraint: "German Whispers"},
	"region-sum":   {OutlineC: "#5AB8F0", Width: 0.25, FromConstraint: "Region Sum Line"},
	"entropic":     {OutlineC: "#F5BE94", Width: 0.25, FromConstraint: "Entropic Line"},
	"zipper":       {OutlineC: "#A58AE0", Width: 0.15, FromConstraint: "Zipper Line"},
	"nabner":       {OutlineC: "#ECDC7A", Width: 0.25, FromConstraint: "Nabner"},
	"double-arrow": {OutlineC: "#B8628E", Width: 0.15, FromConstraint: "Double Arrow"},
	"modular":      {OutlineC: "#6FCFCF", Width: 0.15, FromConstraint: "Modular Line"},
	"lockout":      {OutlineC: "#8FA8DC", Width: 0.1, FromConstraint: "Lockout"},
}

func (w *writer) writeClue(c sudoku.Clue) error {
	cells, number := convert[place](c.Cells), scalar(strconv.Itoa(c.Number))
	var value scalar // of a dot or a line, which has none as a rule
	if c.Number > 0 && c.Key != "modular" || c.Key == "lockout" {
		value = number
	}
	switch key := c.Key; {
	case key == "modular" && c.Number != usualModulus:
		return errors.New("there, the modulus is always 3")
	case cellsFields[key] != "":
		w.push(cellsFields[key], entry{Cells: cells, Value: value})
	case lineFields[key] != "":
		w.writeLine(key, cells, value)
	case outsideFields[key] != "":
		w.push(outsideFields[key], entry{Cell: &cells[0], Value: number})
	case key == "x" || key == "v":
		w.push("xv", entry{Cells: cells, Value: scalar(strings.ToUpper(key))})
	case key == "odd" || key == "even":
		for _, cell := range cells {
			w.push(key, entry{Cell: &cell})
		}
	case key == "quad":
		w.push("quadruple", entry{Cells: cells, Values: renumber[numeral](c.Values)})
	case key == "arrow" && c.Circle > 1 && w.puzzle.Size > 9:
		return errors.New("there, a value above 9 takes two digits of a pill")
	case key == "arrow":
		w.writeArrow(cells[:c.Circle], cells[c.Circle:])
	case key == "distinct" && len(cells) == w.puzzle.Size:
		w.push("extraregion", entry{Cells: cells})
	case key == "distinct" || key == "cage" && c.Number == sudoku.NoSum:
		w.push("killercage", entry{Cells: cells})
	case (key == "cage" || key == "sum") && c.Number == 0:
		return errors.New("there, a sum of 0 means no sum")
	case key == "cage":
		w.push("killercage", entry{Cells: cells, Value: number})
	case key == "sum":
		return w.writeLittleKiller(c.Cells, number)
	case key == "candidates":
		return w.writeCandidates(c.Cells[0], c.Values)
	default:
		return errNoField
	}
	return nil
}

func (w *writer) writeLine(key string, cells []place, value scalar) {
	lines := [][]place{cells}
	w.push(lineFields[key], entry{Lines: lines, Value: value})
	if d, ok := drawn[key]; ok {
		d.Lines = lines
		w.push("line", d)
	}
}

// writeArrow starts the path on the cell of the circle that is nearer the shaft.
func (w *writer) writeArrow(circle, shaft []place) {
	distance := func(p place) int {
		down, right := p.Row-shaft[0].Row, p.Column-shaft[0].Column
		return down*down + right*right
	}
	start := slices.MinFunc(circle, func(a, b place) int { return distance(a) - distance(b) })
	w.push("arrow", entry{Cells: circle, Lines: [][]place{append([]place{start}, shaft...)}})
}

func (w *writer) writeLittleKiller(cells []sudoku.Cell, sum scalar) error {
	size := w.puzzle.Size
	for _, first := range cells {
		for _, name := range []string{"DR", "DL", "UR", "UL"} {
			direction := directions[name]
			outside := moved(first, sudoku.Cell{Row: -direction.Row, Column: -direction.Column})
			line := diagonal(outside, direction, size)
			missing := func(cell sudoku.Cell) bool { return !slices.Contains(cells, cell) }
			if !onGrid(outside, size) && len(line) == len(cells) && !slices.ContainsFunc(line, missing) {
				w.push("littlekillersum", entry{Cell: (*place)(&outside), Cells: convert[place](line), Direction: name, Value: sum})
				return nil
			}
		}
	}
	return errors.New("there, a sum runs along a whole diagonal")
}

// writeCandidates merges the lists of one cell, because the grid has room for one.
func (w *writer) writeCandidates(cell sudoku.Cell, values []int) error {
	out := &w.grid[cell.Row-1][cell.Column-1]
	ruledOut := func(value int) bool { return out.Marks != nil && !slices.Contains(out.Marks, value) }
	if out.Marks = slices.DeleteFunc(slices.Clone(values), ruledOut); len(out.Marks) == 0 {
		return errors.New("the cell has no candidate left")
	}
	return nil
}
