package model

import (
	"fmt"
	"math"
	"slices"
)

// Rules are stored in a normal form, so that later stages need no special
// cases: no variable occurs twice in an AllDifferent, DistinctSum, Linear or
// Relation, no coefficient is 0, and no sum can overflow.

// maxMagnitude bounds every partial sum of a Linear, with room to add two.
const maxMagnitude = math.MaxInt / 4

func (m *Model) mustHave(vars ...Var) {
	for _, v := range vars {
		if v < 0 || int(v) >= len(m.variables) {
			panic(fmt.Sprintf("model: variable %d is not in this model", v))
		}
	}
}

func repeats(vars []Var) bool {
	sorted := slices.Clone(vars)
	slices.Sort(sorted)
	return len(slices.Compact(sorted)) < len(vars)
}

func (c In) normal(m *Model) Constraint {
	m.mustHave(c.Var)
	return c
}

func (c AnyOf) normal(m *Model) Constraint {
	m.mustHave(c.Scope()...)
	return AnyOf{slices.Clone(c.Options)}
}

func (c AllDifferent) normal(m *Model) Constraint {
	m.mustHave(c.Vars...)
	if repeats(c.Vars) {
		return AnyOf{}
	}
	c.Vars = slices.Clone(c.Vars)
	return c
}

func (c DistinctSum) normal(m *Model) Constraint {
	m.mustHave(c.Vars...)
	if repeats(c.Vars) {
		return AnyOf{}
	}
	c.Vars = slices.Clone(c.Vars)
	return c
}

func (c Linear) normal(m *Model) Constraint {
	m.mustHave(c.Scope()...)
	var terms []Term
	place := make(map[Var]int, len(c.Terms))
	magnitude := math.Abs(float64(c.Total))
	for _, term := range c.Terms {
		domain := m.domains[term.Var]
		largest := max(1, math.Abs(float64(domain.Min())), math.Abs(float64(domain.Max())))
		magnitude += math.Abs(float64(term.Coefficient)) * largest
		if i, seen := place[term.Var]; seen {
			terms[i].Coefficient += term.Coefficient
		} else {
			place[term.Var] = len(terms)
			terms = append(terms, term)
		}
	}
	if magnitude > maxMagnitude {
		panic("model: a Linear could overflow; state it as digits and carries")
	}
	c.Terms = slices.DeleteFunc(terms, func(term Term) bool { return term.Coefficient == 0 })
	return c
}

func (c Relation) normal(m *Model) Constraint {
	m.mustHave(c.A, c.B)
	if c.A == c.B {
		return In{c.A, m.domains[c.A].Filter(func(value int) bool { return c.Allows(value, value) })}
	}
	return c
}

func (c Table) normal(m *Model) Constraint {
	m.mustHave(c.Vars...)
	for _, row := range c.Rows {
		if len(row) != len(c.Vars) {
			panic(fmt.Sprintf("model: a Table of %d variables has a row of %d values", len(c.Vars), len(row)))
		}
	}
	return Table{slices.Clone(c.Vars), c.Rows}
}

func (c Automaton) normal(m *Model) Constraint {
	m.mustHave(c.Vars...)
	c.Vars = slices.Clone(c.Vars)
	return c
}
