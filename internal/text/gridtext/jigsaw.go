package gridtext

import "slices"

// A run is the cells of a row between two walls.
type run struct{ row, from, to int }

// runsOf takes the lightest bar for no wall, since a grid may have thin ones between all its cells.
func runsOf(walls [][]byte) (runs []run) {
	lightest := walls[0][1]
	for _, row := range walls {
		lightest = min(lightest, slices.Min(row[1:]))
	}
	for r, row := range walls {
		for c, wall := range row {
			if c == 0 || wall != lightest {
				runs = append(runs, run{r, c, c})
			}
			runs[len(runs)-1].to++
		}
	}
	return runs
}

// holdsRegions reports whether the runs between the walls can be stacked into regions of one
// size, as many as there are rows. If that is hard to tell, they are not the walls of boxes either.
func holdsRegions(walls [][]byte) bool {
	side, runs, patience := len(walls), runsOf(walls), 10_000
	regions := square(make([]int, side*side), side) // numbered from 1
	has := func(region, r, from, to int) bool {
		return 0 <= r && r < side && slices.Contains(regions[r][max(from, 0):min(to, side)], region)
	}
	paint := func(a run, region int) { copy(regions[a.row][a.from:], slices.Repeat([]int{region}, a.to-a.from)) }
	var fill func(filled int) bool
	fill = func(filled int) bool {
		if patience--; filled == side*side || patience < 0 {
			return true
		}
		region, size := filled/side+1, filled%side
		for _, a := range runs {
			if regions[a.row][a.from] != 0 {
				continue
			}
			joins := size == 0 || has(region, a.row-1, a.from, a.to) || has(region, a.row+1, a.from, a.to)
			if joins && size+a.to-a.from <= side && !has(region, a.row, a.from-1, a.to+1) {
				if paint(a, region); fill(filled + a.to - a.from) {
					return true
				}
				paint(a, 0)
			}
			if size == 0 { // the first run that is left must start some region
				break
			}
		}
		return false
	}
	return fill(0)
}
