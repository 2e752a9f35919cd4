package generate

import (
	"fmt"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func TestGivensHaveTheSymmetry(t *testing.T) {
	images := map[Symmetry]func(r, c, last int) (int, int){
		"":        func(r, c, last int) (int, int) { return last - r, last - c },
		Rotate180: func(r, c, last int) (int, int) { return last - r, last - c },
		Rotate90:  func(r, c, last int) (int, int) { return last - c, r },
		Mirror:    func(r, c, last int) (int, int) { return r, last - c },
		Flip:      func(r, c, last int) (int, int) { return last - r, c },
		Diagonal:  func(r, c, _ int) (int, int) { return c, r },
	}
	for symmetry, image := range images {
		for _, o := range []Options{{Size: 4}, {Size: 6}, {Size: 7}, {Size: 9}, {Rules: []string{Samurai}}} {
			o.Symmetry = symmetry
			p := grids(t, o)[0]
			for _, cell := range givenCells(p) {
				if r, c := image(cell.Row-1, cell.Column-1, len(p.Givens)-1); p.Givens[r][c] <= sudoku.Blank {
					t.Fatalf("%q: %v is given, but its image is not\n%v", symmetry, cell, p)
				}
			}
		}
	}
}

func TestEverySizeAndRule(t *testing.T) {
	for _, size := range []int{5, 8, 10, 12, 16} {
		if p := grids(t, Options{Size: size})[0]; p.Size != size || len(givenCells(p)) > size*size/2 {
			t.Errorf("size %d gave\n%v", size, p)
		}
	}
	for _, rule := range sudoku.RuleNames() {
		if p := grids(t, Options{Size: 6, Rules: []string{rule}})[0]; !slices.Equal(p.Rules, []string{rule}) {
			t.Errorf("%s gave\n%v", rule, p)
		}
	}
}

func TestNumberOfGivens(t *testing.T) {
	for _, symmetry := range Symmetries {
		for _, n := range []int{24, 29, 32, 45, 80, 81} {
			if p := grids(t, Options{Symmetry: symmetry, Clues: &n})[0]; len(givenCells(p)) != n {
				t.Errorf("%s, %d clues: got %d", symmetry, n, len(givenCells(p)))
			}
		}
	}
	for _, o := range []Options{{Clues: new(21), Symmetry: NoSymmetry}, {Blanks: new(15), Size: 6, Symmetry: Diagonal}, {Clues: new(21), Rules: []string{Killer}}} {
		if p := grids(t, o)[0]; len(givenCells(p)) != 21 {
			t.Errorf("want 21 givens in\n%v", p)
		}
	}
}

func TestNoGivenOfAMinimalPuzzleCanGo(t *testing.T) {
	for _, o := range []Options{{}, {Symmetry: NoSymmetry}, {Size: 6, Rules: []string{Jigsaw}}, {Symmetry: NoSymmetry, Clues: new(25)}} {
		o.Minimal = true
		p := grids(t, o)[0]
		for _, c := range givenCells(p) {
			given := &p.Givens[c.Row-1][c.Column-1]
			value := *given
			*given = sudoku.Blank
			if len(solve(t, sat.Engine{}, p)) != 2 {
				t.Errorf("%v can go from\n%v", c, p)
			}
			*given = value
		}
	}
}

func TestLevelIsThatOfRate(t *testing.T) {
	all := []Options{
		{Size: 12, Difficulty: explain.Medium},
		{Rules: []string{Killer}, Difficulty: explain.Easy},
		{Rules: []string{Samurai}, Difficulty: explain.Hard},
		{Clues: new(30), Difficulty: explain.Medium},
	}
	for _, level := range explain.Levels {
		all = append(all, Options{Batch: Batch{Count: 3}, Difficulty: level})
	}
	for _, o := range all {
		for _, p := range grids(t, o) {
			if r := rating(t, p); r.Level != o.Difficulty {
				t.Errorf("asked for %s, got %+v for\n%v", o.Difficulty, r, p)
			}
		}
	}
}

func TestRequiredTechniqueIsTheHardest(t *testing.T) {
	for asked, name := range map[string]string{"X Wing": "x-wing", "naked-pair": "naked-pair", "xy-wing": "xy-wing"} {
		if r := rating(t, grids(t, Options{Requires: asked})[0]); r.Hardest != name {
			t.Errorf("%s: got %+v", asked, r)
		}
	}
	r := rating(t, grids(t, Options{Requires: "pointing", Difficulty: explain.Expert})[0])
	if r.Level != explain.Expert || !slices.Contains(r.Techniques, "pointing") {
		t.Errorf("an expert puzzle with pointing: got %+v", r)
	}
}

func TestSeedAloneDecides(t *testing.T) {
	text := func(o Options) string { return fmt.Sprint(grids(t, o)) }
	for _, o := range []Options{{}, {Difficulty: explain.Hard}, {Size: 6, Rules: []string{Killer, Jigsaw}}, {Size: 6, Clues: new(10)}} {
		o.Batch = Batch{Count: 4, Seed: 7, Jobs: 1}
		want := text(o)
		o.Jobs = 5
		if text(o) != want {
			t.Errorf("%+v: five workers made other puzzles than one", o)
		}
		o.Seed++
		if text(o) == want {
			t.Errorf("%+v: another seed made the same puzzles", o)
		}
	}
	if text(Options{Engine: sat.Engine{}}) != text(Options{}) {
		t.Error("gini made another puzzle than the kernel")
	}
}

func TestValuesAreEvenlySpread(t *testing.T) {
	const seeds = 1800
	var tally [81][9]float64
	for seed := range uint64(seeds) {
		made, err := drain(Sudoku(t.Context(), Options{Batch: Batch{Seed: seed}, Clues: new(81)}))
		if err != nil {
			t.Fatal(err)
		}
		for cell, value := range slices.Concat(made[0].Solution.(*sudoku.Solution).Grid...) {
			tally[cell][value-1]++
		}
	}
	for cell, counts := range tally {
		chiSquared := 0.0
		for _, count := range counts {
			chiSquared += (count - seeds/9) * (count - seeds/9) / (seeds / 9)
		}
		if chiSquared > 43 { // one in a million, with 8 degrees of freedom
			t.Errorf("cell %d holds the values this often: %v", cell, counts)
		}
	}
}
