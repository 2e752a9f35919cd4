package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Go keeps each lane's state in one piece, so that it can copy it cheaply: ten
// 64-bit words (the last is padding) of six 10-bit fields. The sweep wants the
// opposite, a vector for each field. The code here converts between the two,
// a slice of two words from all lanes at a time.
const (
	laneBytes  = stateWords * 8
	sliceBytes = 16
)

// eachSlice emits a loop that gives body the address of a slice in the first
// lane, and that of the slice's twelve triads.
func eachSlice(label string, states, triads operand.Mem, body func(slice, fields operand.Mem)) {
	repeat(label, laneBytes/sliceBytes, sliceBytes, func(offset reg.Register) {
		scaled := asm.GP64()
		asm.IMUL3Q(operand.U8(2*lineBytes()/sliceBytes), offset, scaled)
		body(states.Idx(offset, 1), triads.Idx(scaled, 1))
	})
}

// unpackStates spreads the lanes' states over the vectors of triads.
func (k *constants) unpackStates(states, triads operand.Mem) {
	asm.Comment("From a state for each lane to a vector for each triad.")
	digits := load(k.splat(allDigits))
	eachSlice("unpack", states, triads, func(slice, fields operand.Mem) {
		var rows [8]vector
		for lane := range rows {
			rows[lane] = loadSlices(slice.Offset(lane * laneBytes))
		}
		columns := transpose(rows)
		for half := range 4 {
			low, high := columns[2*half], columns[2*half+1]
			at := fields.Offset(3 * half * vectorBytes)
			store(and(low, digits), at)
			store(and(or(shiftRight(low, 10), shiftLeft(high, 6)), digits), at.Offset(vectorBytes))
			store(shiftRight(high, 4), at.Offset(2*vectorBytes))
		}
	})
}

// packStates is the inverse of unpackStates.
func packStates(states, triads operand.Mem) {
	asm.Comment("Back to a state for each lane.")
	eachSlice("pack", states, triads, func(slice, fields operand.Mem) {
		var columns [8]vector
		for half := range 4 {
			at := fields.Offset(3 * half * vectorBytes)
			middle, last := load(at.Offset(vectorBytes)), load(at.Offset(2*vectorBytes))
			columns[2*half] = or(shiftLeft(middle, 10), at)
			columns[2*half+1] = or(shiftRight(middle, 6), shiftLeft(last, 4))
		}
		for lane, row := range transpose(columns) {
			storeSlices(row.(reg.VecVirtual), slice.Offset(lane*laneBytes))
		}
	})
}

// loadSlices fills a vector with a slice of every eighth lane.
func loadSlices(first operand.Mem) vector {
	row := newVector()
	if !wide() {
		asm.VMOVDQU(first, row.AsX())
		asm.VINSERTI128(operand.U8(1), first.Offset(8*laneBytes), row, row)
		return row
	}
	asm.VMOVDQU32(first, row.AsX())
	for i := 1; i < 4; i++ {
		asm.VINSERTI32X4(operand.U8(i), first.Offset(8*i*laneBytes), row, row)
	}
	return row
}

// storeSlices is the inverse of loadSlices.
func storeSlices(row reg.VecVirtual, first operand.Mem) {
	if !wide() {
		asm.VMOVDQU(row.AsX(), first)
		asm.VEXTRACTI128(operand.U8(1), row, first.Offset(8*laneBytes))
		return
	}
	asm.VMOVDQU32(row.AsX(), first)
	for i := 1; i < 4; i++ {
		asm.VEXTRACTI32X4(operand.U8(i), row, first.Offset(8*i*laneBytes))
	}
}

// transpose mirrors the 8x8 matrix in each 16 bytes of eight vectors, by three
// perfect shuffles. It overwrites them, to stay within nine registers.
func transpose(rows [8]vector) [8]vector {
	var spare vector = newVector()
	for range 3 {
		var next [8]vector
		for i := range 4 {
			asm.VPUNPCKLWD(rows[i+4], rows[i], spare)
			asm.VPUNPCKHWD(rows[i+4], rows[i], rows[i])
			next[2*i], next[2*i+1], spare = spare, rows[i], rows[i+4]
		}
		rows = next
	}
	return rows
}
