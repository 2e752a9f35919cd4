package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The functions here let the rest read as arithmetic. Each emits instructions
// and returns a fresh virtual register, which avo later maps to a real one.

// A vector is 16 or 32 16-bit lanes, in a register or in memory. Only the last
// argument of an operation may be in memory.
type vector = operand.Op

// The sizes of a vector in AVX2 and in AVX-512.
const narrowBytes, wideBytes = 32, 64

// vectorBytes is the size for the routine that is being emitted.
var vectorBytes int

func wide() bool { return vectorBytes == wideBytes }

func newVector() reg.VecVirtual {
	if wide() {
		return asm.ZMM()
	}
	return asm.YMM()
}

// either returns the instruction that suits the size.
func either(avx2, avx512 func(...operand.Op)) func(...operand.Op) {
	if wide() {
		return avx512
	}
	return avx2
}

func emit(instruction func(...operand.Op), a, b vector) vector {
	result := newVector()
	instruction(b, a, result)
	return result
}

// fixed adapts an instruction that has only the three-operand form.
func fixed(instruction func(b, a, result operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }
}

func and(a, b vector) vector   { return emit(either(fixed(asm.VPAND), asm.VPANDD), a, b) }
func or(a, b vector) vector    { return emit(either(fixed(asm.VPOR), asm.VPORD), a, b) }
func add(a, b vector) vector   { return emit(asm.VPADDW, a, b) }
func sub(a, b vector) vector   { return emit(asm.VPSUBW, a, b) }
func equal(a, b vector) vector { return emit(asm.VPCMPEQW, a, b) }

// greater compares signed lanes.
func greater(a, b vector) vector { return emit(asm.VPCMPGTW, a, b) }

// notAnd is b without a.
func notAnd(a, b vector) vector { return emit(fixed(asm.VPANDN), a, b) }

func shiftLeft(a vector, n uint8) vector  { return emit(asm.VPSLLW, a, operand.U8(n)) }
func shiftRight(a vector, n uint8) vector { return emit(asm.VPSRLW, a, operand.U8(n)) }

// lookup replaces each byte of index that is below 128 with the table's entry
// for its low four bits.
func lookup(table, index vector) vector { return emit(asm.VPSHUFB, table, index) }

// choose takes yes in the lanes that mask fills, and no in the others.
func choose(mask, no, yes vector) vector {
	result := newVector()
	asm.VPBLENDVB(mask, yes, no, result)
	return result
}

// gather adds a to a union that is nil at first.
func gather(union, a vector) vector {
	if union == nil {
		return a
	}
	return or(union, a)
}

// load copies a vector to a new register.
func load(a vector) vector {
	result := newVector()
	store(a, result)
	return result
}

func store(a, to vector) {
	if wide() {
		asm.VMOVDQU64(a, to)
	} else {
		asm.VMOVDQU(a, to)
	}
}

// constants are the vectors that every part of the routine uses.
type constants struct {
	zero, minusOne vector
	splats         map[uint16]operand.Mem
	scratch        operand.Mem
}

func newConstants() *constants {
	k := &constants{splats: map[uint16]operand.Mem{}}
	k.zero = k.splat(0) // stays in memory: a box needs every register
	k.minusOne = load(k.splat(0xffff))

	// The stack is not aligned, and a vector across two cache lines is slow.
	scratch := asm.GP64()
	asm.LEAQ(asm.AllocLocal((spillSlots+stateWords*bands+1)*vectorBytes).Offset(vectorBytes-1), scratch)
	asm.ANDQ(operand.I8(-vectorBytes), scratch)
	k.scratch = operand.Mem{Base: scratch}
	return k
}

// splat returns a constant with value in every lane.
func (k *constants) splat(value uint16) operand.Mem {
	if _, ok := k.splats[value]; !ok {
		k.splats[value] = asm.GLOBL(fmt.Sprintf("all%04x_%d", value, vectorBytes/2), asm.RODATA|asm.NOPTR)
		for at := 0; at < vectorBytes; at += 8 {
			asm.DATA(at, operand.U64(uint64(value)*0x0001_0001_0001_0001))
		}
	}
	return k.splats[value]
}

// spillSlots is the room for the values that a box cannot keep in the
// sixteen registers; avo does not spill by itself.
const spillSlots = 12

// spill moves a vector to a slot of the stack.
func (k *constants) spill(a vector, slot int) vector {
	to := k.scratch.Offset(slot * vectorBytes)
	store(a, to)
	return to
}

func (k *constants) isEmpty(set vector) vector { return equal(set, k.zero) }

// dropLowest removes the lowest digit of each lane.
func (k *constants) dropLowest(set vector) vector { return and(set, add(set, k.minusOne)) }

// repeat emits a loop that runs body with a register at 0, step, and so on,
// n times.
func repeat(label string, n, step int, body func(at reg.Register)) {
	at := asm.GP64()
	asm.XORQ(at, at)
	asm.Label(label)
	body(at)
	asm.ADDQ(operand.U32(step), at)
	asm.CMPQ(at, operand.U32(n*step))
	asm.JNE(operand.LabelRef(label))
}
