package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// This is narrow.go and outcome.go again, for AVX-512. It takes little more than half
// the instructions: one does any logic on three vectors, one counts bits, a comparison
// gives a mask with a bit for each lane, and 32 registers hold a whole box.

// A mask has a bit for each lane.
type mask = operand.Op

// The truth tables of the three inputs of logic. An expression in them gives its own.
const inA, inB, inC uint8 = 0xf0, 0xcc, 0xaa

// logicInto replaces a with a function of a, b and c.
func logicInto(table uint8, a, b, c vector) vector {
	asm.VPTERNLOGD(operand.U8(table), c, b, a)
	return a
}

// logic is logicInto that leaves a as it is.
func logic(table uint8, a, b, c vector) vector { return logicInto(table, load(a), b, c) }

// union overwrites the first of three sets.
func union(sets [3]vector) vector { return logicInto(inA|inB|inC, sets[0], sets[1], sets[2]) }

func bitCount(set vector) vector {
	result := newVector()
	asm.VPOPCNTW(set, result)
	return result
}

func compare(instruction func(...operand.Op), a, b vector) mask {
	result := asm.K()
	instruction(b, a, result)
	return result
}

func meet(a, b vector) mask     { return compare(asm.VPTESTMW, a, b) }
func disjoint(a, b vector) mask { return compare(asm.VPTESTNMW, a, b) }

// overwrite puts yes into the lanes of target that the mask has.
func overwrite(lanes mask, target, yes vector) vector {
	asm.VMOVDQU16(yes, lanes, target)
	return target
}

// only is the set in the lanes of the mask, and empty in the others.
func only(lanes mask, set vector) vector {
	result := newVector()
	asm.VMOVDQU16_Z(set, lanes, result)
	return result
}

// A wideHealth gathers the signs of a contradiction over a whole sweep.
type wideHealth struct {
	clashes vector // not zero if a cell must hold two digits
	below   vector // each cell less one, which is negative if it has no digit
	digits  vector // the digits that have a row and a column in every box
}

// narrowBoxesWide is narrowBoxes, with the loop unrolled.
func (k *constants) narrowBoxesWide(triads operand.Mem) mask {
	h := wideHealth{load(k.zero), load(k.zero), load(k.minusOne)}
	two := load(k.splat(2))
	for diagonal := range 3 {
		for row := range 3 {
			asm.Commentf("The box of band %d on diagonal %d.", row, diagonal)
			k.narrowBoxWide(bandFrom(triads, row, diagonal), bandFrom(triads, 3+(row+diagonal)%3, diagonal), two, h)
		}
	}
	faults := logicInto(inA|inB&inC, h.clashes, h.below, k.splat(0x8000))
	faults = logicInto(inA|^inB&inC, faults, h.digits, k.splat(allDigits))
	return disjoint(faults, faults)
}

// bandFrom returns a band as it is seen from its box on the diagonal.
func bandFrom(triads operand.Mem, number, diagonal int) (b band) {
	for box := range b {
		b[box] = lines(triads.Offset((diagonal+box)%3*diagonalBytes() + number*vectorBytes))
	}
	return b
}

func (k *constants) narrowBoxWide(rowBand, columnBand band, two vector, h wideHealth) {
	columns, rows := triadsOfWide(columnBand, two), triadsOfWide(rowBand, two)
	var left, singles [3][3]vector // by row and column
	var rowLeft, rowSingles, columnLeft, columnSingles [3]vector
	for r, row := range rows {
		var below [3]vector
		for c, column := range columns {
			must := and(row.must, column.must)
			cell := overwrite(meet(row.must, column.must), and(row.may, column.may), must)
			below[c] = add(cell, k.minusOne)
			logicInto(inA|inB&inC, h.clashes, below[c], must)
			left[r][c], singles[r][c] = cell, only(disjoint(cell, below[c]), cell)
		}
		asm.VPORD(union(below), h.below, h.below)
		rowLeft[r] = logic(inA|inB|inC, left[r][0], left[r][1], left[r][2])
		rowSingles[r] = logic(inA|inB|inC, singles[r][0], singles[r][1], singles[r][2])
		for c := range columns {
			columnLeft[c], columnSingles[c] = gather(columnLeft[c], left[r][c]), gather(columnSingles[c], singles[r][c])
		}
	}
	// A cell's last digit leaves the other lines of its box.
	logicInto(inA&inB&inC, h.digits, storeLinesWide(rowBand[0], rowLeft, rowSingles), storeLinesWide(columnBand[0], columnLeft, columnSingles))
}

func triadsOfWide(b band, two vector) (triads [3]triad) {
	// A digit can take a line here only if the band's other two boxes can
	// give it the other two lines.
	var next, last, may [3]vector
	for l := range next {
		next[l], last[l] = load(b[1].at(l)), load(b[2].at(l))
	}
	for l := range may {
		i, j := others(l)
		may[l] = and(logicInto(inA|inB&inC, and(next[i], last[j]), next[j], last[i]), b[0].at(l))
	}
	// A digit with one line left must go there, and three such fill it.
	for l := range may {
		i, j := others(l)
		triads[l].must = logic(inA&^(inB|inC), may[l], may[i], may[j])
	}
	for l := range may {
		triads[l].may = overwrite(compare(asm.VPCMPGTW, bitCount(triads[l].must), two), may[l], triads[l].must)
	}
	return triads
}

func storeLinesWide(box lines, left, singles [3]vector) (digits vector) {
	for l := range left {
		i, j := others(l)
		store(logicInto(inA&^(inB|inC), left[l], singles[i], singles[j]), box.at(l))
	}
	return union(left)
}

// measureBandsWide is measureBands. Where every digit has a line in every box, a band's
// slack is the number of its bits less 27.
func (k *constants) measureBandsWide(triads, tightest operand.Mem) (total vector) {
	asm.Comment("The slack of each band.")
	total, best := k.splat(bands), load(k.minusOne)
	for number := range bands {
		var sum vector = k.splat(0x10000 - 27 - 1) // a finished band wraps round to the highest rank
		for _, box := range bandFrom(triads, number, 0) {
			sum = add(add(add(bitCount(box.at(0)), bitCount(box.at(1))), bitCount(box.at(2))), sum)
		}
		total = add(sum, total)
		best = emit(asm.VPMINUW, best, or(shiftLeft(sum, 3), k.splat(uint16(number))))
	}
	store(and(best, k.splat(7)), tightest)
	return total
}

// reportOutcomesWide is reportOutcomes.
func (k *constants) reportOutcomesWide(alive mask, slack vector, previous operand.Mem) {
	asm.Comment("The lanes whose propagation has ended.")
	combine := func(instruction func(b, a, result operand.Op), a, b mask) mask {
		return compare(fixed(instruction), a, b)
	}
	before, contradicted := load(previous), asm.K()
	asm.KNOTD(alive, contradicted)
	solved := combine(asm.KANDD, alive, disjoint(before, before))
	goesOn := combine(asm.KORD, disjoint(slack, slack), compare(asm.VPCMPGTW, sub(before, slack), k.splat(slowProgress)))
	stalled := combine(asm.KANDND, goesOn, alive)
	ended := combine(asm.KORD, combine(asm.KORD, contradicted, solved), stalled)
	store(overwrite(ended, slack, k.splat(unknownSlack)), previous)
	for i, lanes := range []mask{contradicted, solved, stalled} {
		bits := asm.GP32()
		asm.KMOVD(lanes, bits)
		asm.Store(bits, asm.ReturnIndex(i))
	}
}
