package model

// Quotient divides A by B and rounds down, or with Truncate towards zero, as Go
// does. It has no value when B is 0.
type Quotient struct {
	A, B     Expr
	Truncate bool
}

// Remainder is what the Quotient of the same fields leaves of A. It has the sign
// of B, or with Truncate that of A.
type Remainder struct {
	A, B     Expr
	Truncate bool
}

func (e Quotient) divide(values Assignment) (quotient, remainder int, ok bool) {
	a, b, ok := both(e.A, e.B, values)
	if !ok || b == 0 {
		return 0, 0, false
	}
	if !e.Truncate && a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1, a%b + b, true
	}
	return a / b, a % b, true
}

// Value implements Expr.
func (e Quotient) Value(values Assignment) (int, bool) {
	quotient, _, ok := e.divide(values)
	return quotient, ok
}

// Value implements Expr.
func (e Remainder) Value(values Assignment) (int, bool) {
	_, remainder, ok := Quotient(e).divide(values)
	return remainder, ok
}

// Scope implements Expr.
func (e Quotient) Scope() []Var { return scopeOf(e.A, e.B) }

// Scope implements Expr.
func (e Remainder) Scope() []Var { return scopeOf(e.A, e.B) }

func (e Quotient) describe(m *Model) string  { return m.enclosed(e.A) + " / " + m.enclosed(e.B) }
func (e Remainder) describe(m *Model) string { return m.enclosed(e.A) + " % " + m.enclosed(e.B) }
