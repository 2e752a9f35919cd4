package model

import "slices"

// Compare holds when A and B both have a value, and these stand in the relation Op.
// So a comparison that divides by zero is false, and its Not is true.
type Compare struct {
	A  Expr
	Op Op
	B  Expr
}

// Eq returns the constraint a = b.
func Eq(a, b Expr) Compare { return Compare{a, Equal, b} }

// Ne returns the constraint a ≠ b.
func Ne(a, b Expr) Compare { return Compare{a, NotEqual, b} }

// Le returns the constraint a ≤ b.
func Le(a, b Expr) Compare { return Compare{a, AtMost, b} }

// Lt returns the constraint a < b.
func Lt(a, b Expr) Compare { return Compare{a, Less, b} }

// Ge returns the constraint a ≥ b.
func Ge(a, b Expr) Compare { return Compare{a, AtLeast, b} }

// Gt returns the constraint a > b.
func Gt(a, b Expr) Compare { return Compare{a, Greater, b} }

// Holds implements Constraint.
func (c Compare) Holds(values Assignment) bool {
	a, b, ok := both(c.A, c.B, values)
	return ok && c.Op.holds(a, b)
}

// Scope implements Constraint.
func (c Compare) Scope() []Var { return scopeOf(c.A, c.B) }

func (c Compare) normal(m *Model) Constraint {
	c.Op.mustExist()
	c.A, _ = m.sized(c.A)
	c.B, _ = m.sized(c.B)
	return c
}

func (c Compare) describe(m *Model) string {
	return c.A.describe(m) + " " + opSigns[c.Op] + " " + c.B.describe(m)
}

var opSigns = [...]string{Equal: "=", AtMost: "<=", AtLeast: ">=", NotEqual: "!=", Less: "<", Greater: ">"}

func (op Op) mustExist() {
	if op < 0 || int(op) >= len(opSigns) {
		panic("model: there is no such Op")
	}
}

func (op Op) holds(a, b int) bool {
	switch op {
	case AtMost:
		return a <= b
	case AtLeast:
		return a >= b
	case NotEqual:
		return a != b
	case Less:
		return a < b
	case Greater:
		return a > b
	default:
		return a == b
	}
}

// Distinct is AllDifferent for expressions. It holds when each has a value, and no
// two of those are equal.
type Distinct []Expr

// Holds implements Constraint.
func (c Distinct) Holds(values Assignment) bool {
	taken, ok := all(c, values)
	slices.Sort(taken)
	return ok && len(slices.Compact(taken)) == len(c)
}

// Scope implements Constraint.
func (c Distinct) Scope() []Var { return scopeOf(c...) }

func (c Distinct) normal(m *Model) Constraint {
	parts, _, _ := m.sizedAll(c)
	return Distinct(parts)
}

func (c Distinct) describe(m *Model) string { return "distinct(" + joined(m, c, ", ", "") + ")" }
