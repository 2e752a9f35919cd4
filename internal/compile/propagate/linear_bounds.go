package propagate

import (
	"math/bits"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
)

// withinBounds narrows each set to the values for which the other terms can still
// keep the sum down to the total, and if it must be equal, bring it up to it.
func withinBounds(terms []openTerm, total int, equal, useParts bool) bool {
	least, most := 0, 0
	for rest := terms; len(rest) > 0; {
		count := 1
		for useParts && count < len(rest) && rest[count].part == rest[0].part {
			count++
		}
		low, high, ok := boundPart(rest[:count])
		if !ok {
			return false
		}
		least, most, rest = least+low, most+high, rest[count:]
	}
	if total < least || equal && total > most {
		return false
	}
	for i := range terms {
		t := &terms[i]
		a, b := t.coefficient*bitset.Lowest(t.set), t.coefficient*bitset.Highest(t.set)
		if ceiling := total - least + t.low; max(a, b) > ceiling {
			t.set &= t.atMost(ceiling)
		}
		if floor := total - most + t.high; equal && min(a, b) < floor {
			t.set &^= t.atMost(floor - 1)
		}
		if t.set == 0 {
			return false
		}
	}
	return true
}

// boundPart returns the least and greatest sum of terms whose variables differ,
// and sets the low and high of each. It fails if there are too few values.
func boundPart(part []openTerm) (least, most int, ok bool) {
	var values uint64
	for i := range part {
		t := &part[i]
		values |= t.set
		weight := abs(t.coefficient)
		t.low, t.high = weight*bitset.Lowest(t.set), weight*bitset.Highest(t.set)
		least, most = least+t.low, most+t.high
	}
	if len(part) > 1 {
		if bitset.Size(values) < len(part) {
			return 0, 0, false
		}
		least, most = tighten(part, values, least, most)
	}
	if part[0].coefficient > 0 {
		return least, most, true
	}
	for i := range part {
		part[i].low, part[i].high = -part[i].high, -part[i].low
	}
	return -most, -least, true
}

// tighten uses that different values add up to the least when the heaviest term
// takes the lowest, the next the second lowest, and so on; and likewise for the
// most. If a term is left out, those after it each move up a place.
func tighten(part []openTerm, values uint64, least, most int) (int, int) {
	// A bound is rearranged[0] with all terms, and shifted[0] without the first.
	var rearranged, shifted [2]int
	var previous [2]int
	up, down := values, bits.Reverse64(values)
	for i := range part {
		weight := abs(part[i].coefficient)
		shifted[0] += weight * previous[0]
		shifted[1] += weight * previous[1]
		previous = [2]int{bitset.Lowest(up), 63 - bitset.Lowest(down)}
		rearranged[0] += weight * previous[0]
		rearranged[1] += weight * previous[1]
		up, down = up&(up-1), down&(down-1)
	}
	newLeast, newMost := max(least, rearranged[0]), min(most, rearranged[1])
	up, down = values, bits.Reverse64(values)
	for i := range part {
		t := &part[i]
		t.low = newLeast - max(least-t.low, shifted[0])
		t.high = newMost - min(most-t.high, shifted[1])
		if i+1 < len(part) { // this term takes back its place from the next
			step := abs(t.coefficient) - abs(part[i+1].coefficient)
			shifted[0] += step * bitset.Lowest(up)
			shifted[1] += step * (63 - bitset.Lowest(down))
			up, down = up&(up-1), down&(down-1)
		}
	}
	return newLeast, newMost
}

// atMost returns the bits for which the term is no more than limit.
func (t *term) atMost(limit int) uint64 {
	if t.coefficient > 0 {
		return bitset.UpTo(bounds.Floor(limit, t.coefficient))
	}
	return ^bitset.UpTo(-bounds.Floor(limit, -t.coefficient) - 1)
}
