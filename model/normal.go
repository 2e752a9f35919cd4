package model

import (
	"fmt"
	"slices"
)

// Rules are stored in a normal form, so that later stages need no special
// cases: no variable occurs twice in an AllDifferent, DistinctSum, Linear or
// Relation, no coefficient is 0, the Op of a Linear is Equal or AtMost, and no sum
// can overflow.

func (m *Model) normal(c Constraint) Constraint {
	switch leaf := c.(type) {
	case nil:
		panic("model: a constraint is nil")
	case Var:
		m.mustHave(leaf)
		return c
	case In:
		if !leaf.Values.IsWide() { // as with the clauses below
			m.mustHave(leaf.Var)
			return c
		}
	case Not:
		if v, ok := leaf.Of.(Var); ok { // clauses come by the million, so spare them the copy
			m.mustHave(v)
			return c
		}
	}
	return c.normal(m)
}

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
	if c.Values.IsWide() {
		m.sizeOfVar(c.Var) // AtLeast and AtMost stop at MaxValue
	}
	return c
}

func (c AnyOf) normal(m *Model) Constraint {
	for _, option := range c.Options {
		m.mustHave(option.Var)
	}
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
	c.Op.mustExist()
	size := sizeOf(c.Total)
	for _, term := range c.Terms {
		_, own := term.sized(m)
		size = sizeOf(size + own)
	}
	c.Terms = merged(c.Terms)
	if c.Op == AtLeast || c.Op == Greater {
		for i := range c.Terms {
			c.Terms[i].Coefficient *= -1
		}
		c.Total *= -1
	}
	switch c.Op {
	case NotEqual:
		return Not{Linear{c.Terms, Equal, c.Total}}
	case AtLeast:
		c.Op = AtMost
	case Less, Greater:
		c.Op, c.Total = AtMost, c.Total-1
	}
	return c
}

// merged returns a copy of the terms with one for each variable that counts.
func merged(terms []Term) []Term {
	const few = 16 // up to here a search is faster than a map
	var place map[Var]int
	if len(terms) > few {
		place = make(map[Var]int, len(terms))
	}
	sums := make([]Term, 0, len(terms))
	for _, term := range terms {
		i, seen := place[term.Var]
		if place == nil {
			i = slices.IndexFunc(sums, func(sum Term) bool { return sum.Var == term.Var })
			seen = i >= 0
		} else if !seen {
			place[term.Var] = len(sums)
		}
		if seen {
			sums[i].Coefficient += term.Coefficient
		} else {
			sums = append(sums, term)
		}
	}
	return slices.DeleteFunc(sums, func(term Term) bool { return term.Coefficient == 0 })
}

func (c Relation) normal(m *Model) Constraint {
	m.mustHave(c.A, c.B)
	if c.Allows == nil {
		panic("model: a Relation has no Allows")
	}
	if c.A == c.B && !m.domains[c.A].IsWide() {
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
	if c.Step == nil || c.Accepts == nil {
		panic("model: an Automaton needs both a Step and an Accepts")
	}
	m.mustHave(c.Vars...)
	c.Vars = slices.Clone(c.Vars)
	return c
}
