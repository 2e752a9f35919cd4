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
	"renban":          each(readSets("renban")),
	"nabner":          each(readSets("nabner")),
	"zipperline":      each(readLines("zipper")),
	"doublearrow":     each(readLines("double-arrow")),
	"slowthermometer": each(readSlowThermometer),
	"boxindexer":      each(readBoxIndexer),
	"modularline":     each(readModular),
	"lockout":         each(readLockout),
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
		r.applied[field] = entries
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

// unusualValue returns the entry's value, or 0 if it is absent or the usual one.
func (e entry) unusualValue(usual int) (int, error) {
	if e.Value == "" {
		return 0, nil
	}
	switch n, err := e.Value.number(); {
	case err != nil || n == usual:
		return 0, err
	case n == 0:
		return 0, errors.New("unsupported rule: the value is 0")
	default:
		return n, nil
	}
}

func readCells(key string) entryReader {
	return func(r *reader, e entry) error {
		r.add(sudoku.Clue{Key: key, Cells: e.cells()})
		return nil
	}
}

func readLines(key string) entryReader {
	return func(r *reader, e entry) error { return r.addLines(key, 0, e) }
}

func (r *reader) addLines(key string, number int, e entry) error {
	for _, path := range e.paths() {
		r.add(sudoku.Clue{Key: key, Number: number, Cells: path})
	}
	return e.needLines()
}

func (e entry) needLines() error {
	if len(e.Lines) == 0 && len(e.cells()) > 0 {
		return errors.New(`expected "lines", not "cells"`)
	}
	return nil
}

func readWhispers(r *reader, e entry) error {
	gap, err := e.unusualValue((r.puzzle.Size + 1) / 2)
	return cmp.Or(err, r.addLines("whisper", gap, e))
}

// usualModulus is that of a modular line with no value, the only one that f-puzzles makes.
const usualModulus = 3

func readModular(r *reader, e entry) error {
	modulus, err := e.unusualValue(usualModulus)
	return cmp.Or(err, r.addLines("modular", cmp.Or(modulus, usualModulus), e))
}

func readLockout(r *reader, e entry) error {
	gap, err := cmp.Or(e.Value, scalar(strconv.Itoa(r.puzzle.Size/2))).number()
	return cmp.Or(err, r.addLines("lockout", gap, e))
}

// readSets takes each cell once: a line that branches or closes visits some twice.
func readSets(key string) entryReader {
	return func(r *reader, e entry) error {
		e.Lines = slices.Clone(e.Lines)
		for i, line := range e.Lines {
			seen := map[place]bool{}
			e.Lines[i] = slices.DeleteFunc(slices.Clone(line), func(p place) bool {
				again := seen[p]
				seen[p] = true
				return again
			})
		}
		return r.addLines(key, 0, e)
	}
}

func readDot(key string, usual int) entryReader {
	return func(r *reader, e entry) error {
		number, err := e.unusualValue(usual)
		r.add(sudoku.Clue{Key: key, Number: number, Cells: e.cells()})
		return err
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
	if e.Value == "0" {
		return nil // as for a cage, 0 stands for no sum
	}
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
	for _, path := range e.paths() {
		if len(circle) < 2 || r.puzzle.Size <= 9 {
			r.add(sudoku.Clue{Key: "arrow", Circle: len(circle), Cells: slices.Concat(circle, path[1:])})
		} else if err := r.joinedPill(circle, path[1:]); err != nil {
			return err
		}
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
