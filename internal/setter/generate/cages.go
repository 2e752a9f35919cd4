package generate

import (
	"context"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Cages are made much as givens are removed. Every cell starts as a cage of its own,
// which is as good as a given, and neighbours merge while the solution stays
// unique. So a killer needs no givens, and its cages have the symmetry.

// A cageMap labels each cell with the first cell of its cage.
type cageMap []int

func (m cageMap) cage(cell int) []int { return cellsOf(m, m[cell]) }

func (m cageMap) merge(a, b int) {
	first, second := min(m[a], m[b]), max(m[a], m[b])
	for cell, label := range m {
		if label == second {
			m[cell] = first
		}
	}
}

// A pass is one round of merging.
type pass struct {
	most   int     // the cells that a merged cage may have
	lonely bool    // whether one of the two cages must be a single cell
	share  float64 // of the borders, that are tried
}

// A cageBuilder is a draft while its cages are made.
type cageBuilder struct {
	*draft
	cages cageMap
	// marks are the puzzle's other clues.
	marks []sudoku.Clue
	// tests is how many more tests it may make. They are slow on large boards.
	tests int
}

// makeCages covers the board with cages. As in published killers, most have two
// or three cells, some four or five, and few just one.
func (d *draft) makeCages(ctx context.Context) {
	c := cageBuilder{d, make(cageMap, len(d.cells)), d.puzzle.Clues, 32_000 / len(d.cells)}
	for cell := range c.cages {
		c.cages[cell] = cell
	}
	c.state(c.cages)
	for _, p := range []pass{{3, true, 0.15}, {2, true, 1}, {4, true, 1}, {5, true, 1}, {5, false, 0.06}} {
		c.run(ctx, p)
	}
	// Larger cages make a puzzle harder.
	for extra := 0; extra < 6 && d.ceiling > 0 && d.target == anyNumber; extra++ {
		if rating, _ := d.rate(ctx, d.fixed); d.suits(rating) {
			break
		}
		c.run(ctx, pass{5, false, 0.15})
	}
}

// run makes one pass. Most merges do no harm, so it tests many at once, and
// fewer after a failure.
func (c *cageBuilder) run(ctx context.Context, p pass) {
	borders := shuffled(c.random, c.borders)[:int(p.share*float64(len(c.borders)))]
	for stride := len(c.cells) / 16; c.tests > 0 && c.err == nil; c.tests-- {
		merged, rest := c.mergeSome(c.cages, borders, p, stride)
		if slices.Equal(merged, c.cages) {
			return
		}
		clues, m := c.puzzle.Clues, c.model
		c.state(merged)
		if c.allSolutions(ctx, c.fixed, 1) != nil && c.fairCages(ctx) {
			c.cages, borders, stride = merged, rest, stride+1+stride/2
			continue
		}
		c.puzzle.Clues, c.model = clues, m
		if stride > 1 {
			stride /= 2
		} else {
			borders = rest
		}
	}
}

// mergeSome merges across the first n borders that the pass allows, and returns
// the borders after them.
func (d *draft) mergeSome(cages cageMap, borders [][2]int, p pass, n int) (cageMap, [][2]int) {
	for ; n > 0 && len(borders) > 0; borders = borders[1:] {
		a, b := borders[0][0], borders[0][1]
		if cages[a] == cages[b] || p.lonely && len(cages.cage(a)) > 1 && len(cages.cage(b)) > 1 {
			continue
		}
		if merged := d.mergeAround(cages, a, b); d.soundCages(merged, a, min(p.most, d.puzzle.Size-1)) {
			cages = merged
			n--
		}
	}
	return cages, borders
}

// fairCages reports whether the cages alone keep the puzzle under the ceiling,
// so that an easy killer has small cages rather than givens.
func (d *draft) fairCages(ctx context.Context) bool {
	if d.target > 0 || d.ceiling == 0 || d.ceiling > top(explain.Expert) {
		return true
	}
	_, within := d.rateUpTo(ctx, d.fixed, d.ceiling)
	return within
}

// mergeAround returns the cages with those of two cells merged, and likewise
// wherever the symmetry takes the two.
func (d *draft) mergeAround(cages cageMap, a, b int) cageMap {
	merged := slices.Clone(cages)
	for range 4 { // every symmetry is back after four steps
		merged.merge(a, b)
		a, b = d.image[a], d.image[b]
	}
	return merged
}

// soundCages reports whether a cell's cage and its images have few enough cells,
// and no value twice.
func (d *draft) soundCages(cages cageMap, cell, most int) bool {
	for range 4 {
		var values uint64
		cage := cages.cage(cell)
		for _, member := range cage {
			values |= 1 << (d.solution[member] - 1)
		}
		if len(cage) > most || bits.OnesCount64(values) < len(cage) {
			return false
		}
		cell = d.image[cell]
	}
	return true
}

// state gives the puzzle these cages, after its other marks.
func (c *cageBuilder) state(cages cageMap) {
	clues := slices.Clone(c.marks)
	place := make([]int, len(cages))
	for cell, first := range cages {
		if cell == first {
			place[first] = len(clues)
			clues = append(clues, sudoku.Clue{Key: "cage"})
		}
		cage := &clues[place[first]]
		cage.Cells = append(cage.Cells, c.cells[cell])
		cage.Number += int(c.solution[cell])
	}
	c.puzzle.Clues = clues
	c.restate()
}
