package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// A triad is the digits that a line of a box may hold, and those that it must.
type triad struct{ may, must vector }

// health gathers the signs of a contradiction over a whole sweep.
type health struct {
	clashes  vector // not zero if a cell must hold two digits, or a box lacks one
	smallest vector // zero if a cell has no digit
}

// narrowBoxes applies the rules to every box, and returns the mask of the
// lanes that may still have a solution.
func (k *constants) narrowBoxes(triads operand.Mem) vector {
	h := health{clashes: load(k.zero), smallest: load(k.minusOne)}
	eachBox(triads, func(rows, columns band) { k.narrowBox(rows, columns, h) })
	return notAnd(k.isEmpty(h.smallest), k.isEmpty(h.clashes))
}

func (k *constants) narrowBox(rowBand, columnBand band, h health) {
	asm.Comment("The columns that the vertical band allows.")
	columns := k.triadsOf(columnBand, 0)
	asm.Comment("The rows that the horizontal band allows.")
	rows := k.triadsOf(rowBand, 6)

	var columnLeft, columnSingles, rowLeft, rowSingles [3]vector
	for r, row := range rows {
		asm.Commentf("The cells of row %d.", r)
		row = triad{load(row.may), load(row.must)}
		var left, singles vector
		for c, column := range columns {
			cell, single := k.cell(row, column, h)
			left, singles = gather(left, cell), gather(singles, single)
			columnLeft[c], columnSingles[c] = gather(columnLeft[c], cell), gather(columnSingles[c], single)
		}
		rowLeft[r], rowSingles[r] = k.spill(left, 6+2*r), k.spill(singles, 7+2*r)
	}

	asm.Comment("A cell's last digit leaves the other lines of its box.")
	digits := storeLines(columnBand[0], columnLeft, columnSingles)
	for r := range rowSingles {
		rowSingles[r] = load(rowSingles[r])
	}
	digits = and(digits, storeLines(rowBand[0], rowLeft, rowSingles))
	asm.VPOR(notAnd(digits, k.splat(allDigits)), h.clashes, h.clashes)
}

// triadsOf returns the triads of a band's first box, in six slots of the stack
// from firstSlot on.
func (k *constants) triadsOf(b band, firstSlot int) (triads [3]triad) {
	// A digit can take a line here only if the band's other two boxes can
	// give it the other two lines.
	var may [3]vector
	next := [3]vector{load(b[1].at(0)), load(b[1].at(1)), load(b[1].at(2))}
	for l := range may {
		i, j := others(l)
		may[l] = and(or(and(next[i], b[2].at(j)), and(next[j], b[2].at(i))), b[0].at(l))
	}
	// A digit with one line left must go there, and three such fill it.
	for l := range may {
		i, j := others(l)
		must := notAnd(or(may[i], may[j]), may[l])
		hasRoom := k.isEmpty(k.dropLowest(k.dropLowest(must)))
		triads[l].may = k.spill(choose(hasRoom, must, may[l]), firstSlot+2*l)
		triads[l].must = k.spill(must, firstSlot+2*l+1)
	}
	return triads
}

// cell returns the digits left for the cell where a row meets a column, and
// the same again if there is only one.
func (k *constants) cell(row, column triad, h health) (left, single vector) {
	must := and(row.must, column.must)
	left = choose(k.isEmpty(must), must, and(row.may, column.may))
	rest := k.dropLowest(left)
	asm.VPOR(and(rest, must), h.clashes, h.clashes)
	asm.VPMINUW(left, h.smallest, h.smallest)
	return left, and(left, k.isEmpty(rest))
}

// storeLines writes each line without the singles of the other two, and
// returns the digits that still have a line.
func storeLines(box lines, left, singles [3]vector) (digits vector) {
	for l := range left {
		i, j := others(l)
		line := notAnd(or(singles[i], singles[j]), left[l])
		store(line, box.at(l))
		digits = gather(digits, line)
	}
	return digits
}
