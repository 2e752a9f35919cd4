package model

import "math/bits"

// This file keeps arithmetic from wrapping. An expression is admitted only if it
// stays within MaxValue when every number in it is taken at its largest and without
// its sign. Later stages may then multiply it out and add it up in any order.

func sizeOf(value int) int {
	if value < -MaxValue || value > MaxValue {
		panic(ErrOverflow)
	}
	return max(value, -value)
}

func sizeOfProduct(a, b int) int {
	if high, low := bits.Mul(uint(max(a, 1)), uint(max(b, 1))); high != 0 || low > MaxValue {
		panic(ErrOverflow)
	}
	return max(a, 1) * max(b, 1)
}

func (m *Model) sizeOfVar(v Var) int {
	m.mustHave(v)
	return max(sizeOf(m.domains[v].Min()), sizeOf(m.domains[v].Max()))
}

func (m *Model) sized(e Expr) (Expr, int) {
	switch leaf := e.(type) {
	case nil:
		panic("model: an expression is nil")
	case Var, Const, Term:
		_, size := leaf.sized(m)
		return e, size
	}
	return e.sized(m)
}

// sizedAll also returns the greatest size and the total, which stops just past MaxValue.
func (m *Model) sizedAll(parts []Expr) (copies []Expr, greatest, total int) {
	copies = make([]Expr, len(parts))
	for i, part := range parts {
		var size int
		copies[i], size = m.sized(part)
		greatest, total = max(greatest, size), min(total+size, MaxValue+1)
	}
	return copies, greatest, total
}

// The leaves have nothing to copy, so Model.sized keeps them as they came.

func (v Var) sized(m *Model) (Expr, int) { return nil, m.sizeOfVar(v) } //nolint:unparam // the signature is that of Expr
func (e Const) sized(*Model) (Expr, int) { return nil, sizeOf(int(e)) }

func (e Term) sized(m *Model) (Expr, int) { //nolint:unparam // the signature is that of Expr
	return nil, sizeOfProduct(sizeOf(e.Coefficient), m.sizeOfVar(e.Var))
}

func (e Sum) sized(m *Model) (Expr, int) {
	parts, _, total := m.sizedAll(e)
	return Sum(parts), sizeOf(total)
}

func (e Product) sized(m *Model) (Expr, int) {
	a, sizeA := m.sized(e.A)
	b, sizeB := m.sized(e.B)
	return Product{a, b}, sizeOfProduct(sizeA, sizeB)
}

func (e Quotient) sized(m *Model) (Expr, int) {
	a, size := m.sized(e.A)
	b, sizeB := m.sized(e.B)
	sizeOf(size + sizeB) // the quotient times the divisor
	return Quotient{a, b, e.Truncate}, size
}

func (e Remainder) sized(m *Model) (Expr, int) {
	a, sizeA := m.sized(e.A)
	b, size := m.sized(e.B)
	sizeOf(sizeA + size)
	return Remainder{a, b, e.Truncate}, size
}

func (e Min) sized(m *Model) (Expr, int) {
	parts, greatest, _ := m.sizedAll(e)
	return Min(parts), greatest
}

func (e Max) sized(m *Model) (Expr, int) {
	parts, greatest, _ := m.sizedAll(e)
	return Max(parts), greatest
}

func (e Abs) sized(m *Model) (Expr, int) {
	of, size := m.sized(e.Of)
	return Abs{of}, size
}

func (e Element) sized(m *Model) (Expr, int) {
	parts, greatest, _ := m.sizedAll(e.Of)
	index, _ := m.sized(e.Index)
	sizeOf(sizeOf(e.First) + len(parts))
	return Element{parts, index, e.First}, greatest
}

func (e Truth) sized(m *Model) (Expr, int) { return Truth{m.normal(e.Of)}, 1 }
