// Package combination lists the ways to make a total from different values:
// the table that a solver of killer Sudoku keeps beside the grid.
package combination

import "math/bits"

// stepsPerResult bounds the search where gaps among the values defeat its
// pruning, as when all are even and the total is odd.
const stepsPerResult = 64

// Find returns each set of count of the values that adds up to total. A set is
// a word whose bit i stands for the value i. Find reports false if there are
// more than limit sets, or if it cannot soon tell.
func Find(values uint64, count, total, limit int) (sets []uint64, ok bool) {
	s := search{limit: limit, steps: (limit + 1) * stepsPerResult}
	if !s.extend(0, values, count, total) {
		return nil, false
	}
	return s.found, true
}

type search struct {
	found        []uint64
	limit, steps int
}

// extend adds count of the values to those chosen, and reports whether to go on.
func (s *search) extend(chosen, values uint64, count, total int) bool {
	if count == 0 && total == 0 {
		s.found = append(s.found, chosen)
		return len(s.found) <= s.limit
	}
	for count > 0 && inReach(values, count, total) {
		least := bits.TrailingZeros64(values)
		values &^= 1 << least
		if !inReach(values, count-1, total-least) {
			continue
		}
		if s.steps--; s.steps < 0 || !s.extend(chosen|1<<least, values, count-1, total-least) {
			return false
		}
	}
	return true
}

// inReach reports whether total lies between the least and the greatest sum of
// count of the values.
func inReach(values uint64, count, total int) bool {
	if bits.OnesCount64(values) < count {
		return false
	}
	least, most := 0, 0
	for low, high := values, values; count > 0; count-- {
		top := bits.Len64(high) - 1
		least, most = least+bits.TrailingZeros64(low), most+top
		low, high = low&(low-1), high&^(1<<top)
	}
	return least <= total && total <= most
}
