package model

import (
	"fmt"
	"iter"
	"slices"
)

// Clauses is a whole formula as one constraint, for clauses that come by the million: an Or
// for each would take many times the memory. It lists them end to end, as DIMACS does. The
// literal v+1 says that the variable v is not 0, its negation that it is, and a 0 ends each
// clause. Require does not copy the list, so it must not be changed.
type Clauses []int32

// All yields each clause, without its 0.
func (c Clauses) All() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for rest := c; len(rest) > 0; {
			end := slices.Index(rest, 0)
			if end < 0 {
				panic("model: the last of the Clauses does not end in 0")
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end+1:]
		}
	}
}

// Unpack returns the same with an Or for each clause.
func (c Clauses) Unpack() (all And) {
	for clause := range c.All() {
		some := make(Or, len(clause))
		for i, lit := range clause {
			if some[i] = varOf(lit); lit < 0 {
				some[i] = Not{Of: varOf(lit)}
			}
		}
		all = append(all, some)
	}
	return all
}

func varOf(lit int32) Var { return Var(max(lit, -lit) - 1) }

// Holds implements Constraint.
func (c Clauses) Holds(values Assignment) bool {
	for clause := range c.All() {
		if !slices.ContainsFunc(clause, func(lit int32) bool { return varOf(lit).Holds(values) == (lit > 0) }) {
			return false
		}
	}
	return true
}

// Scope implements Constraint. It has each variable once.
func (c Clauses) Scope() (vars []Var) {
	if len(c) == 0 {
		return nil
	}
	seen := make([]bool, max(slices.Max(c), -slices.Min(c)))
	for _, lit := range c {
		if v := varOf(lit); lit != 0 && !seen[v] {
			seen[v], vars = true, append(vars, v)
		}
	}
	return vars
}

func (c Clauses) normal(m *Model) Constraint {
	for clause := range c.All() {
		for _, lit := range clause {
			m.mustHave(varOf(lit))
		}
	}
	return c
}

func (c Clauses) describe(*Model) string {
	count := 0
	for range c.All() {
		count++
	}
	return fmt.Sprintf("%d clauses", count)
}
