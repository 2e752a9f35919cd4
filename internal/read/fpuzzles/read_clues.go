package fpuzzles

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A fieldReader adds the clues of all the entries of one field.
type fieldReader func(*reader, []entry) error

var fieldReaders = map[string]fieldReader{
	"killercage":      each(readCage),
	"littlekillersum": each(readLittleKiller),
	"arrow":           each(readArrow),
	"xv":              each(readXV),
	"quadruple":       each(readQuad),
	"clone":           each(readClone),
	"whispers":        each(readWhispers),
	"renban":          each(readRenban),
	"sandwichsum":     each(readOutside("sandwich")),
	"skyscraper":      each(readOutside("skyscraper")),
	"xsum":            each(readOutside("x-sum")),
	"difference":      each(readDot("white-dot", 1)),
	"ratio":           each(readDot("black-dot", 2)),
	"extraregion":     each(readCells("distinct")),
	"odd":             each(readCells("odd")),
	"even":            each(readCells("even")),
	"columnindexer":   each(readCells("column-indexer")),
	"rowindexer":      each(readCells("row-indexer")),
	"thermometer":     each(readLines("thermo")),
	"palindrome":      each(readLines("palindrome")),
	"betweenline":     each(readLines("between")),
	"regionsumline":   each(readLines("region-sum")),
	"entropicline":    each(readLines("entropic")),
	"minimum":         readExtremes(func(cell, other sudoku.Cell) []sudoku.Cell { return []sudoku.Cell{cell, other} }),
	"maximum":         readExtremes(func(cell, other sudoku.Cell) []sudoku.Cell { return []sudoku.Cell{other, cell} }),
}

func (r *reader) readClues() error {
	for _, field := range slices.Sorted(maps.Keys(fieldReaders)) {
		var entries []entry
		if err := r.fields.take(field, &entries); err != nil {
			return err
		}
		if err := fieldReaders[field](r, entries); err != nil {
			return fmt.Errorf("%q: %w", field, err)
		}
	}
	return nil
}

func (r *reader) add(c sudoku.Clue) { r.puzzle.Clues = append(r.puzzle.Clues, c) }

type entryReader func(*reader, entry) error

func each(read entryReader) fieldReader {
	return func(r *reader, entries []entry) error {
		for _, e := range entries {
			if err := read(r, e); err != nil {
				return err
			}
		}
		return nil
	}
}

// cells returns the entry's "cells", or else its one "cell".
func (e entry) cells() []sudoku.Cell {
	if len(e.Cells) == 0 && e.Cell != nil {
		return []sudoku.Cell{sudoku.Cell(*e.Cell)}
	}
	return convert[sudoku.Cell](e.Cells)
}

// paths leaves out the lines of a single cell, which say nothing.
func (e entry) paths() (paths [][]sudoku.Cell) {
	for _, line := range e.Lines {
		if len(line) > 1 {
			paths = append(paths, convert[sudoku.Cell](line))
		}
	}
	return paths
}

// usualValue refuses a rule whose value changes its meaning.
func (e entry) usualValue(usual int) error {
	if e.Value != "" && string(e.Value) != strconv.Itoa(usual) {
		return fmt.Errorf("unsupported rule: the value is %.40q, not %d", e.Value, usual)
	}
	return nil
}

func readCells(key string) entryReader {
	return func(r *reader, e entry) error {
		r.add(sudoku.Clue{Key: key, Cells: e.cells()})
		return nil
	}
}

func readLines(key string) entryReader {
	return func(r *reader, e entry) error {
		if len(e.Lines) == 0 && len(e.cells()) > 0 {
			return errors.New(`expected "lines", not "cells"`)
		}
		for _, path := range e.paths() {
			r.add(sudoku.Clue{Key: key, Cells: path})
		}
		return nil
	}
}

func readWhispers(r *reader, e entry) error {
	if err := e.usualValue((r.puzzle.Size + 1) / 2); err != nil {
		return err
	}
	return readLines("whisper")(r, e)
}

// readRenban takes each cell once: a line that branches or closes visits some twice.
func readRenban(r *reader, e entry) error {
	for i, line := range e.Lines {
		seen := map[place]bool{}
		e.Lines[i] = slices.DeleteFunc(line, func(p place) bool {
			again := seen[p]
			seen[p] = true
			return again
		})
	}
	return readLines("renban")(r, e)
}

