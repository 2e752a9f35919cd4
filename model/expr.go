package model

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/internal/lists"
)

// An Expr is an integer that depends on the variables: a Var, a Term, or one of
// the types in this file and in quotient.go. Compare makes a constraint of two.
type Expr interface {
	// Scope returns the variables that the expression mentions.
	Scope() []Var
	// Value works the expression out. It reports false if there is no value, as
	// after a division by zero or with an index out of range.
	Value(Assignment) (value int, ok bool)

	// sized returns a copy that shares no list with the caller's, and a bound on
	// the size of every number that working it out can meet, in any order.
	sized(*Model) (Expr, int)
	describe(*Model) string
}

// A Const is a number.
type Const int

// Sum adds its parts. With none, it is 0.
type Sum []Expr

// Product multiplies A by B.
type Product struct{ A, B Expr }

// Min is the least of its parts. With none, it has no value.
type Min []Expr

// Max is the greatest of its parts. With none, it has no value.
type Max []Expr

// Abs is Of without its sign.
type Abs struct{ Of Expr }

// Element is the entry of the list Of that Index names, where First is the index
// of the first entry. Only that entry needs to have a value.
type Element struct {
	Of    []Expr
	Index Expr
	First int
}

// Truth is 1 if Of holds, and otherwise 0.
type Truth struct{ Of Constraint }

// Times returns a multiple of v.
func (v Var) Times(coefficient int) Term { return Term{coefficient, v} }

// Count returns the number of the constraints that hold.
func Count[C Constraint](constraints ...C) Sum {
	return lists.Map(constraints, func(c C) Expr { return Truth{c} })
}

// Exprs makes a list of variables, terms or constants fit a Sum, Min, Max or Element.
func Exprs[E Expr](list []E) []Expr {
	return lists.Map(list, func(e E) Expr { return e })
}

// Value implements Expr.
func (v Var) Value(values Assignment) (int, bool) { return values[v], true }

// Value implements Expr.
func (e Const) Value(Assignment) (int, bool) { return int(e), true }

// Value implements Expr.
func (e Term) Value(values Assignment) (int, bool) { return e.Coefficient * values[e.Var], true }

// Value implements Expr.
func (e Sum) Value(values Assignment) (int, bool) {
	sum := 0
	for _, part := range e {
		value, ok := part.Value(values)
		if !ok {
			return 0, false
		}
		sum += value
	}
	return sum, true
}

// Value implements Expr.
func (e Product) Value(values Assignment) (int, bool) {
	a, b, ok := both(e.A, e.B, values)
	return a * b, ok
}

// Value implements Expr.
func (e Min) Value(values Assignment) (int, bool) { return extreme(e, values, slices.Min) }

// Value implements Expr.
func (e Max) Value(values Assignment) (int, bool) { return extreme(e, values, slices.Max) }

// Value implements Expr.
func (e Abs) Value(values Assignment) (int, bool) {
	value, ok := e.Of.Value(values)
	return max(value, -value), ok
}

// Value implements Expr.
func (e Element) Value(values Assignment) (int, bool) {
	index, ok := e.Index.Value(values)
	if index -= e.First; !ok || index < 0 || index >= len(e.Of) {
		return 0, false
	}
	return e.Of[index].Value(values)
}

// Value implements Expr.
func (e Truth) Value(values Assignment) (int, bool) {
	if e.Of.Holds(values) {
		return 1, true
	}
	return 0, true
}

func both(first, second Expr, values Assignment) (a, b int, ok bool) {
	if a, ok = first.Value(values); ok {
		b, ok = second.Value(values)
	}
	return a, b, ok
}

func all(parts []Expr, values Assignment) (list []int, ok bool) {
	list = make([]int, len(parts))
	for i, part := range parts {
		if list[i], ok = part.Value(values); !ok {
			return nil, false
		}
	}
	return list, true
}

func extreme(parts []Expr, values Assignment, pick func([]int) int) (int, bool) {
	if list, _ := all(parts, values); len(list) > 0 {
		return pick(list), true
	}
	return 0, false
}

// Scope implements Expr.
func (Const) Scope() []Var { return nil }

// Scope implements Expr.
func (e Term) Scope() []Var { return []Var{e.Var} }

// Scope implements Expr.
func (e Sum) Scope() []Var { return scopeOf(e...) }

// Scope implements Expr.
func (e Product) Scope() []Var { return scopeOf(e.A, e.B) }

// Scope implements Expr.
func (e Min) Scope() []Var { return scopeOf(e...) }

// Scope implements Expr.
func (e Max) Scope() []Var { return scopeOf(e...) }

// Scope implements Expr.
func (e Abs) Scope() []Var { return e.Of.Scope() }

// Scope implements Expr.
func (e Element) Scope() []Var { return append(scopeOf(e.Of...), e.Index.Scope()...) }

// Scope implements Expr.
func (e Truth) Scope() []Var { return e.Of.Scope() }

func (e Const) describe(*Model) string     { return strconv.Itoa(int(e)) }
func (e Term) describe(m *Model) string    { return fmt.Sprintf("%d*%s", e.Coefficient, m.Name(e.Var)) }
func (e Sum) describe(m *Model) string     { return joined(m, e, " + ", "0") }
func (e Product) describe(m *Model) string { return m.enclosed(e.A) + " * " + m.enclosed(e.B) }
func (e Min) describe(m *Model) string     { return "min(" + joined(m, e, ", ", "") + ")" }
func (e Max) describe(m *Model) string     { return "max(" + joined(m, e, ", ", "") + ")" }
func (e Abs) describe(m *Model) string     { return "abs(" + e.Of.describe(m) + ")" }
func (e Truth) describe(m *Model) string   { return "[" + e.Of.describe(m) + "]" }

func (e Element) describe(m *Model) string {
	return fmt.Sprintf("element(%s from %d of %s)", e.Index.describe(m), e.First, joined(m, e.Of, ", ", "nothing"))
}
