package iss

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A view is a row or column, seen from one of its ends.
type view struct {
	// side is 0 for the left, then right, top and bottom, as in the library's view.
	side, number int
	cells        []cell
}

var linePattern = source.Pattern(`^([RC])(\d{1,2})$`)

// view reads a name such as R3 or C10. The end is 0 for the left or top, and else 1.
func (t *translator) view(name string, end int) view {
	match := linePattern().FindStringSubmatch(name)
	if match == nil || t.number(match[2]) < 1 || t.number(match[2]) > t.puzzle.Size {
		t.fail("%.20q is no row or column of this board", name)
	}
	v := view{side: end, number: t.number(match[2])}
	if v.cells = walk(cell{t.grid, (v.number - 1) * t.grid.columns}, 0, 1); match[1] == "C" {
		v.side, v.cells = 2+end, walk(cell{t.grid, v.number - 1}, 1, 0)
	}
	if end == 1 {
		slices.Reverse(v.cells)
	}
	return v
}

// place returns where the view's clue stands.
func (v view) place() sudoku.Cell {
	edge := v.side % 2 * (len(v.cells) + 1)
	if v.side < 2 {
		return sudoku.Cell{Row: v.number, Column: edge}
	}
	return sudoku.Cell{Row: edge, Column: v.number}
}

type viewReader func(t *translator, n int, v view) []rule

// fromEitherEnd reads a row or column, and a number or nothing for each of its ends.
func fromEitherEnd(read viewReader) reader {
	return func(t *translator, args []string) (rules []rule) {
		name, numbers := t.first(args)
		if len(numbers) > 2 {
			t.fail("a line has two ends, not %d", len(numbers))
		}
		for end, number := range numbers {
			if number == "" {
				continue
			}
			if t.number(number) == 0 {
				t.fail("its number cannot be 0; for no clue at that end, leave the place empty")
			}
			rules = append(rules, read(t, t.number(number), t.view(name, end))...)
		}
		return rules
	}
}

func seen(definition, key string) viewReader {
	return func(t *translator, n int, v view) []rule {
		r := call(definition, n, list(v.cells))
		r.clue = sudoku.Clue{Key: key, Number: n, Cells: []sudoku.Cell{v.place()}}
		r.name = fmt.Sprint(t.current.name, " ", n, " at ", v.place())
		return []rule{r}
	}
}

func (t *translator) sandwich(args []string) []rule {
	sum, rest := t.first(args)
	name := t.only(rest)
	return seen("sandwich", "sandwich")(t, t.number(sum), t.view(name, 0))
}

// fullRank lets a line tie with another only if FullRankTies says so.
func (t *translator) fullRank(rank int, v view) []rule {
	r := call("full_rank", rank, v.side, v.number)
	if t.ties != "any" {
		r = conjunction([]rule{r, call("untied", v.side, v.number)})
	}
	r.name = fmt.Sprint("FullRank ", rank, " at ", v.place())
	return []rule{r}
}

// littleKiller reads a sum and the first cell of its diagonal, whose edge says which
// way that runs.
func (t *translator) littleKiller(args []string) []rule {
	sum, rest := t.first(args)
	name := t.only(rest)
	first, last := t.cell(name), t.puzzle.Size
	var cells []cell
	switch at := first.place(); {
	case at.Column == 1:
		cells = walk(first, 1, 1)
	case at.Row == 1:
		cells = walk(first, 1, -1)
	case at.Row == last:
		cells = walk(first, -1, 1)
	case at.Column == last:
		cells = walk(first, -1, -1)
	}
	if len(cells) < 2 || first.group != t.grid {
		t.fail("no diagonal starts at %s", name)
	}
	return []rule{withNumber("total", "sum", t.number(sum), cells)}
}

// withoutReplaced drops what ISS does: a clue outside the grid, or a quad, in whose
// place a later one stands.
func withoutReplaced(constraints []constraint) []constraint {
	taken := map[string]bool{}
	claim := func(c constraint, arg, end int) bool {
		place := fmt.Sprint(c.name, " ", c.args[arg], " ", end)
		was := taken[place]
		taken[place] = true
		return !was
	}
	var kept []constraint
	for _, c := range slices.Backward(constraints) {
		switch c.name {
		case "Quad":
			if len(c.args) > 0 && !claim(c, 0, 0) {
				continue
			}
		case "LittleKiller", "Sandwich":
			if len(c.args) > 1 && !claim(c, 1, 0) {
				continue
			}
		case "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank":
			c.args = slices.Clone(c.args)
			for end := 1; end < len(c.args); end++ {
				if c.args[end] != "" && !claim(c, 0, end) {
					c.args[end] = ""
				}
			}
		}
		kept = append(kept, c)
	}
	slices.Reverse(kept)
	return kept
}
