package generate

import (
	"context"
	"slices"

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

// makeCages covers the board with cages. As in published killers, most have two
// or three cells, some four or five, and few just one.
func (d *draft) makeCages(ctx context.Context) {
	cages := make(cageMap, len(d.cells))
	for cell := range cages {
		cages[cell] = cell
	}
	marks := d.puzzle.Clues
	largest := min(5, d.puzzle.Size-1)
	passes := []struct {
		most   int     // the cells that a merged cage may have
		lonely bool    // whether one of the two must be a single cell
		share  float64 // of the borders that are tried
	}{{3, true, 0.3}, {2, true, 1}, {4, true, 1}, {largest, true, 1}, {largest, false, 0.08}}
	for _, pass := range passes {
		borders := shuffled(d.random, d.borders)
		for _, border := range borders[:int(pass.share*float64(len(borders)))] {
			a, b := border[0], border[1]
			if cages[a] == cages[b] || pass.lonely && len(cages.cage(a)) > 1 && len(cages.cage(b)) > 1 {
				continue
			}
			merged := d.mergeAround(cages, a, b)
			if !d.soundCage(merged.cage(a), min(pass.most, largest)) || !d.soundImages(merged, a) {
				continue
			}
			if d.setCages(marks, merged); d.forced(ctx, d.fixed, d.changed(merged, a)) {
				cages = merged
			}
		}
	}
	d.setCages(marks, cages)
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

// soundCage reports whether the cells are few enough, and their values differ.
func (d *draft) soundCage(cells []int, most int) bool {
	var seen uint64
	for _, cell := range cells {
		bit := uint64(1) << (d.solution[cell] - 1)
		if seen&bit != 0 {
			return false
		}
		seen |= bit
	}
	return len(cells) <= most
}

// soundImages reports whether values differ in each image of a cell's cage.
func (d *draft) soundImages(cages cageMap, cell int) bool {
	for image := d.image[cell]; image != cell; image = d.image[image] {
		if !d.soundCage(cages.cage(image), len(cages)) {
			return false
		}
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
