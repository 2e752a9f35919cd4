package sudoku

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

func TestModelNamesVariablesUnitsAndClues(t *testing.T) {
	p := withClues(t, emptyBoard(4, Box{2, 2}), "cage: 3 r2c1 r2c2")
	p.Givens[0][1] = 4
	m := mustModel(t, p)
	if want := []string{"r1c2=4", "cage 3 r2c1 r2c2"}; !slices.Equal(m.Clues(), want) {
		t.Errorf("clues %q, want %q", m.Clues(), want)
	}
	for _, want := range []string{"row 2: r2c1 r2c2 r2c3 r2c4 differ", "column 4: r1c4 r2c4", "box 3: r3c1 r3c2 r4c1 r4c2", "r1c2=4: r1c2 = 4"} {
		if !strings.Contains(m.String(), want) {
			t.Errorf("no %q in\n%v", want, m)
		}
	}
}

func TestShapesAreSharedAndBounded(t *testing.T) {
	base := func(p *Puzzle) *model.Model { return meta.Base(mustModel(t, p)) }
	jigsaw := emptyBoard(4, Box{}, "aaab", "cabb", "ccdb", "cddd")
	first := base(jigsaw)
	if base(withClues(t, jigsaw, "odd: r1c1")) != first {
		t.Error("a clue changed the shape")
	}
	jigsaw.Regions[0][0], jigsaw.Regions[3][3] = 3, 0
	if base(jigsaw) == first {
		t.Error("other regions have the same shape")
	}
	for range 2 * shapes.most {
		jigsaw.Rules = append(jigsaw.Rules, "diagonal")
		base(jigsaw)
	}
	if len(shapes.known) > shapes.most {
		t.Errorf("%d shapes are kept", len(shapes.known))
	}
}

func TestMalformedPuzzlesAreErrors(t *testing.T) {
	clue := func(c Clue) func(*Puzzle) { return func(p *Puzzle) { p.Clues = []Clue{c} } }
	regions := func(rows ...string) func(*Puzzle) { return func(p *Puzzle) { *p = *emptyBoard(4, Box{}, rows...) } }
	for want, spoil := range map[string]func(*Puzzle){
		"not 0":                        func(p *Puzzle) { *p = Puzzle{} },
		"has 0 rows":                   func(p *Puzzle) { p.Givens = nil },
		"row 2 of the grid":            func(p *Puzzle) { p.Givens[1] = nil },
		"r1c1 holds -1":                func(p *Puzzle) { p.Givens[0][0] = Gap },
		"-2x-2 box":                    func(p *Puzzle) { p.Box = Box{-2, -2} },
		"a samurai has size 9":         func(p *Puzzle) { p.Samurai = true },
		"r1c10 lies between":           func(p *Puzzle) { *p = *NewSamurai(); p.Givens[0][9] = 1 },
		"instead of boxes":             func(p *Puzzle) { p.Regions = newGrid(4) },
		"regions has 1 rows":           regions("aabb"),
		"region of r1c1 has 5":         regions("aaab", "aabb", "ccdd", "ccdd"),
		"region 25":                    regions("aabb", "aabb", "cczz", "cczz"),
		`did you mean "anti-knight"`:   func(p *Puzzle) { p.Rules = []string{"knight"} },
		"groups needs boxes":           func(p *Puzzle) { p.Box, p.Rules = Box{}, []string{"disjoint-groups"} },
		"windoku needs boxes":          func(p *Puzzle) { p.Box, p.Rules = Box{1, 4}, []string{"windoku"} },
		"sandwich needs a single grid": func(p *Puzzle) { *p = *NewSamurai(); p.Clues = []Clue{{Key: "sandwich"}} },
		"r1c10 is off the board":       func(p *Puzzle) { *p = *NewSamurai(); p.Clues = []Clue{{Key: "odd", Cells: []Cell{{1, 10}}}} },
		"multiple of 3":                clue(Clue{Key: "entropic"}),
		"unknown key":                  clue(Clue{}),
		"expected 2 cells":             clue(Clue{Key: "x"}),
		"not negative":                 clue(Clue{Key: "sum", Number: NoSum, Cells: []Cell{{1, 1}}}),
		"a circle":                     clue(Clue{Key: "arrow", Cells: []Cell{{1, 1}, {1, 2}}}),
		"not just outside":             clue(Clue{Key: "x-sum", Cells: []Cell{{math.MaxInt, math.MinInt}}}),
	} {
		p := emptyBoard(4, Box{2, 2})
		spoil(p)
		if _, err := p.Model(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCluesThatCannotHoldHaveNoSolution(t *testing.T) {
	for _, lines := range [][]string{
		{"sandwich: 2 r1", "sandwich: 3 r1"},
		{"sandwich: 2147483647 r1"},
		{"x-sum: 2147483647 r1c0"},
		{"skyscraper: 0 r1c0"},
		{"sum: 2147483647 r1c1 r2c3"},
		{"cage: 0 r1c1"},
		{"cage: 2 r1c1 r2c3"},
		{"cage: ? r1c1 r1c2 r1c3 r1c4 r2c1"},
		{"cage: 4 r1c1 r1c2", "cage: 7 r1c3 r1c4"},
		{"renban: r1c1 r1c2 r1c3 r1c4 r2c1"},
		{"thermo: r1c1 r1c2 r1c1"},
		{"quad: r1c1 r1c2 r2c1 r2c2 = 1 2 3 4 1"},
		{"x: r1c1 r1c2"},
	} {
		for name, e := range engines {
			if grids := solutionsOf(t, e, withClues(t, emptyBoard(4, Box{2, 2}), lines...), 1); grids != nil {
				t.Errorf("%q: %s finds %v", lines, name, grids)
			}
		}
	}
}

func TestWithoutAMarkItsPairIsFree(t *testing.T) {
	tr := newTrial(t, emptyBoard(6, Box{2, 3}), 0)
	tr.markPairs("white-dot", "black-dot")
	tr.markPairs("x", "v")
	tr.Rules = []string{"all-dots", "all-xv"}
	m := mustModel(t, tr.Puzzle)
	for i, name := range m.Clues() {
		if err := m.Without(model.Clue(i)).Check(tr.values(tr.Cells())); err != nil {
			t.Errorf("taking away %s lost the solution: %v", name, err)
		}
	}
}

func TestEachGridOfASamuraiMeetsTheRules(t *testing.T) {
	for _, rules := range [][]string{nil, {"diagonal"}, {"windoku"}, {"disjoint-groups"}, {"anti-king"}} {
		p := NewSamurai()
		p.Rules = rules
		whole := solutionsOf(t, engines["native"], p, 1)[0]
		for _, corner := range [][2]int{{0, 0}, {0, 12}, {6, 6}, {12, 0}, {12, 12}} {
			part := &Puzzle{Size: 9, Box: Box{3, 3}, Rules: rules}
			for _, row := range whole[corner[0]:][:9] {
				part.Givens = append(part.Givens, row[corner[1]:][:9])
			}
			if err := mustModel(t, part).Check(slices.Concat(part.Givens...)); err != nil {
				t.Errorf("%v, the grid at %v: %v", rules, corner, err)
			}
		}
	}
}

func BenchmarkClassicModel(b *testing.B) {
	p := emptyBoard(9, Box{3, 3})
	for i := range 25 {
		p.Givens[i/3][i%3*3] = 1 + i%9
	}
	for b.Loop() {
		if _, err := p.Model(); err != nil {
			b.Fatal(err)
		}
	}
}
