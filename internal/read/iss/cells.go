package iss

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A group is the grid, or some extra cells beside it. Those too lie in rows.
type group struct {
	// name is "" for the grid.
	name           string
	count, columns int
}

// A cell is one of a group's, counted from 0 in reading order.
type cell struct {
	*group
	index int
}

func (c cell) place() sudoku.Cell {
	return sudoku.Cell{Row: c.index/c.columns + 1, Column: c.index%c.columns + 1}
}

// String spells the cell in the model language.
func (c cell) String() string {
	if c.name == "" {
		return c.place().String()
	}
	return fmt.Sprintf("%s(%d)", c.name, c.index+1)
}

// moved reports false if the cell would leave its group.
func (c cell) moved(down, right int) (cell, bool) {
	column, index := c.index%c.columns+right, c.index+down*c.columns+right
	return cell{c.group, index}, 0 <= column && column < c.columns && 0 <= index && index < c.count
}

func (c cell) touches(other cell) bool {
	down, right := c.place().Row-other.place().Row, c.place().Column-other.place().Column
	return c.group == other.group && down*down+right*right == 1
}

// list spells a list of the model language.
func list[T any](items []T) string { return "[" + strings.Join(spelled(items), ", ") + "]" }

func spelled[T any](items []T) []string {
	return lists.Map(items, func(item T) string { return fmt.Sprint(item) })
}

var (
	// A row or column is one character, with a for 10.
	gridCellPattern  = source.Pattern(`^[Rr]([1-9a-gA-G])[Cc]([1-9a-gA-G])$`)
	extraCellPattern = source.Pattern(`^(V[A-Z]+)(\d{0,4})$`)
)

// cell returns the cell of that name, moved as far as a Replicate around it says.
func (t *translator) cell(name string) cell {
	c, found := cell{t.grid, 0}, false
	if match := gridCellPattern().FindStringSubmatch(name); match != nil {
		row, _ := strconv.ParseInt(match[1], 17, 0) // the pattern lets only numbers through
		column, _ := strconv.ParseInt(match[2], 17, 0)
		c, found = c.moved(int(row)-1, int(column)-1)
	} else if match := extraCellPattern().FindStringSubmatch(name); match != nil && t.groups[match[1]] != nil {
		number, _ := strconv.Atoi(cmp.Or(match[2], "1"))
		c = cell{t.groups[match[1]], number - 1}
		found = 1 <= number && number <= c.count && (match[2] == "") == (c.count == 1)
	}
	if !found {
		t.fail("%.20q is no cell of this board", name)
	}
	if c, found = c.moved(t.shift.Row, t.shift.Column); !found {
		t.fail("a copy of %s lies off the board", name)
	}
	return c
}

func (t *translator) cells(names []string) []cell {
	if len(names) == 0 {
		t.fail("expected cells")
	}
	return lists.Map(names, t.cell)
}

// walk returns the cells from the first to the edge.
func walk(first cell, down, right int) (cells []cell) {
	for c, ok := first, true; ok; c, ok = c.moved(down, right) {
		cells = append(cells, c)
	}
	return cells
}

// split cuts a list at each separator, and leaves out the parts that are empty.
func split(args []string, separator string) (parts [][]string) {
	for len(args) > 0 {
		end := slices.Index(args, separator)
		if end < 0 {
			return append(parts, args)
		}
		if end > 0 {
			parts = append(parts, args[:end])
		}
		args = args[end+1:]
	}
	return parts
}

// largest is beyond any sum, and keeps all arithmetic small.
const largest = 1 << 20

func (t *translator) number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil || max(n, -n) > largest {
		t.fail("expected a number, found %.20q", text)
	}
	return n
}

func (t *translator) numbers(texts []string) []int {
	return lists.Map(texts, t.number)
}

// first returns the first argument, and the rest.
func (t *translator) first(args []string) (string, []string) {
	if len(args) == 0 {
		t.fail("an argument is missing")
	}
	return args[0], args[1:]
}

// only returns the one argument that is left.
func (t *translator) only(args []string) string {
	arg, rest := t.first(args)
	t.noMore(rest)
	return arg
}

// noMore refuses an argument that has no meaning. ISS would pass over it in silence.
func (t *translator) noMore(args []string) {
	for _, arg := range args {
		if arg != "" {
			t.fail("it has no use for the argument %.20q", arg)
		}
	}
}
