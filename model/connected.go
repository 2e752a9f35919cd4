package model

import (
	"fmt"
	"slices"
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

func (c Connected) neighbours() [][]int {
	neighbours := make([][]int, len(c.Chosen))
	for _, e := range c.Edges {
		neighbours[e[0]], neighbours[e[1]] = append(neighbours[e[0]], e[1]), append(neighbours[e[1]], e[0])
	}
	return neighbours
}

// Holds implements Constraint.
func (c Connected) Holds(values Assignment) bool {
	unreached := make([]bool, len(c.Chosen))
	for v, chosen := range c.Chosen {
		unreached[v] = chosen.Holds(values)
	}
	first := slices.Index(unreached, true)
	if first < 0 {
		return true
	}
	neighbours := c.neighbours()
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

// lower grows a tree from the first chosen vertex: every later one needs a chosen
// neighbour of a smaller depth. Following those must end, and only the root ends it.
func (c Connected) lower(l *lowering) {
	depths := make([]Var, len(c.Chosen))
	for v := range depths {
		depths[v] = l.newInt(Between(0, len(depths)-1))
	}
	var earlier Constraint = Or{} // some vertex before v is chosen
	for v, neighbours := range c.neighbours() {
		parents := Or{}
		for _, w := range neighbours {
			parents = append(parents, And{c.Chosen[w], Lt(depths[w], depths[v])})
		}
		l.require(If{And{c.Chosen[v], earlier}, parents})
		soFar := l.newBool()
		l.require(If{Or{earlier, c.Chosen[v]}, soFar})
		earlier = soFar
	}
}

// lowerNot asks for a cut: two sides, each with a chosen vertex, and no edge between
// chosen vertices of different sides.
func (c Connected) lowerNot(l *lowering) {
	sides := make([]Var, len(c.Chosen))
	var left, right Or
	for v, chosen := range c.Chosen {
		sides[v] = l.newBool()
		left, right = append(left, And{chosen, sides[v]}), append(right, And{chosen, Not{sides[v]}})
	}
	l.require(And{left, right})
	for _, e := range c.Edges {
		l.require(If{And{c.Chosen[e[0]], c.Chosen[e[1]]}, Iff{sides[e[0]], sides[e[1]]}})
	}
}
