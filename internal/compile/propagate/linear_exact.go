package propagate

import (
	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// maxExactTerms is where exact sums stop paying: more terms seldom leave a gap.
const maxExactTerms = 4

// reachTotal narrows the sets to the values that are part of an exact sum, if
// that is cheap: with two terms, or a few whose sums fit one word.
func reachTotal(terms []openTerm, total int, useParts bool) outcome {
	if len(terms) == 2 {
		return settled.provided(pairUp(&terms[0], &terms[1], total, useParts && terms[0].part == terms[1].part))
	}
	if len(terms) > maxExactTerms {
		return unsure
	}

	for i := range terms {
		t := &terms[i]
		t.low = min(t.coefficient*bitset.Lowest(t.set), t.coefficient*bitset.Highest(t.set))
		total -= t.low
	}
	if total >= model.MaxSpan {
		return unsure
	}
	return settled.provided(total >= 0 && sumUp(terms, total))
}

// sumUp keeps the values with which the terms exceed their least sum by total.
func sumUp(terms []openTerm, total int) bool {
	// Bit s of reached[i] says that the terms before i can exceed their least by s.
	reached := [maxExactTerms]uint64{1}
	for i := range len(terms) - 1 {
		var sums uint64
		for rest := terms[i].set; rest != 0; rest &= rest - 1 {
			sums |= reached[i] << terms[i].excess(rest)
		}
		reached[i+1] = sums
	}
	wanted := uint64(1) << total
	for i := len(terms) - 1; i >= 0; i-- {
		t := &terms[i]
		var before uint64
		for rest := t.set; rest != 0; rest &= rest - 1 {
			sums := wanted >> t.excess(rest) & reached[i]
			before |= sums
			t.set &^= rest & -rest &^ bitset.AllIfAny(sums)
		}
		wanted = before
	}
	return wanted == 1
}

// excess returns by how much the term exceeds its least at the lowest of the values.
func (t *openTerm) excess(values uint64) uint {
	return uint(t.coefficient*bitset.Lowest(values) - t.low)
}

// pairUp keeps the values of two terms that make the total together.
func pairUp(a, b *openTerm, total int, differ bool) bool {
	var keepA, keepB uint64
	for rest := a.set; rest != 0; rest &= rest - 1 {
		left := total - a.coefficient*bitset.Lowest(rest)
		partner := left * b.coefficient
		if abs(b.coefficient) != 1 {
			if partner = left / b.coefficient; partner*b.coefficient != left {
				continue
			}
		}
		if bit := b.set & (1 << uint(partner)); bit != 0 && (!differ || partner != bitset.Lowest(rest)) {
			keepA, keepB = keepA|rest&-rest, keepB|bit
		}
	}
	a.set, b.set = keepA, keepB
	return keepA != 0
}
