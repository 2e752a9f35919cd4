// Command gen writes the kernel's AVX2 and AVX-512 routines. It is a module of its
// own so that avo is no dependency of Clausal. Run it with
//
//	go generate ./internal/engine/kernel
//
// Each routine is the vector twin of the kernel's sweep.go: each of a vector's
// 16 or 32 16-bit lanes belongs to a different search.
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func main() {
	asm.ConstraintExpr("amd64,!purego")
	routine("sweepAVX2", narrowBytes, "the first sixteen lanes", func(k *constants, triads operand.Mem) {
		alive := k.narrowBoxes(triads)
		k.reportOutcomes(alive, k.measureBands(triads, pointer("tightest")), pointer("slack"))
	})
	routine("sweepAVX512", wideBytes, "all lanes", func(k *constants, triads operand.Mem) {
		alive := k.narrowBoxesWide(triads)
		k.reportOutcomesWide(alive, k.measureBandsWide(triads, pointer("tightest")), pointer("slack"))
	})
	storeRoutine()
	asm.Generate()
}

// routine emits a sweep on vectors of that many bytes.
func routine(name string, bytes int, lanes string, sweep func(k *constants, triads operand.Mem)) {
	vectorBytes = bytes
	asm.TEXT(name, 0, "func(states *[32][10]uint64, slack, tightest *[32]uint16) (contradicted, solved, stalled uint32)")
	asm.Doc(name+" sweeps "+lanes+" once. It updates each lane's slack and tightest",
		"band, and returns the lanes whose propagation has ended, with lane i at bit i.")
	asm.Pragma("noescape")

	k := newConstants()
	states, triads := pointer("states"), k.scratch.Offset(spillSlots*vectorBytes)
	k.unpackStates(states, triads)
	sweep(k, triads)
	packStates(states, triads)

	asm.VZEROUPPER()
	asm.RET()
}

// pointer returns the memory that a parameter points to.
func pointer(name string) operand.Mem {
	return operand.Mem{Base: asm.Load(asm.Param(name), asm.GP64())}
}
