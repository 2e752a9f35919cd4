// Package bounds reasons about nested constraints and wide integers, mostly by the
// least and greatest value of each part. Spans flow up from the variables, and what
// a rule demands flows back down (Benhamou and others, 1999). It never removes a
// value that a solution uses, and where it is unsure it does nothing.
package bounds

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A Store holds the domains that are being narrowed. None of them is empty.
type Store interface {
	Domain(model.Var) model.Domain
	// Narrow keeps only the given values, and reports whether any is left.
	Narrow(model.Var, model.Domain) bool
}

// Domains is a Store over a plain list.
type Domains []model.Domain

// Domain implements Store.
func (d Domains) Domain(v model.Var) model.Domain { return d[v] }

// Narrow implements Store.
func (d Domains) Narrow(v model.Var, values model.Domain) bool {
	d[v] = d[v].Intersect(values)
	return d[v] != model.Domain{}
}

// General reports whether a model has more than puzzles need: a Boolean, a wide
// variable, or a rule that is not plain.
func General(m *model.Model) bool {
	for v, domain := range m.Domains() {
		if domain.IsWide() || m.IsBool(model.Var(v)) {
			return true
		}
	}
	rules := m.Rules()
	for i := range rules {
		if !isPlain(rules[i].Constraint) {
			return true
		}
	}
	return false
}

// isPlain reports whether c is of a kind that has a word filter and a one-hot encoding.
func isPlain(c model.Constraint) bool {
	switch c.(type) {
	case model.In, model.AnyOf, model.AllDifferent, model.DistinctSum, model.Linear, model.Relation, model.Table, model.Automaton:
		return true
	}
	return false
}

// HasWide reports whether a variable of the model is too wide for a machine word.
func HasWide(m *model.Model) bool { return slices.ContainsFunc(m.Domains(), model.Domain.IsWide) }

// Between is model.Between, cut down to the values that a rule can meet.
func Between(low, high int) model.Domain {
	return model.Between(max(low, -model.MaxValue), min(high, model.MaxValue))
}

// Floor divides and rounds down.
func Floor(a, b int) int {
	if b == 1 { // as most are, and a division is slow
		return a
	}
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

// Ceil divides and rounds up.
func Ceil(a, b int) int { return -Floor(-a, b) }

// GCD returns the greatest common divisor, which is never negative.
func GCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// maxListed is the most values that are gone through one by one.
const maxListed = 1 << 12

// Image returns scale*x + offset for each x of the domain. It reports false if they
// are too many to list, or too large.
func Image(d model.Domain, scale, offset int) (model.Domain, bool) {
	if !corners(spanOf(d), point(scale), times).minus(point(-offset)).finite() {
		return d, false
	}
	if d.Len() == d.Max()-d.Min()+1 && (scale == 1 || scale == -1) {
		a, b := scale*d.Min()+offset, scale*d.Max()+offset
		return Between(min(a, b), max(a, b)), true
	}
	if d.Len() > maxListed {
		return d, false
	}
	values := make([]int, 0, d.Len())
	for value := range d.Values() {
		values = append(values, scale*value+offset)
	}
	return model.Among(values...), true
}
