package main

import (
	"math/bits"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are the kernel's constants of the same names.
const (
	slowProgress = 2
	unknownSlack = 1 << 10
)

// measureBands returns each lane's slack, and stores the first of its
// unfinished bands with the least.
func (k *constants) measureBands(triads, tightest operand.Mem) vector {
	asm.Comment("The slack of each band.")
	// The number of bits in 0 to 15, once for each half of a vector.
	counts := load(declareBytes("bitCounts", func(i int) int { return bits.OnesCount(uint(i) % 16) }))
	total, best, number := load(k.zero), load(k.minusOne), load(k.zero)
	eachBand(triads, func(b band) {
		slack := k.bandSlack(b, counts)
		asm.VPADDW(slack, total, total)
		// A finished band wraps round to the highest rank.
		asm.VPMINUW(or(shiftLeft(add(slack, k.minusOne), 3), number), best, best)
		asm.VPSUBW(k.minusOne, number, number)
	})
	store(and(best, k.splat(7)), tightest)
	return total
}

// bandSlack counts the lines that digits have beyond the one that each needs
// in each box.
func (k *constants) bandSlack(b band, counts vector) vector {
	sum := k.zero // a count in each byte
	for _, box := range b {
		first, second, third := load(box.at(0)), load(box.at(1)), load(box.at(2))
		both := and(first, second)
		two, three := or(both, and(or(first, second), third)), and(both, third)
		for _, set := range []vector{two, three} {
			low, high := and(set, k.splat(0x0f0f)), shiftRight(set, 4)
			sum = add(add(lookup(counts, low), lookup(counts, high)), sum)
		}
	}
	return emit(asm.VPMADDUBSW, sum, k.splat(0x0101))
}

// reportOutcomes sets the three results by comparing each lane's slack with
// that after its previous sweep, which it then replaces.
func (k *constants) reportOutcomes(alive, slack vector, previous operand.Mem) {
	asm.Comment("The lanes whose propagation has ended.")
	before := load(previous)
	contradicted := notAnd(alive, k.minusOne)
	solved := and(alive, k.isEmpty(before))
	goesOn := or(k.isEmpty(slack), greater(sub(before, slack), k.splat(slowProgress)))
	stalled := notAnd(goesOn, alive)
	store(choose(or(or(contradicted, solved), stalled), slack, k.splat(unknownSlack)), previous)

	for i, lanes := range []vector{contradicted, solved, stalled} {
		high, mask := asm.XMM(), asm.GP32()
		asm.VEXTRACTI128(operand.U8(1), lanes, high)
		asm.VPACKSSWB(high, lanes.(reg.VecVirtual).AsX(), high)
		asm.VPMOVMSKB(high, mask)
		asm.Store(mask, asm.ReturnIndex(i))
	}
}
