package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The triads are an array [diagonal][line][band] of vectors. Bands 0 to 2 are
// horizontal, and 3 to 5 vertical.
const (
	bands      = 6
	stateWords = 10 // three diagonals of three lines, and padding
	allDigits  = 0x1ff
)

func lineBytes() int     { return bands * vectorBytes }
func diagonalBytes() int { return 3 * lineBytes() }

// lines is the address of the three rows, or the three columns, of a box.
type lines operand.Mem

func (t lines) at(line int) operand.Mem { return operand.Mem(t).Offset(line * lineBytes()) }

// others returns the two of 0, 1 and 2 that are not i.
func others(i int) (int, int) { return (i + 1) % 3, (i + 2) % 3 }

// A band is seen from one of its boxes, which comes first.
type band [3]lines

// A route lists the nine boxes in the order of a sweep: a diagonal at a time,
// since its boxes share no band and the CPU can overlap their work. A stop on
// it is six 16-bit offsets, for the boxes of the two bands that cross there.
const stopBytes = 6 * 2

func declareRoute() operand.Mem {
	route := asm.GLOBL("route", asm.RODATA|asm.NOPTR)
	at := 0
	for diagonal := range 3 {
		for row := range 3 {
			for _, band := range []int{row, 3 + (row+diagonal)%3} {
				for box := range 3 {
					asm.DATA(at, operand.U16((diagonal+box)%3*diagonalBytes()+band*vectorBytes))
					at += 2
				}
			}
		}
	}
	return route
}

// eachBox emits a loop over the boxes, in the order of the route.
func eachBox(triads operand.Mem, body func(rows, columns band)) {
	route := asm.GP64()
	asm.LEAQ(declareRoute(), route)
	repeat("box", 9, stopBytes, func(stop reg.Register) {
		var boxes [6]lines
		for i := range boxes {
			address := asm.GP64()
			asm.MOVWQZX(operand.Mem{Base: route, Index: stop, Scale: 1, Disp: 2 * i}, address)
			asm.ADDQ(triads.Base, address)
			boxes[i] = lines{Base: address, Disp: triads.Disp}
		}
		body(band(boxes[:3]), band(boxes[3:]))
	})
}

// eachBand emits a loop over the six bands.
func eachBand(triads operand.Mem, body func(band)) {
	repeat("band", bands, vectorBytes, func(offset reg.Register) {
		var boxes band
		for diagonal := range boxes {
			boxes[diagonal] = lines(triads.Idx(offset, 1).Offset(diagonal * diagonalBytes()))
		}
		body(boxes)
	})
}
