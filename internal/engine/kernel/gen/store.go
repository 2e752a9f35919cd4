package main

import (
	"encoding/binary"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// storeRoutine emits the AVX-512 twin of the kernel's state.store. It works in bytes,
// which hold the digits 1 to 8 of a set. A cell that has none of those holds the 9.
func storeRoutine() {
	vectorBytes = wideBytes
	asm.TEXT("storeAVX512", asm.NOSPLIT, "func(solved *[9]uint64, solution *[81]byte)")
	asm.Doc("storeAVX512 writes the grid of a solved state.")
	asm.Pragma("noescape")
	solved, solution := pointer("solved"), pointer("solution")

	asm.Comment("Byte 8w+b of the two vectors gets field b of word w.")
	shifts, last := load(declareBytes("fieldShifts", func(i int) int { return []int{0, 10, 20, 32, 42, 52, 0, 0}[i%8] })), newVector()
	asm.VPBROADCASTQ(solved.Offset(wideBytes), last)
	low, high := emit(asm.VPMULTISHIFTQB, shifts, solved), emit(asm.VPMULTISHIFTQB, shifts, last)

	// The second vector of cells overlaps the first, so that it ends with the grid.
	ones := load(declareBytes("byteOnes", func(int) int { return 1 }))
	for part, first := range []int{0, 81 - wideBytes} {
		var triads [2]vector
		for way, name := range []string{"rowOfCell", "columnOfCell"} {
			triads[way] = load(declareBytes(name+string(rune('A'+part)), func(i int) int { return triadsOfCell(first + i)[way] }))
			asm.VPERMI2B(high, low, triads[way])
		}
		asm.Comment("A digit is one more than the number of bits below its own.")
		below := emit(asm.VPSUBB, and(triads[0], triads[1]), ones)
		asm.VPOPCNTB(below, below)
		store(emit(asm.VPADDB, below, ones), solution.Offset(first))
	}
	asm.VZEROUPPER()
	asm.RET()
}

// triadsOfCell returns the bytes of a cell's row triad and column triad.
func triadsOfCell(at int) [2]int {
	row, column := at/9, at%9
	diagonal := (column/3 - row/3 + 3) % 3
	return [2]int{8*(3*diagonal+row%3) + row/3, 8*(3*diagonal+column%3) + 3 + column/3}
}

// declareBytes returns a constant vector.
func declareBytes(name string, byteAt func(i int) int) operand.Mem {
	table, data := asm.GLOBL(name, asm.RODATA|asm.NOPTR), make([]byte, vectorBytes)
	for i := range data {
		data[i] = byte(byteAt(i))
	}
	for at := 0; at < vectorBytes; at += 8 {
		asm.DATA(at, operand.U64(binary.LittleEndian.Uint64(data[at:])))
	}
	return table
}
