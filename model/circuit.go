package model

import (
	"fmt"
	"slices"
)

// Circuit holds when following Next leads through every node and back to the start.
// The nodes are numbered from First, and Next names the successor of each.
type Circuit struct {
	Next  []Var
	First int
	// Partial lets any nodes stay out of the circuit, by being their own successors.
	Partial bool
}

// Holds implements Constraint.
func (c Circuit) Holds(values Assignment) bool {
	start, members := 0, 0
	for i, v := range c.Next {
		next := values[v] - c.First
		if next < 0 || next >= len(c.Next) {
			return false
		}
		if next != i || !c.Partial {
			start, members = i, members+1
		}
	}
	node := start
	for step := 1; step <= members; step++ {
		if node = values[c.Next[node]] - c.First; node == start {
			return step == members
		}
	}
	return members == 0
}

// Scope implements Constraint.
func (c Circuit) Scope() []Var { return c.Next }

func (c Circuit) normal(m *Model) Constraint {
	m.mustHave(c.Next...)
	sizeOf(sizeOf(c.First) + len(c.Next))
	if repeats(c.Next) { // two nodes have one successor
		return AnyOf{}
	}
	c.Next = slices.Clone(c.Next)
	return c
}

func (c Circuit) describe(m *Model) string {
	what := "a circuit"
	if c.Partial {
		what = "a partial circuit"
	}
	return fmt.Sprintf("%s are %s of the nodes from %d", m.names(c.Next), what, c.First)
}
