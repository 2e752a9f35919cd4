package sudoku

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A syntax says which parts a kind of clue has. In the puzzle file they stand
// in this order: the number, the cells, and the values after a "=".
type syntax struct {
	// example shows the clue in error messages.
	example string
	number  numberUse
	cells   cellUse
	// circle joins the first cells with "+".
	circle bool
	values bool
	// formula takes a text of the model language in place of all those.
	formula bool
}

type numberUse int

const (
	noNumber numberUse = iota
	aNumber
	aNumberOrNone    // "?" stands for NoSum
	aPositiveNumber  // never 0
	anOptionalNumber // 0 stands for the usual one, and is not written
)

// A cellUse says how many cells a clue takes, and of what sort.
type cellUse struct {
	least, most int
	// repeats allows a cell to occur twice, as where a line crosses itself.
	repeats bool
	// outside takes a place beside the grid instead of a cell.
	outside bool
	// eitherEnd spells that place as its row or column: "r3", "c7".
	eitherEnd bool
}

var (
	aSet       = cellUse{least: 1, most: math.MaxInt}
	aList      = cellUse{least: 1, most: math.MaxInt, repeats: true}
	aLine      = cellUse{least: 2, most: math.MaxInt, repeats: true}
	aViewpoint = cellUse{least: 1, most: 1, outside: true}
	aWholeLine = cellUse{least: 1, most: 1, outside: true, eitherEnd: true}
)

func exactly(n int) cellUse { return cellUse{least: n, most: n} }

// String returns the clue's name, as in "cage 15 r1c1 r1c2".
func (c Clue) String() string { return c.Key + " " + c.text() }

// text returns what follows the key in the puzzle file, on one line.
func (c Clue) text() string {
	s := clueKinds[c.Key].syntax
	if s.formula {
		return strings.Join(strings.Fields(source.OneLine(strings.Join(formulaLines(c.Text), " "))), " ")
	}
	var words []string
	switch {
	case s.number == aNumberOrNone && c.Number == NoSum:
		words = append(words, "?")
	case s.number == anOptionalNumber && c.Number == 0:
	case s.number != noNumber:
		words = append(words, strconv.Itoa(c.Number))
	}
	for i, cell := range c.Cells {
		switch {
		case s.cells.eitherEnd:
			words = append(words, lineName(cell))
		case s.circle && i > 0 && i < c.Circle:
			words[len(words)-1] += "+" + cell.String()
		default:
			words = append(words, cell.String())
		}
	}
	if s.values {
		words = append(words, "=")
		for _, value := range c.Values {
			words = append(words, strconv.Itoa(value))
		}
	}
	return strings.Join(words, " ")
}

// lineName spells a place left of or above the grid as its row or column.
func lineName(place Cell) string {
	switch {
	case place.Column == 0:
		return "r" + strconv.Itoa(place.Row)
	case place.Row == 0:
		return "c" + strconv.Itoa(place.Column)
	}
	return place.String()
}

// A clueError blames one part of a clue. The parts are counted from 0 through
// the cells and then the values.
type clueError struct {
	part  int
	cause string
}

// wholeClue is the part to blame when no single one is.
const wholeClue = -1

func (e *clueError) Error() string { return e.cause }

func blame(part int, format string, args ...any) *clueError {
	return &clueError{part, fmt.Sprintf(format, args...)}
}

func (s syntax) expected(key string, part int, what string) *clueError {
	return blame(part, "expected %s, as in \"%s: %s\"", what, key, s.example)
}

// checkClue returns nil if the clue has its syntax and lies on the board.
func (p *Puzzle) checkClue(c Clue, s syntax) *clueError {
	switch n := len(c.Cells); {
	case s.number != noNumber && c.Number < 0 && (s.number != aNumberOrNone || c.Number != NoSum):
		return s.expected(c.Key, wholeClue, "a number that is not negative")
	case s.number == aPositiveNumber && c.Number == 0:
		return s.expected(c.Key, wholeClue, "a number from 1 up")
	case n < s.cells.least:
		return s.expected(c.Key, wholeClue, s.cells.String())
	case n > s.cells.most:
		return s.expected(c.Key, s.cells.most, s.cells.String())
	case s.circle && (c.Circle < 1 || c.Circle > maxCircle || c.Circle >= n):
		return s.expected(c.Key, wholeClue, fmt.Sprintf("a circle of 1 to %d cells and then the rest", maxCircle))
	case s.values && len(c.Values) == 0:
		return s.expected(c.Key, wholeClue, `"=" and values`)
	}
	for i, cell := range c.Cells {
		if cause := p.misplaced(cell, s.cells); cause != "" {
			return blame(i, "%s", cause)
		}
		if !s.cells.repeats && slices.Contains(c.Cells[:i], cell) {
			return blame(i, "%v is listed twice", cell)
		}
	}
	for i, value := range c.Values {
		if value < 1 || value > p.Size {
			return blame(len(c.Cells)+i, "the value %d is not from 1 to %d", value, p.Size)
		}
	}
	return nil
}

// misplaced says what is wrong with the cell, or returns "".
func (p *Puzzle) misplaced(cell Cell, use cellUse) string {
	if !use.outside {
		if p.has(cell) {
			return ""
		}
		return fmt.Sprintf("%v is off the board", cell)
	}
	switch _, ok := inward(cell, p.Size); {
	case ok:
		return ""
	case use.eitherEnd:
		return fmt.Sprintf("%s is no row or column of the grid", lineName(cell))
	}
	return fmt.Sprintf("%v is not just outside the grid, as r0c1 and r1c%d are", cell, p.Size+1)
}

func (u cellUse) String() string {
	switch {
	case u.eitherEnd:
		return "one row or column"
	case u.outside:
		return "one place just outside the grid"
	case u.most == 1:
		return "one cell"
	case u.least == u.most:
		return fmt.Sprintf("%d cells", u.least)
	case u.least == 1:
		return "cells"
	}
	return fmt.Sprintf("%d or more cells", u.least)
}
