package model

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
)

// This file has the connectives. Any constraint may stand inside any of them.

// Not holds when Of does not.
type Not struct{ Of Constraint }

// And holds when all of its parts do. With none, it always holds.
type And []Constraint

// Or holds when at least one of its parts does. With none, it never holds.
type Or []Constraint

// Xor holds when an odd number of its parts do.
type Xor []Constraint

// If puts a rule under a condition: it holds unless When does and Then does not.
type If struct{ When, Then Constraint }

// Iff holds when A and B both hold, or neither does.
type Iff struct{ A, B Constraint }

// Is returns the constraint that v has the value.
func (v Var) Is(value int) In { return In{v, Domain{least: value, bits: 1}} }

// AtLeast returns the constraint that v is no less than the value.
func (v Var) AtLeast(value int) In { return In{v, Between(max(value, -MaxValue), MaxValue)} }

// AtMost returns the constraint that v is no greater than the value.
func (v Var) AtMost(value int) In { return In{v, Between(-MaxValue, min(value, MaxValue))} }

// Holds implements Constraint: a variable holds when it is not 0.
func (v Var) Holds(values Assignment) bool { return values[v] != 0 }

// Holds implements Constraint.
func (c Not) Holds(values Assignment) bool { return !c.Of.Holds(values) }

// Holds implements Constraint.
func (c And) Holds(values Assignment) bool {
	return !slices.ContainsFunc(c, func(part Constraint) bool { return !part.Holds(values) })
}

// Holds implements Constraint.
func (c Or) Holds(values Assignment) bool {
	return slices.ContainsFunc(c, func(part Constraint) bool { return part.Holds(values) })
}

// Holds implements Constraint.
func (c Xor) Holds(values Assignment) bool {
	odd := false
	for _, part := range c {
		odd = odd != part.Holds(values)
	}
	return odd
}

// Holds implements Constraint.
func (c If) Holds(values Assignment) bool { return !c.When.Holds(values) || c.Then.Holds(values) }

// Holds implements Constraint.
func (c Iff) Holds(values Assignment) bool { return c.A.Holds(values) == c.B.Holds(values) }

// Scope implements Constraint and Expr.
func (v Var) Scope() []Var { return []Var{v} }

// Scope implements Constraint.
func (c Not) Scope() []Var { return c.Of.Scope() }

// Scope implements Constraint.
func (c And) Scope() []Var { return scopeOf(c...) }

// Scope implements Constraint.
func (c Or) Scope() []Var { return scopeOf(c...) }

// Scope implements Constraint.
func (c Xor) Scope() []Var { return scopeOf(c...) }

// Scope implements Constraint.
func (c If) Scope() []Var { return scopeOf(c.When, c.Then) }

// Scope implements Constraint.
func (c Iff) Scope() []Var { return scopeOf(c.A, c.B) }

func scopeOf[T interface{ Scope() []Var }](parts ...T) []Var {
	vars := make([]Var, 0, len(parts))
	for _, part := range parts {
		if v, ok := any(part).(Var); ok {
			vars = append(vars, v)
		} else {
			vars = append(vars, part.Scope()...)
		}
	}
	return vars
}

func (v Var) normal(m *Model) Constraint { m.mustHave(v); return v }
func (c Not) normal(m *Model) Constraint { return Not{m.normal(c.Of)} }
func (c And) normal(m *Model) Constraint { return And(m.normalAll(c)) }
func (c Or) normal(m *Model) Constraint  { return Or(m.normalAll(c)) }
func (c Xor) normal(m *Model) Constraint { return Xor(m.normalAll(c)) }
func (c If) normal(m *Model) Constraint  { return If{m.normal(c.When), m.normal(c.Then)} }
func (c Iff) normal(m *Model) Constraint { return Iff{m.normal(c.A), m.normal(c.B)} }

func (m *Model) normalAll(parts []Constraint) []Constraint {
	return lists.Map(parts, m.normal)
}

func (v Var) describe(m *Model) string { return m.Name(v) }
func (c Not) describe(m *Model) string { return "not " + m.enclosed(c.Of) }
func (c And) describe(m *Model) string { return joined(m, c, " and ", "always") }
func (c Or) describe(m *Model) string  { return joined(m, c, " or ", "never") }
func (c Xor) describe(m *Model) string { return joined(m, c, " xor ", "never") }
func (c If) describe(m *Model) string  { return m.enclosed(c.When) + " -> " + m.enclosed(c.Then) }
func (c Iff) describe(m *Model) string { return m.enclosed(c.A) + " <-> " + m.enclosed(c.B) }

type describer interface{ describe(*Model) string }

// enclosed describes a part of something larger, in brackets unless it is one word.
func (m *Model) enclosed(part describer) string {
	switch part.(type) {
	case Var, Const, Term, Not, Min, Max, Abs, Element, Truth:
		return part.describe(m)
	}
	return "(" + part.describe(m) + ")"
}

func joined[T describer](m *Model, parts []T, separator, empty string) string {
	if len(parts) == 0 {
		return empty
	}
	return strings.Join(lists.Map(parts, func(part T) string { return m.enclosed(part) }), separator)
}
