package search

import (
	"math/bits"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/model"
)

// scarcest looks at the puzzle as an exact cover: a group that must use a value
// has as many candidates for it as places. It returns a place for the value
// with the highest score, if that is higher than best.
func (b *brancher) scarcest(p *propagate.Propagator, best score) (choice, bool) {
	var group []model.Var
	var values uint64
	for _, vars := range p.Groups() {
		if len(vars) <= 2 { // its variables are as tight as its values
			continue
		}
		if rarest, u := b.rarest(p.Sets(), vars); u.exceeds(best) {
			group, values, best = vars, rarest, u
		}
	}
	if group == nil {
		return choice{}, false
	}
	value := b.random.member(values)
	var places, preferred uint64
	for i, v := range group {
		if p.Sets()[v]&value != 0 {
			places |= 1 << i
			if b.phases[v] == value {
				preferred = 1 << i
			}
		}
	}
	if preferred == 0 {
		preferred = b.random.member(places)
	}
	return choice{group[bits.TrailingZeros64(preferred)], value}, true
}

// rarest returns the values that the group must use and has the fewest places
// for. Their weight is the mean of the open variables'.
func (b *brancher) rarest(sets []uint64, vars []model.Var) (values uint64, u score) {
	var digits [7]uint64 // digits[i] holds bit i of each value's number of places
	open := 0
	for _, v := range vars {
		if set := sets[v]; bitset.Several(set) {
			open, values, u.weight = open+1, values|set, u.weight+b.weights[v]
			for i, carry := 0, set; carry != 0; i++ {
				digits[i], carry = digits[i]^carry, digits[i]&carry
			}
		}
	}
	if open == 0 || bits.OnesCount64(values) != open {
		return 0, score{0, 1}
	}
	for i := len(digits) - 1; i >= 0; i-- {
		if lower := values &^ digits[i]; lower != 0 {
			values = lower
		} else {
			u.candidates |= 1 << i
		}
	}
	u.weight /= uint64(open)
	return values, u
}
