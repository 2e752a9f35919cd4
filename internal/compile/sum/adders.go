package sum

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
)

// This file compares a sum with 0 in binary (Warners, 1998). Its size grows with the
// logarithm of the weights, but little propagates until most terms are known. What counts
// upwards goes to one side, and what counts downwards to the other, so no number is ever
// negative.

// ClausesPerAdder is the size of a full adder.
const ClausesPerAdder = 20

func adderCost(f Form) (clauses float64) {
	for _, t := range f.Terms {
		clauses += float64(ClausesPerAdder * bits.OnesCount(uint(abs(t.Weight))) * integer.Width(t.values()))
	}
	return clauses
}

// A side holds bits in columns by their place, as in a sum on paper.
type side struct {
	columns [][]cnf.Lit
	// name spells what the bits add up to, for meanings.
	name string
}

func (s *side) saysBit(place int) func() string {
	return func() string { return fmt.Sprintf("bit %d of %s", place, s.name) }
}

// A balance has the two sides of a sum.
type balance struct{ plus, minus side }

// add puts in weight * 2^shift for when the literal holds.
func (b *balance) add(lit cnf.Lit, weight, shift int) {
	s := &b.plus
	if weight < 0 {
		s = &b.minus
	}
	for rest := uint(abs(weight)); rest != 0 && lit != emit.False; rest &= rest - 1 {
		place := shift + bits.TrailingZeros(rest)
		for len(s.columns) <= place {
			s.columns = append(s.columns, nil)
		}
		s.columns[place] = append(s.columns[place], lit)
	}
}

// name names the two sides after the expression whose parts they are.
func (b *balance) name(expression string) {
	b.plus.name, b.minus.name = "the positive part of "+expression, "the negative part of "+expression
}

// balanceOf puts all plain literals on the side where most of them are, since w·x is
// w - w·(not x). One sum against a constant propagates better than two against each other.
func (e *Encoder) balanceOf(f Form) *balance {
	b := new(balance)
	if e.w.Describe {
		b.name(e.spellForm(f))
	}
	lean := 0
	for _, t := range f.Terms {
		if t.X == nil {
			lean += cmp.Compare(t.Weight, 0)
		}
	}
	for _, t := range f.Terms {
		if t.X == nil && (t.Weight < 0) != (lean < 0) {
			f.Constant += t.Weight
			b.add(-t.Lit, -t.Weight, 0)
			continue
		}
		x := e.IntegerOf(t)
		for place, bit := range x.Bits() {
			b.add(bit, t.Weight*x.SignOf(place), place)
		}
	}
	b.add(emit.True, f.Constant, 0)
	return b
}

// addInBinary says that the form is at most 0, or is 0.
func (e *Encoder) addInBinary(f Form, equal bool) {
	e.w.Expect(adderCost(f))
	// With "less than" for a positive constant, a sum and its negation have the same adders.
	strict := !equal && f.Constant > 0
	if strict {
		f.Constant--
	}
	b := e.balanceOf(f)
	left, right := e.addUp(b, e.options.Arithmetic != Binary)
	if equal {
		bitsEqual(e.w, left, right)
	} else {
		bitsAtMost(e.w, left, right, strict, b.plus.name)
	}
}

// Multiply says that z is x times y, by long multiplication in binary.
func (e *Encoder) Multiply(x, y, z *integer.Integer) {
	b := e.balanceOf(Of(z).Times(-1, 0))
	if e.w.Describe {
		b.name(x.Name() + "*" + y.Name() + "-" + z.Name())
	}
	for i, p := range x.Bits() {
		for j, q := range y.Bits() {
			b.add(e.w.And(p, q), x.SignOf(i)*y.SignOf(j), i+j)
		}
	}
	left, right := e.addUp(b, false)
	bitsEqual(e.w, left, right)
}

