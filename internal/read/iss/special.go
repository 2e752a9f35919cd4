package iss

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// This file reads the constraints whose arguments follow no common pattern.

// givens reads cells with their one value or their candidates, as in R1C2_3_5.
func (t *translator) givens(args []string) (rules []rule) {
	for _, arg := range args {
		parts := strings.Split(strings.TrimSuffix(arg, "_"), "_")
		values := t.numbers(parts[1:])
		if slices.ContainsFunc(values, func(value int) bool { return value < 1 || value > t.puzzle.Size }) {
			t.fail("%.20q has a value that is not from 1 to %d", arg, t.puzzle.Size)
		}
		rules = append(rules, among(t.cell(parts[0]), values))
	}
	return rules
}

// cage counts a cell as often as it is listed, which setters use to double its value.
func (t *translator) cage(args []string) []rule {
	sum, rest := t.first(args)
	cells, n := t.cells(rest), t.number(cmp.Or(sum, "0"))
	switch different := once(cells); {
	case n == 0:
		return []rule{call("differ", list(different)).orClue(sudoku.Clue{Key: "cage", Number: sudoku.NoSum}, different)}
	case len(different) < len(cells):
		return []rule{differ(cells), withNumber("total", "sum", n, cells)}
	}
	return []rule{withNumber("cage", "cage", n, cells)}
}

// sum reads a total, which may go on with a coefficient for each cell, as in 0_=_1_-2.
func (t *translator) sum(args []string) []rule {
	head, rest := t.first(args)
	total, coefficients, weighted := strings.Cut(head, "_=_")
	if !weighted {
		return numbered("total", "sum")(t, args)
	}
	cells, weights := t.cells(rest), t.numbers(strings.Split(coefficients, "_"))
	if len(weights) != len(cells) {
		t.fail("%d cells have %d coefficients", len(cells), len(weights))
	}
	terms := make([]string, len(cells))
	for i, c := range cells {
		terms[i] = strings.TrimPrefix(fmt.Sprint(weights[i], " * ", c), "1 * ")
	}
	return []rule{{formula: fmt.Sprint(strings.Join(terms, " + "), " = ", t.number(total))}}
}

// whisper takes 5 for the gap if there is none, as old strings have it.
func (t *translator) whisper(args []string) []rule {
	if first, _ := t.first(args); gridCellPattern().MatchString(first) {
		args = append([]string{"5"}, args...)
	}
	r := numbered("whisper", "whisper")(t, args)[0]
	switch r.clue.Number {
	case 0:
		r.clue.Key = ""
	case (t.puzzle.Size + 1) / 2:
		r.clue.Number = 0
	}
	return []rule{r}
}

// lockout keeps the ends apart even with a gap of 0.
func (t *translator) lockout(args []string) []rule {
	gap, rest := t.first(args)
	if len(rest) < 2 {
		t.fail("expected a line with two ends")
	}
	return []rule{withNumber("lockout", "lockout", max(t.number(gap), 1), t.cells(rest))}
}

func (t *translator) modular(args []string) []rule {
	if modulus, _ := t.first(args); t.number(modulus) < 1 {
		t.fail("expected a modulus from 1 up")
	}
	return numbered("modular", "modular")(t, args)
}

func (t *translator) entropic(args []string) []rule {
	t.needSize(9)
	return ofCells("entropic", "entropic")(t, args)
}

func arrow(digits int, cells []cell) rule {
	return call("arrow", digits, list(cells)).orClue(sudoku.Clue{Key: "arrow", Circle: digits}, cells)
}

// pillArrow reads the pill in reading order, whichever way it was drawn.
func (t *translator) pillArrow(args []string) (rules []rule) {
	size, rest := t.first(args)
	digits, cells := t.number(size), t.cells(rest)
	if digits != 2 && digits != 3 || len(cells) <= digits {
		t.fail("expected a pill of 2 or 3 cells, and then the arrow")
	}
	slices.SortFunc(cells[:digits], func(a, b cell) int { return a.index - b.index })
	for _, digit := range cells[1:digits] {
		if t.puzzle.Size > 9 {
			rules = append(rules, among(digit, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}))
		}
	}
	return append(rules, arrow(digits, cells))
}

func equalSums(segments [][]cell) (rules []rule) {
	for i := 1; i < len(segments); i++ {
		rules = append(rules, rule{formula: fmt.Sprintf("sum(%s) = sum(%s)", list(segments[i-1]), list(segments[i]))})
	}
	return rules
}

func (t *translator) equalSum(args []string) []rule {
	return equalSums(lists.Map(split(args, "-"), t.cells))
}

