package encode

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// This file compares a sum with 0 in binary (Warners, 1998). What counts upwards goes to
// one side, and what counts downwards to the other, so no number is ever negative.

// Columns hold bits by their place, as in a sum on paper.
type columns [][]cnf.Lit

// A balance has the two sides of a sum.
type balance struct{ plus, minus columns }

// add puts in weight * 2^shift for when the literal holds.
func (b *balance) add(lit cnf.Lit, weight, shift int) {
	side := &b.plus
	if weight < 0 {
		side, weight = &b.minus, -weight
	}
	for rest := uint(weight); rest != 0 && lit != never; rest &= rest - 1 {
		place := shift + bits.TrailingZeros(rest)
		for len(*side) <= place {
			*side = append(*side, nil)
		}
		(*side)[place] = append((*side)[place], lit)
	}
}

// signOf returns -1 for the sign bit of an integer, and otherwise 1.
func signOf(x *integer, place int) int {
	if x.values.Min() < 0 && place == len(x.bits)-1 {
		return -1
	}
	return 1
}

// balanceOf puts all plain literals on the side where most of them are, since w·x is
// w - w·(not x). One sum against a constant propagates better than two against each other.
func (e *encoder) balanceOf(f form) *balance {
	b := new(balance)
	lean := 0
	for _, t := range f.terms {
		if t.x == nil {
			lean += cmp.Compare(t.weight, 0)
		}
	}
	for _, t := range f.terms {
		if t.x == nil && (t.weight < 0) != (lean < 0) {
			f.constant += t.weight
			b.add(-t.lit, -t.weight, 0)
			continue
		}
		x := e.integerOf(t)
		for place, bit := range e.bitsOf(x) {
			b.add(bit, t.weight*signOf(x, place), place)
		}
	}
	b.add(always, f.constant, 0)
	return b
}

// addUp says that the form is at most 0, or is 0.
func (e *encoder) addUp(f form, equal bool) {
	expect(adderCost(f))
	if equal {
		e.level(e.balanceOf(f), e.sumColumns)
		return
	}
	// With "less than" for a positive constant, a sum and its negation have the same adders.
	strict := f.constant > 0
	if strict {
		f.constant--
	}
	left, right := e.sides(e.balanceOf(f), e.sumColumns)
	e.bitsAtMost(left, right, strict)
}

// level says that the two sides are equal.
func (e *encoder) level(b *balance, add func(columns) []cnf.Lit) {
	left, right := e.sides(b, add)
	for place := range left {
		e.same(left[place], right[place])
	}
}

// sides returns the bits of the two sides, as many for each.
func (e *encoder) sides(b *balance, add func(columns) []cnf.Lit) (left, right []cnf.Lit) {
	left, right = add(b.plus), add(b.minus)
	for len(left) < len(right) {
		left = append(left, never)
	}
	for len(right) < len(left) {
		right = append(right, never)
	}
	return left, right
}

// addColumns adds the bits of each place three at a time, the oldest first.
func (e *encoder) addColumns(all columns) (sum []cnf.Lit) {
	var carries []cnf.Lit
	for place := 0; place < len(all) || len(carries) > 0; place++ {
		var column []cnf.Lit
		if place < len(all) {
			column = all[place]
		}
		column, carries = append(column, carries...), nil
		for len(column) > 1 {
			inputs := [3]cnf.Lit{never, never, never}
			taken := copy(inputs[:], column)
			bit, carry := e.adder(inputs)
			if column = append(column[taken:], bit); carry != never {
				carries = append(carries, carry)
			}
		}
		sum = append(sum, append(column, never)[0])
	}
	return sum
}

// adder is a full adder that sums share, or less where an input is a constant.
func (e *encoder) adder(inputs [3]cnf.Lit) (bit, carry cnf.Lit) {
	slices.SortFunc(inputs[:], func(a, b cnf.Lit) int { return cmp.Compare(a.Var(), b.Var()) })
	switch a, b := inputs[0], inputs[1]; inputs[2] {
	case never:
		return e.xor(a, b), e.and(a, b)
	case always:
		return -e.xor(a, b), e.or(exact, a, b)
	}
	e.keyOf('+', inputs[:]...)
	bit, missing := e.shared(exact)
	if missing != 0 {
		e.fullAdder(inputs, bit, e.fresh(nil))
	}
	return bit, bit + 1
}

// bitsAtMost compares two numbers from the top down. A place only matters while those
// above it have been equal.
func (e *encoder) bitsAtMost(left, right []cnf.Lit, strict bool) {
	var below []cnf.Lit // one of these holds if left is already the smaller
	for place, l := range slices.Backward(left) {
		r := right[place]
		if l == r {
			continue
		}
		e.clause(append(below, -l, r)...)
		switch {
		case l == never && r == always:
			return
		case l == always || r == never: // they can only be equal
		case l == never || r == always:
			below = append(below, e.and(-l, r))
		default:
			tied := e.fresh(nil)
			e.clause(append(below, -l, tied)...)
			e.clause(append(below, r, tied)...)
			below = append(below[:0], -tied)
		}
	}
	if strict {
		e.clause(below...)
	}
}
