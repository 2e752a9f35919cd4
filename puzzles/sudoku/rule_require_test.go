package sudoku

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/model"
)

// formulas are rules about four cells, each with what it means for their values.
var formulas = map[string]func(b board, v []int) bool{
	"%v + %v = %v or %v = N":       func(b board, v []int) bool { return v[0]+v[1] == v[2] || v[3] == b.Size },
	"%v * %v > %v * %v":            func(_ board, v []int) bool { return v[0]*v[1] > v[2]*v[3] },
	"%v / (%v - %v) = %v %% 2":     func(_ board, v []int) bool { return v[1] != v[2] && floorDiv(v[0], v[1]-v[2]) == v[3]%2 },
	"cell(%v, %v) > min(%v, %v)":   func(b board, v []int) bool { return b.at(v[0], v[1]) > min(v[2], v[3]) },
	"not distinct(%v, %v, %v, %v)": func(_ board, v []int) bool { return !allDiffer(v) },
	`regular(".*[12][^1].*", %v, %v, %v, %v)`: func(_ board, v []int) bool {
		return !every(3, func(i int) bool { return v[i] > 2 || v[i+1] == 1 })
	},
	"forall x in [%v, %v]:\n  x < max(%v, %v) # the rest": func(_ board, v []int) bool { return max(v[0], v[1]) < max(v[2], v[3]) },
}

func floorDiv(a, b int) int {
	if a%b != 0 && a < 0 != (b < 0) {
		return a/b - 1
	}
	return a / b
}

// randomRequire returns a rule that the trial's grid meets. It keeps the cells in the
// clue, where the oracle finds them.
func (tr trial) randomRequire() Clue {
	for {
		format := slices.Sorted(maps.Keys(formulas))[tr.IntN(len(formulas))]
		cells := tr.randomCells(exactly(4))
		c := Clue{Key: requireKey, Text: fmt.Sprintf(format, cells[0], cells[1], cells[2], cells[3])}
		if tr.meetsRequire(c) {
			return c
		}
	}
}

var cellName = regexp.MustCompile(`r\d+c\d+`)

func (b board) meetsRequire(c Clue) bool {
	var cells []Cell
	format := cellName.ReplaceAllStringFunc(strings.ReplaceAll(c.Text, "%", "%%"), func(name string) string {
		cell, _ := ParseCell(name)
		cells = append(cells, cell)
		return "%v"
	})
	return formulas[format](b, b.values(cells))
}

func TestRequiresHaveExactlyTheOraclesSolutions(t *testing.T) {
	var n tally
	for seed := range uint64(4) {
		for _, p := range smallBoards() {
			tr := newTrial(t, p, seed)
			p.Clues = []Clue{tr.randomRequire(), tr.randomRequire()}
			n.compare(t, tr)
		}
	}
	n.check(t)
}

// Taken part by part, these formulas rule out nothing on an empty grid.
func TestASmallRequirePropagatesAsATable(t *testing.T) {
	for formula, want := range map[string]model.Domain{
		"r1c1 * r5c5 = 35 or r1c1 * r9c9 = 64":             model.Of(5, 7, 8),
		"r1c1 * r5c5 = r9c9 * 7 and r9c9 > r5c5":           model.Of(8, 9),
		"forall k in [2, 3]: (r1c1 + r5c5) % k = r5c5 % k": model.Of(6),
	} {
		m := mustModel(t, withText(t, "size: 9\nrequire: "+formula))
		p, err := propagate.New(t.Context(), m)
		if err != nil {
			t.Fatal(err)
		}
		p.Load(m.Domains())
		got := model.Of()
		if p.Revise(len(m.Rules()) - 1) {
			got = p.Domain(0)
		}
		if got != want {
			t.Errorf("%s leaves r1c1 in %v, want %v", formula, got, want)
		}
	}
}

func withText(t *testing.T, text string) *Puzzle {
	t.Helper()
	p, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRequireInThePuzzleFile(t *testing.T) {
	p := withText(t, `size: 4
require: "no. #1: corners": # a comment
  forall r in [1, N], c in [1, N]:

    low(cell(r, c)) or k = r
define: def low(x) = x <= 2
Require:
  R1C1 = 1
define: helper var k in 1..2
`)
	const want = `version: 1
size: 4
define: def low(x) = x <= 2
define: helper var k in 1..2
require: "no. #1: corners":
  forall r in [1, N], c in [1, N]:
    low(cell(r, c)) or k = r
require: R1C1 = 1`
	if p.String() != want || withText(t, want).String() != want {
		t.Errorf("got\n%v", p)
	}
	if got := mustModel(t, p).Clues(); !slices.Equal(got, []string{"no. #1: corners", "require R1C1 = 1"}) {
		t.Errorf("the clues are %q", got)
	}
}

func TestRequireFaults(t *testing.T) {
	for text, want := range map[string]string{
		"size: 4\nrequire: r1c1 = r5c1":                                   "2:17: ",
		"size: 4\nrequire: r1c1 = 1 and\n\n  r1c2 = = 2":                  "4:10: ",
		"size: 4\nrequire: r1c1 = 1 and\nr1c2 = 2":                        "3:1: ",
		"size: 4\nrequire:":                                               "2:9: ",
		"size: 4\nrequire: r1c1 + 1":                                      "2:",
		"size: 4\nrequire: pow(r1c1, 62) = 1":                             "2:",
		"size: 25\nrequire: forall i in 1..N*N, j in 1..N*N: r1c1 != i+j": "2:10: the model is too large",
		"layout: samurai\nrequire: cell(1, 10) = cell(1,9)":               "2:10: the rule may name a place between the grids",
	} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
