// Command gen writes the kernel's AVX2 routine. It is a module of its own so
// that avo is no dependency of Clausal. Run it with
//
//	go generate ./internal/engine/kernel
//
// The routine is the vector twin of the kernel's sweep.go: each of a vector's
// sixteen 16-bit lanes belongs to a different search.
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func main() {
	asm.ConstraintExpr("amd64,!purego")
	asm.TEXT("sweepAVX2", 0,
		"func(states *[16][10]uint64, slack, tightest *[16]uint16) (contradicted, solved, stalled uint32)")
	asm.Doc("sweepAVX2 sweeps every lane once. It updates each lane's slack and tightest band,",
		"and returns the lanes whose propagation has ended, with lane i at bits 2i and 2i+1.")
	asm.Pragma("noescape")

	k := newConstants()
	states, triads := pointer("states"), k.scratch.Offset(spillSlots*vectorBytes)
	k.unpackStates(states, triads)
	alive := k.narrowBoxes(triads)
	slack := k.measureBands(triads, pointer("tightest"))
	packStates(states, triads)
	k.reportOutcomes(alive, slack, pointer("slack"))

	asm.VZEROUPPER()
	asm.RET()
	asm.Generate()
}

// pointer returns the memory that a parameter points to.
func pointer(name string) operand.Mem {
	return operand.Mem{Base: asm.Load(asm.Param(name), asm.GP64())}
}
