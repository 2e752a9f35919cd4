package generate

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// onePiece reports whether every cell can be reached from the first.
func onePiece(cells []sudoku.Cell) bool {
	reached := []sudoku.Cell{cells[0]}
	for i := 0; i < len(reached); i++ {
		for _, c := range cells {
			down, right := c.Row-reached[i].Row, c.Column-reached[i].Column
			if down*down+right*right == 1 && !slices.Contains(reached, c) {
				reached = append(reached, c)
			}
		}
	}
	return len(reached) == len(cells)
}

func TestKillerCagesTileTheGrid(t *testing.T) {
	for _, p := range grids(t, Options{Batch: Batch{Count: 5}, Rules: []string{Killer}}) {
		cageOf, singles := map[sudoku.Cell]int{}, 0
		for i, cage := range p.Clues {
			if cage.Key != "cage" || len(cage.Cells) > 5 || !onePiece(cage.Cells) {
				t.Fatalf("odd cage %v", cage)
			}
			for _, c := range cage.Cells {
				if _, taken := cageOf[c]; taken {
					t.Fatalf("%v is in two cages", c)
				}
				cageOf[c] = i
			}
			if len(cage.Cells) == 1 {
				singles++
			}
		}
		if len(cageOf) != 81 || len(givenCells(p)) > 0 || singles > 7 {
			t.Fatalf("%d cells in cages, %d of them alone:\n%v", len(cageOf), singles, p)
		}
		opposite := func(c sudoku.Cell) sudoku.Cell { return sudoku.Cell{Row: 10 - c.Row, Column: 10 - c.Column} }
		for c, i := range cageOf {
			if cageOf[opposite(c)] != cageOf[opposite(p.Clues[i].Cells[0])] {
				t.Fatalf("the cage of %v has no opposite:\n%v", c, p)
			}
		}
	}
}

func TestJigsawRegionsAreWholeAndIrregular(t *testing.T) {
	for _, size := range []int{4, 5, 6, 7, 9, 12} {
		p := grids(t, Options{Size: size, Rules: []string{Jigsaw}})[0]
		rectangles := 0
		for region := range size {
			cells := slices.DeleteFunc(p.Cells(), func(c sudoku.Cell) bool { return p.Region(c) != region })
			if len(cells) != size || !onePiece(cells) {
				t.Fatalf("region %d is %v", region, cells)
			}
			first, last := cells[0], cells[size-1]
			if (last.Row-first.Row+1)*(last.Column-first.Column+1) == size &&
				!slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return c.Column < first.Column || c.Column > last.Column }) {
				rectangles++
			}
		}
		if rectangles > size/2 {
			t.Errorf("%d regions are rectangles:\n%v", rectangles, p)
		}
	}
}

func TestTemplateKeepsItsOwnAndGetsFewGivens(t *testing.T) {
	const text = "title: Mine\nsize: 6\ngrid:\n3.....\n......\n......\n......\n......\n......\n" +
		"thermo: r2c1 r2c2 r2c3 r3c3\narrow: r6c6 r5c5 r5c4\ncage: 9 r1c5 r1c6\n"
	template := parse(t, text)
	p := grids(t, Options{Template: template})[0]
	if p.Title != "Mine" || p.Givens[0][0] != 3 || len(p.Clues) != 3 || len(givenCells(p)) > 5 {
		t.Errorf("got\n%v", p)
	}
	if template.String() != parse(t, text).String() {
		t.Errorf("the template became\n%v", template)
	}
}

func TestTemplateGetsNoGivenItCanDoWithout(t *testing.T) {
	for _, p := range grids(t, Options{Batch: Batch{Count: 5}, Symmetry: NoSymmetry}) {
		given := givenCells(p)
		if same := grids(t, Options{Template: p})[0]; same.String() != p.String() {
			t.Errorf("a proper puzzle became\n%v", same)
		}
		p.Givens[given[0].Row-1][given[0].Column-1] = sudoku.Blank
		if got := givenCells(grids(t, Options{Template: p})[0]); len(got) > len(given) {
			t.Errorf("one given is enough, but %d were added to\n%v", len(got)-len(given)+1, p)
		}
	}
}
