package iss

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A reader returns the rules of one constraint, given its arguments.
type reader func(t *translator, args []string) []rule

// layouts are the constraints that other ones depend on, wherever they stand.
var layouts = map[string]func(t *translator, args []string){
	"Shape":        func(*translator, []string) {},
	"Jigsaw":       (*translator).jigsaw,
	"Var":          (*translator).extraCells,
	"RegionSize":   (*translator).regionSize,
	"FullRankTies": (*translator).rankTies,
}

// boardRules are the constraints that name no cell.
var boardRules = map[string]reader{
	"AntiKnight":       named("anti-knight"),
	"AntiKing":         named("anti-king"),
	"AntiConsecutive":  named("non-consecutive"),
	"StrictKropki":     strict("all-dots", "WhiteDot", "BlackDot"),
	"StrictXV":         strict("all-xv", "X", "V"),
	"Diagonal":         (*translator).diagonal,
	"Windoku":          (*translator).windoku,
	"DisjointSets":     (*translator).disjointSets,
	"NoBoxes":          nothing, // setBoard has seen to it
	"RegionSameValues": nothing, // every region holds all values anyway
	"AntiTaxicab": everywhere("anti-taxicab", 0, "forall r in 1..N, c in 1..N, s in r+1..N, d in 1..N where d != c and s-r + abs(d-c) <= N:\n"+
		"  cell(r, c) != s-r + abs(d-c) or cell(s, d) != s-r + abs(d-c)"),
	"GlobalEntropy": everywhere("global entropy", 9, "forall r in 1..N-1, c in 1..N-1:\n"+
		"  sum((exists x in square(r, c): (x - 1) / 3 = k) for k in 0..2) = 3"),
	"GlobalMod": everywhere("global mod", 9, "forall r in 1..N-1, c in 1..N-1:\n"+
		"  sum((exists x in square(r, c): x % 3 = k) for k in 0..2) = 3"),
	"DutchFlatmates": everywhere("Dutch flatmates", 9, "forall r in 1..N, c in 1..N: cell(r, c) = 5 ->\n"+
		"  (exists s in 1..N where s = r-1: cell(s, c) = 1) or (exists s in 1..N where s = r+1: cell(s, c) = N)"),
}

func nothing(*translator, []string) []rule { return nil }

func named(name string) reader {
	return func(t *translator, _ []string) []rule {
		if err := t.puzzle.AddRules(name); err != nil {
			t.fail("%v", err)
		}
		return nil
	}
}

// strict is a rule for the pairs of cells that have none of the marks.
func strict(name string, marks ...string) reader {
	return func(t *translator, args []string) []rule {
		if slices.ContainsFunc(marks, func(mark string) bool { return t.optional[mark] }) {
			t.fail("it has no clear meaning where one of its marks stands in an Or")
		}
		return named(name)(t, args)
	}
}

// everywhere is a formula for the whole board. Size, unless it is 0, is the only one that it suits.
func everywhere(name string, size int, formula string) reader {
	return func(t *translator, _ []string) []rule {
		t.needSize(size)
		return []rule{{name: name, formula: formula}}
	}
}

func (t *translator) needSize(size int) {
	if size != 0 && t.puzzle.Size != size {
		t.fail("it needs the values 1 to %d", size)
	}
}

// setBoard reads the shape, the regions and the extra cells.
func (t *translator) setBoard(constraints []constraint) {
	size := 0
	for _, t.current = range constraints {
		if t.current.name != "Shape" {
			continue
		}
		this := t.shape(t.current.args)
		if size = cmp.Or(size, this); size != this {
			t.fail("an earlier Shape has another size; put --- between puzzles")
		}
	}
	size = cmp.Or(size, 9)
	t.puzzle, _ = sudoku.New(size) // shape has checked it
	t.grid = &group{count: size * size, columns: size}
	t.boxes = t.puzzle.Box.Rows > 1 && !slices.ContainsFunc(constraints, func(c constraint) bool { return c.name == "NoBoxes" })
	if !t.boxes {
		t.puzzle.Box = sudoku.Box{}
	}
	for _, t.current = range constraints {
		if read := layouts[t.current.name]; read != nil {
			read(t, t.current.args)
		}
	}
}

var shapePattern = source.Pattern(`^(\d{1,2})x(\d{1,2})(?:~(?:1-)?([\d-]*))?(?:~(\w+))?$`)

// largestShape is ISS's own limit, beyond which cells have no names.
const largestShape = 16

