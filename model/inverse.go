package model

import (
	"fmt"
	"slices"
)

// Inverse holds when A and B undo each other: entry i of A is j exactly when entry j
// of B is i. The entries are numbered from FirstA and FirstB.
type Inverse struct {
	A, B           []Var
	FirstA, FirstB int
}

// Holds implements Constraint.
func (c Inverse) Holds(values Assignment) bool {
	for i, v := range c.A {
		j := values[v] - c.FirstB
		if j < 0 || j >= len(c.B) || values[c.B[j]] != c.FirstA+i {
			return false
		}
	}
	return len(c.A) == len(c.B)
}

// Scope implements Constraint.
func (c Inverse) Scope() []Var { return slices.Concat(c.A, c.B) }

func (c Inverse) normal(m *Model) Constraint {
	m.mustHave(c.Scope()...)
	sizeOf(sizeOf(c.FirstA) + len(c.A))
	sizeOf(sizeOf(c.FirstB) + len(c.B))
	return Inverse{slices.Clone(c.A), slices.Clone(c.B), c.FirstA, c.FirstB}
}

func (c Inverse) describe(m *Model) string {
	return fmt.Sprintf("%s from %d are the inverse of %s from %d", m.names(c.A), c.FirstA, m.names(c.B), c.FirstB)
}
