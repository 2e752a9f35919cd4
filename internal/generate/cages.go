package generate

import (
	"context"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/internal/explain"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Cages are made as givens are dug. Every cell starts as a cage of its own,
// which is as good as a given, and neighbours merge while the solution stays
// unique. So a killer needs no givens, and its cages have the symmetry.

// A cageMap labels each cell with the first cell of its cage.
type cageMap []int

func (m cageMap) cage(cell int) (cells []int) {
	for other, label := range m {
		if label == m[cell] {
			cells = append(cells, other)
		}
	}
	return cells
}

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

// makeCages covers the board with cages. As in published killers, most have two
// or three cells, some four or five, and few just one.
func (d *draft) makeCages(ctx context.Context) {
	cages := make(cageMap, len(d.cells))
	for cell := range cages {
		cages[cell] = cell
	}
	marks := d.puzzle.Clues
	for _, p := range []pass{{3, true, 0.15}, {2, true, 1}, {4, true, 1}, {5, true, 1}, {5, false, 0.06}} {
		cages = d.mergeCages(ctx, marks, cages, p)
	}
	// Larger cages make a puzzle harder.
	for extra := 0; extra < 8 && d.ceiling > 0 && d.target == anyNumber; extra++ {
		if rating, _ := d.rate(ctx, d.fixed); d.suits(rating) {
			break
		}
		cages = d.mergeCages(ctx, marks, cages, pass{5, false, 0.06})
	}
}

// mergeCages makes one pass, and leaves the puzzle with the cages that it returns.
func (d *draft) mergeCages(ctx context.Context, marks []sudoku.Clue, cages cageMap, p pass) cageMap {
	borders := shuffled(d.random, d.borders)
	for _, border := range borders[:int(p.share*float64(len(borders)))] {
		a, b := border[0], border[1]
		if d.err != nil || cages[a] == cages[b] || p.lonely && len(cages.cage(a)) > 1 && len(cages.cage(b)) > 1 {
			continue
		}
		merged := d.mergeAround(cages, a, b)
		if !d.soundCages(merged, a, min(p.most, d.puzzle.Size-1)) {
			continue
		}
		if d.setCages(marks, merged); d.forced(ctx, d.fixed, d.changed(merged, a)) && d.fairCages(ctx) {
			cages = merged
		}
	}
	d.setCages(marks, cages)
	return cages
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

// changed returns the cells of a cell's cage and of its images. A new solution
// must differ in one of them, or it would have met the cages before the merge.
func (d *draft) changed(cages cageMap, cell int) (cells []int) {
	for !slices.Contains(cells, cell) {
		cells = append(cells, cages.cage(cell)...)
		cell = d.image[cell]
	}
	return cells
}

// setCages gives the puzzle these cages, after its other marks.
func (d *draft) setCages(marks []sudoku.Clue, cages cageMap) {
	clues := slices.Clone(marks)
	place := make([]int, len(cages))
	for cell, first := range cages {
		if cell == first {
			place[first] = len(clues)
			clues = append(clues, sudoku.Clue{Key: "cage"})
		}
		cage := &clues[place[first]]
		cage.Cells = append(cage.Cells, d.cells[cell])
		cage.Number += int(d.solution[cell])
	}
	d.puzzle.Clues = clues
	d.restate()
}
