package presolve

import "math/bits"

// boundPart returns the least and greatest sum of terms whose variables differ,
// and sets the low and high of each. It fails if there are too few values.
func boundPart(part []openTerm) (least, most int, ok bool) {
	var values uint64
	for i := range part {
		t := &part[i]
		values |= t.set
		weight := abs(t.coefficient)
		t.low, t.high = weight*lowest(t.set), weight*highest(t.set)
		least, most = least+t.low, most+t.high
	}
	if len(part) > 1 {
		if size(values) < len(part) {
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
		previous = [2]int{lowest(up), 63 - lowest(down)}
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
			shifted[0] += step * lowest(up)
			shifted[1] += step * (63 - lowest(down))
			up, down = up&(up-1), down&(down-1)
		}
	}
	return newLeast, newMost
}