func (t *translator) shape(args []string) int {
	spec := strings.Join(args, "~")
	match := shapePattern().FindStringSubmatch(cmp.Or(spec, "9x9"))
	switch {
	case match == nil:
		t.fail("expected a shape such as 9x9, found %.20q", spec)
	case match[1] != match[2]:
		t.fail("unsupported board %s: it is not square", spec)
	case match[4] != "" && match[4] != "Sudoku":
		t.fail("unsupported board %s: its rows and columns may repeat values", spec)
	case match[3] != "" && match[3] != match[1]:
		t.fail("unsupported board %s: its values are not 1 to %s", spec, match[1])
	}
	size := t.number(match[1])
	if size < sudoku.MinSize || size > largestShape {
		t.fail("unsupported board %s: the size is from %d to %d", spec, sudoku.MinSize, largestShape)
	}
	return size
}

func (t *translator) regionSize(args []string) {
	if size := t.only(args); t.number(size) != t.puzzle.Size {
		t.fail("unsupported regions of %s cells: a region has %d", size, t.puzzle.Size)
	}
}

// jigsaw reads a label for each cell. One label may stand for the cells of no region.
// The regions take the place of the boxes only if those are gone and they cover the grid.
func (t *translator) jigsaw(args []string) {
	p := t.puzzle
	if len(args) == 0 || len(args[len(args)-1]) != t.grid.count {
		t.fail("expected a label for each of the %d cells", t.grid.count)
	}
	layout := args[len(args)-1]
	regions, earlier, others := p.Grid(nil), len(t.pieces), 0
	for first := range len(layout) {
		if strings.IndexByte(layout, layout[first]) < first {
			continue
		}
		var piece []cell
		for i := first; i < len(layout); i++ {
			if layout[i] == layout[first] {
				piece, regions[i/p.Size][i%p.Size] = append(piece, cell{t.grid, i}), len(t.pieces)
			}
		}
		if len(piece) == p.Size {
			t.pieces = append(t.pieces, piece)
		} else if others++; others > 1 {
			t.fail("the region of %v has %d cells, expected %d", piece[0], len(piece), p.Size)
		}
	}
	if !t.boxes && earlier == 0 && others == 0 {
		p.Regions = regions
		return
	}
	for _, piece := range t.pieces[earlier:] {
		t.add(differ(piece), nil)
	}
}

var extraPattern = source.Pattern(`^(?:([1-9]\d{0,2})x)?([1-9]\d{0,2})$`)

// maxExtraCells is a little more than ISS allows.
const maxExtraCells = 1000

// extraCells reads a prefix, a label that is only for show, and a count or rows x columns.
func (t *translator) extraCells(args []string) {
	args = append(slices.Clone(args), "", "", "")
	g := &group{name: "V" + args[0], columns: t.puzzle.Size}
	match := extraPattern().FindStringSubmatch(cmp.Or(args[2], "1"))
	if name := extraCellPattern().FindStringSubmatch(g.name); match == nil || name == nil || name[2] != "" || t.groups[g.name] != nil {
		t.fail("expected a new prefix in capitals, a label and a number of cells")
	}
	if g.count = t.number(match[2]); match[1] != "" {
		g.count, g.columns = g.count*t.number(match[1]), g.count
	}
	t.groups[g.name] = g
	total := 0
	for _, other := range t.groups {
		total += other.count
	}
	if total > maxExtraCells {
		t.fail("a puzzle has up to %d extra cells", maxExtraCells)
	}
	t.puzzle.Definitions = append(t.puzzle.Definitions, fmt.Sprintf("var %s(1..%d) in 1..N", g.name, g.count))
}

func (t *translator) rankTies(args []string) {
	if t.ties = t.only(args); !slices.Contains([]string{"none", "only-unclued", "any"}, t.ties) {
		t.fail("expected none, only-unclued or any")
	}
	if t.ties == "none" {
		t.add(rule{name: "no ranks tie", formula: "forall side in 0..3, i in 1..N: untied(side, i)"}, nil)
	}
}

func (t *translator) diagonal(args []string) []rule {
	direction := t.only(args)
	name, known := map[int]string{1: "diagonal-up", -1: "diagonal-down"}[t.number(direction)]
	if !known {
		t.fail("expected the direction 1 or -1")
	}
	return named(name)(t, nil)
}

func (t *translator) windoku(args []string) []rule {
	if len(t.puzzle.Windows()) == 0 {
		return nil
	}
	return named("windoku")(t, args)
}

// disjointSets is about the usual boxes, even where those are no regions.
func (t *translator) disjointSets(args []string) (rules []rule) {
	box := sudoku.DefaultBox(t.puzzle.Size)
	if t.boxes {
		return named("disjoint-groups")(t, args)
	}
	sets := make([][]cell, t.puzzle.Size)
	for i := 0; i < t.grid.count && box.Rows > 1; i++ {
		place := i/t.grid.columns%box.Rows*box.Columns + i%box.Columns
		if sets[place] = append(sets[place], cell{t.grid, i}); len(sets[place]) == t.puzzle.Size {
			rules = append(rules, differ(sets[place]))
		}
	}
	return rules
}
