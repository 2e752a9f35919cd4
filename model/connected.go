package model

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
)

// Connected holds when any two chosen vertices of a graph are joined by a path of
// chosen vertices. It holds when none is chosen.
type Connected struct {
	// Chosen says of each vertex whether it is chosen.
	Chosen []Constraint
	// Edges have no direction. Their ends are indices of Chosen.
	Edges [][2]int
}

// Scope implements Constraint.
func (c Connected) Scope() []Var { return scopeOf(c.Chosen...) }

// Holds implements Constraint.
func (c Connected) Holds(values Assignment) bool {
	unreached := lists.Map(c.Chosen, func(chosen Constraint) bool { return chosen.Holds(values) })
	first := slices.Index(unreached, true)
	if first < 0 {
		return true
	}
	neighbours := make([][]int, len(c.Chosen))
	for _, e := range c.Edges {
		neighbours[e[0]], neighbours[e[1]] = append(neighbours[e[0]], e[1]), append(neighbours[e[1]], e[0])
	}
	for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
		if v := queue[0]; unreached[v] {
			unreached[v], queue = false, append(queue, neighbours[v]...)
		}
	}
	return !slices.Contains(unreached, true)
}

func (c Connected) normal(m *Model) Constraint {
	for _, e := range c.Edges {
		if min(e[0], e[1]) < 0 || max(e[0], e[1]) >= len(c.Chosen) {
			panic(fmt.Sprintf("model: the edge %v leaves a graph of %d vertices", e, len(c.Chosen)))
		}
	}
	return Connected{m.normalAll(c.Chosen), slices.Clone(c.Edges)}
}

func (c Connected) describe(m *Model) string {
	return "connected(" + joined(m, c.Chosen, ", ", "") + ")"
}
