package generate

import (
	"context"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A jigsaw starts as compact blocks. Neighbouring regions then trade cells, one
// for one, as long as each stays in one piece and does not become a snake.

// makeRegions gives the puzzle random regions and a solution, and reports
// whether it found them.
func (d *draft) makeRegions(ctx context.Context) bool {
	const (
		largestFree = 10 // beyond this size, random regions are too hard to fill
		conflicts   = 3000
	)
	size := d.puzzle.Size
	d.puzzle.Box = sudoku.Box{}
	regions := blocks(size)
	if size <= largestFree {
		d.bend(regions, nil)
		d.setRegions(regions)
		return (size < 6 || !hasRectangle(regions, size)) && d.fill(ctx, conflicts)
	}
	// Cells that trade hold the same value, so the solution stays one. Few can,
	// so the trading goes on with other solutions while they can be found.
	d.setRegions(regions)
	if !d.fill(ctx, 10*conflicts) {
		return false
	}
	for round, filled := 0, true; round < 12 && filled; round++ {
		d.bend(regions, d.solution)
		d.setRegions(regions)
		filled = d.fill(ctx, conflicts)
	}
	return true
}

// blocks labels each cell with a region. It cuts the grid into bands about as
// high as a square region, and each band into regions column by column.
func blocks(size int) []int {
	bands := size / sudoku.DefaultBox(size).Rows
	if bands == size {
		bands = int(math.Round(math.Sqrt(float64(size))))
	}
	regions := make([]int, size*size)
	placed := 0
	for band := range bands {
		for column := range size {
			for row := band * size / bands; row < (band+1)*size/bands; row++ {
				regions[row*size+column] = placed / size
				placed++
			}
		}
	}
	return regions
}

// bend makes many trades. With values, only cells that hold the same one trade.
func (d *draft) bend(regions []int, values grid) {
	for range 40 * len(d.borders) {
		border := shuffled(d.random, d.borders[d.random.IntN(len(d.borders))][:])
		cell, own, other := border[0], regions[border[0]], regions[border[1]]
		if own == other {
			continue
		}
		partners := slices.DeleteFunc(cellsOf(regions, other), func(partner int) bool {
			return values != nil && values[partner] != values[cell] ||
				!slices.ContainsFunc(d.neighbours[partner], func(next int) bool { return regions[next] == own })
		})
		if len(partners) == 0 {
			continue
		}
		partner := partners[d.random.IntN(len(partners))]
		regions[cell], regions[partner] = other, own
		if !d.isWellShaped(regions, own) || !d.isWellShaped(regions, other) {
			regions[cell], regions[partner] = own, other
		}
	}
}

func cellsOf(regions []int, region int) (cells []int) {
	for cell, label := range regions {
		if label == region {
			cells = append(cells, cell)
		}
	}
	return cells
}

// isWellShaped reports whether a region is in one piece, with enough of its cells
// side by side. A snake of n cells has n-1 such pairs, and a square about 2n.
func (d *draft) isWellShaped(regions []int, region int) bool {
	size := d.puzzle.Size
	reached, pairs := []int{slices.Index(regions, region)}, 0
	for i := 0; i < len(reached); i++ {
		for _, next := range d.neighbours[reached[i]] {
			if regions[next] == region {
				pairs++
				if !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
	}
	return len(reached) == size && pairs/2 >= size-1+(size-4)/4
}

// hasRectangle reports whether some region fills the rectangle around it.
func hasRectangle(regions []int, size int) bool {
	for region := range size {
		rows, columns := map[int]bool{}, map[int]bool{}
		for _, cell := range cellsOf(regions, region) {
			rows[cell/size], columns[cell%size] = true, true
		}
		if len(rows)*len(columns) == size {
			return true
		}
	}
	return false
}

// setRegions gives the puzzle these regions, numbered in reading order.
func (d *draft) setRegions(regions []int) {
	var order []int
	labels := make([]int, len(regions))
	for cell, region := range regions {
		if !slices.Contains(order, region) {
			order = append(order, region)
		}
		labels[cell] = slices.Index(order, region)
	}
	d.puzzle.Regions = d.puzzle.Grid(labels)
	d.restate()
}