func readDot(key string, usual int) entryReader {
	return func(r *reader, e entry) error {
		r.add(sudoku.Clue{Key: key, Cells: e.cells()})
		return e.usualValue(usual)
	}
}

func readXV(r *reader, e entry) error {
	switch key := strings.ToLower(string(e.Value)); key {
	case "":
	case "x", "v":
		r.add(sudoku.Clue{Key: key, Cells: e.cells()})
	default:
		return fmt.Errorf("unsupported rule: the value is %.40q, not X or V", e.Value)
	}
	return nil
}

func readCage(r *reader, e entry) error {
	sum, err := cmp.Or(e.Value, "0").number()
	r.add(sudoku.Clue{Key: "cage", Number: cmp.Or(sum, sudoku.NoSum), Cells: e.cells()})
	return err
}

// addNumbered adds nothing for an entry with no value.
func (r *reader) addNumbered(key string, value scalar, cells []sudoku.Cell) error {
	if value == "" {
		return nil
	}
	number, err := value.number()
	r.add(sudoku.Clue{Key: key, Number: number, Cells: cells})
	return err
}

func readLittleKiller(r *reader, e entry) error {
	cells := convert[sudoku.Cell](e.Cells)
	if direction, ok := directions[e.Direction]; ok && len(cells) == 0 && e.Cell != nil {
		cells = diagonal(sudoku.Cell(*e.Cell), direction, r.puzzle.Size)
	}
	return r.addNumbered("sum", e.Value, cells)
}

func readOutside(key string) entryReader {
	return func(r *reader, e entry) error {
		if e.Cell == nil {
			return errors.New(`expected a "cell"`)
		}
		place := sudoku.Cell(*e.Cell)
		if beyond := r.puzzle.Size + 1; key == "sandwich" && max(place.Row, place.Column) == beyond {
			place = sudoku.Cell{Row: place.Row % beyond, Column: place.Column % beyond} // it has no direction
		}
		return r.addNumbered(key, e.Value, []sudoku.Cell{place})
	}
}

func readArrow(r *reader, e entry) error {
	circle := e.cells()
	if len(circle) > 2 {
		return fmt.Errorf("unsupported rule: a circle of %d cells", len(circle))
	}
	for _, path := range e.paths() {
		r.add(sudoku.Clue{Key: "arrow", Circle: len(circle), Cells: slices.Concat(circle, path[1:])})
	}
	return nil
}

func readQuad(r *reader, e entry) error {
	if len(e.Values) > 0 {
		r.add(sudoku.Clue{Key: "quad", Cells: e.cells(), Values: renumber[int](e.Values)})
	}
	return nil
}

func readClone(r *reader, e entry) error {
	if len(e.Cells) != len(e.CloneCells) {
		return fmt.Errorf("%d cells have %d clones", len(e.Cells), len(e.CloneCells))
	}
	for i, cell := range e.Cells {
		if clone := e.CloneCells[i]; clone != cell {
			r.add(sudoku.Clue{Key: "palindrome", Cells: []sudoku.Cell{sudoku.Cell(cell), sudoku.Cell(clone)}})
		}
	}
	return nil
}

// readExtremes compares each cell with those beside it that the field does not
// list. The order puts the smaller of the two first.
func readExtremes(order func(cell, other sudoku.Cell) []sudoku.Cell) fieldReader {
	return func(r *reader, entries []entry) error {
		var cells []sudoku.Cell
		for _, e := range entries {
			for _, cell := range e.cells() {
				if !onGrid(cell, r.puzzle.Size) {
					return fmt.Errorf("%v is off the board", cell)
				}
				if !slices.Contains(cells, cell) {
					cells = append(cells, cell)
				}
			}
		}
		for _, cell := range cells {
			for _, side := range []sudoku.Cell{{Row: -1}, {Column: -1}, {Column: 1}, {Row: 1}} {
				if other := moved(cell, side); onGrid(other, r.puzzle.Size) && !slices.Contains(cells, other) {
					r.add(sudoku.Clue{Key: "less", Cells: order(cell, other)})
				}
			}
		}
		return nil
	}
}