// addUp returns the bits of the two sides, as many for each.
func (e *Encoder) addUp(b *balance, maySort bool) (left, right []cnf.Lit) {
	add := func(s *side) []cnf.Lit {
		if maySort && s.paysToSort() {
			return sortColumns(e.w, s)
		}
		return addColumns(e.w, s)
	}
	left, right = add(&b.plus), add(&b.minus)
	for len(left) < len(right) {
		left = append(left, emit.False)
	}
	for len(right) < len(left) {
		right = append(right, emit.False)
	}
	return left, right
}

// addColumns adds the bits of each place three at a time. Taking the oldest first keeps
// the circuit shallow.
func addColumns(w *emit.Writer, s *side) (bits []cnf.Lit) {
	var carries []cnf.Lit
	for place := 0; place < len(s.columns) || len(carries) > 0; place++ {
		var column []cnf.Lit
		if place < len(s.columns) {
			column = s.columns[place]
		}
		column, carries = append(column, carries...), nil
		for number := 1; len(column) > 1; number++ {
			inputs, known := [3]cnf.Lit{emit.False, emit.False, emit.False}, w.Variables
			taken := copy(inputs[:], column)
			bit, carry := adder(w, inputs)
			if column = append(column[taken:], bit); carry != emit.False {
				carries = append(carries, carry)
			}
			rename(w, []cnf.Lit{bit, carry}, known, func(output int) string {
				if output == 1 && len(column) == 1 {
					return s.saysBit(place)()
				}
				return fmt.Sprintf("the %s of adder %d at %s", [...]string{"sum", "carry"}[output-1], number, s.saysBit(place)())
			})
		}
		bits = append(bits, append(column, emit.False)[0])
	}
	return bits
}

// adder is a full adder that sums share, or less where an input is a constant. The caller
// names its outputs.
func adder(w *emit.Writer, inputs [3]cnf.Lit) (bit, carry cnf.Lit) {
	slices.SortFunc(inputs[:], func(a, b cnf.Lit) int { return cmp.Compare(a.Var(), b.Var()) })
	switch a, b := inputs[0], inputs[1]; inputs[2] {
	case emit.False:
		return w.Xor(a, b), w.And(a, b)
	case emit.True:
		return -w.Xor(a, b), w.Or(emit.Exact, a, b)
	}
	bit, missing := w.Shared(w.Key('+', inputs[:]...), emit.Exact, func() string { return w.List(inputs[:], " xor ") })
	if missing == 0 {
		return bit, bit + 1
	}
	carry = w.NewVars(1).Lit()
	// Each clause has a twin with every literal negated.
	for _, sign := range [...]cnf.Lit{1, -1} {
		bit, carry := sign*bit, sign*carry
		w.Define(-sign*inputs[0], -sign*inputs[1], -sign*inputs[2], bit)
		for i := range inputs {
			a, b, c := sign*inputs[i], sign*inputs[(i+1)%3], sign*inputs[(i+2)%3]
			w.Define(-a, b, c, bit)
			w.Define(-a, -b, carry)
			w.Define(-bit, -carry, a) // follows from the rest, but propagates back
		}
	}
	return bit, carry
}

func bitsEqual(w *emit.Writer, left, right []cnf.Lit) {
	for place := range left {
		w.Same(left[place], right[place])
	}
}

// bitsAtMost compares two numbers from the top down. A place only matters while those
// above it have been equal.
func bitsAtMost(w *emit.Writer, left, right []cnf.Lit, strict bool, leftName string) {
	var below []cnf.Lit // one of these holds if left is already the smaller
	for place, l := range slices.Backward(left) {
		r := right[place]
		if l == r {
			continue
		}
		w.Clause(append(below, -l, r)...)
		switch {
		case l == emit.False && r == emit.True:
			return
		case l == emit.True || r == emit.False: // they can only be equal
		case l == emit.False || r == emit.True:
			below = append(below, w.And(-l, r))
		default:
			tied := w.NewLit(func() string { return fmt.Sprintf("from bit %d up, %s equals the negative part", place, leftName) })
			w.Clause(append(below, -l, tied)...)
			w.Clause(append(below, r, tied)...)
			below = append(below[:0], -tied)
		}
	}
	if strict {
		w.Clause(below...)
	}
}