// regionSumLine goes by the boxes, or else by the pieces of a jigsaw.
func (t *translator) regionSumLine(args []string) []rule {
	region := func(c cell) int {
		if t.boxes && c.name == "" {
			return t.puzzle.Region(c.place())
		}
		return slices.IndexFunc(t.pieces, func(piece []cell) bool { return slices.Contains(piece, c) })
	}
	cells := t.cells(args)
	var segments [][]cell
	for i, c := range cells {
		if i == 0 || region(c) != region(cells[i-1]) {
			segments = append(segments, nil)
		}
		segments[len(segments)-1] = append(segments[len(segments)-1], c)
	}
	return []rule{conjunction(equalSums(segments)).orClue(sudoku.Clue{Key: "region-sum"}, cells)}
}

// sameValues reads a number of sets, which share the cells out evenly.
func (t *translator) sameValues(args []string) (rules []rule) {
	count, rest := t.first(args)
	sets, cells := t.number(count), t.cells(rest)
	if sets < 1 || sets < len(cells) && len(cells)%sets != 0 {
		t.fail("%d cells do not make %d sets", len(cells), sets)
	}
	size := max(1, len(cells)/sets)
	for i := size; i < len(cells); i += size {
		r := call("same_values", list(cells[:size]), list(cells[i:i+size]))
		if pair := []cell{cells[0], cells[i]}; size == 1 {
			r = rule{formula: fmt.Sprint(pair[0], " = ", pair[1])}.orClue(sudoku.Clue{Key: "palindrome"}, pair)
		}
		rules = append(rules, r)
	}
	return rules
}

func (t *translator) quad(args []string) []rule {
	name, rest := t.first(args)
	var cells []cell
	for i := range 4 {
		c, ok := t.cell(name).moved(i/2, i%2)
		if cells = append(cells, c); !ok {
			t.fail("%s is not the top left of four cells", name)
		}
	}
	values := t.numbers(rest)
	return []rule{call("contains", list(values), list(cells)).orClue(sudoku.Clue{Key: "quad", Values: values}, cells)}
}

// lookAndSay reads digits in pairs: how often, and which value.
func (t *translator) lookAndSay(args []string) []rule {
	digits, rest := t.first(args)
	if len(digits) == 0 || len(digits)%2 != 0 {
		t.fail("expected pairs of digits, found %.20q", digits)
	}
	var pairs []string
	for pair := range slices.Chunk(t.numbers(strings.Split(digits, "")), 2) {
		pairs = append(pairs, list(pair))
	}
	return []rule{call("look_and_say", list(pairs), list(t.cells(rest)))}
}

func (t *translator) indexing(args []string) []rule {
	kind, rest := t.first(args)
	cells := t.cells(rest)
	if kind != "R" && kind != "C" || slices.ContainsFunc(cells, func(c cell) bool { return c.group != t.grid }) {
		t.fail("expected R or C, and then cells of the grid")
	}
	var each []rule
	key := "column-indexer"
	for _, c := range cells {
		at := c.place()
		formula := fmt.Sprintf("cell(%d, %v) = %d", at.Row, c, at.Column)
		if kind == "R" {
			key, formula = "row-indexer", fmt.Sprintf("cell(%v, %d) = %d", c, at.Column, at.Row)
		}
		each = append(each, rule{formula: formula})
	}
	return []rule{conjunction(each).orClue(sudoku.Clue{Key: key}, cells)}
}

// connectedValues says that the cells of a group that hold the values are one region,
// which is not empty, and may have a size.
func (t *translator) connectedValues(args []string) []rule {
	args = append(slices.Clone(args), "", "", "")
	g, member := t.grid, "cell(r, c)"
	if args[0] != "" {
		if g = t.groups[args[0]]; g == nil {
			t.fail("there are no extra cells %.20q", args[0])
		}
		member = fmt.Sprintf("%s((r-1) * %d + c)", g.name, g.columns)
	}
	if g.count%g.columns != 0 {
		t.fail("unsupported extra cells: they do not fill their rows")
	}
	member += " in " + list(t.numbers(strings.Split(args[1], "_")))
	size, rows := "atleast(1", g.count/g.columns
	if args[2] != "" {
		size = fmt.Sprint("exactly(", t.number(args[2]))
	}
	return []rule{
		{name: "one region", formula: fmt.Sprintf("connected([[%s for c in 1..%d] for r in 1..%d])", member, g.columns, rows)},
		{name: "the region's size", formula: fmt.Sprintf("%s, %s for r in 1..%d, c in 1..%d)", size, member, rows, g.columns)},
	}
}
