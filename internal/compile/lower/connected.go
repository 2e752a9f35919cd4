package lower

import "github.com/clausal-sat/clausal/model"

type connected model.Connected

// lower grows a tree from the first chosen vertex: every later one needs a chosen
// neighbour of a smaller depth. Following those must end, and only the root ends it.
func (c connected) lower(l *lowering) {
	depths, parents := make([]model.Var, len(c.Chosen)), make([]model.Or, len(c.Chosen))
	for v, chosen := range c.Chosen {
		depths[v] = l.newInt(model.Between(0, len(depths)-1), "(the steps to %s from the first chosen vertex)", l.m.Describe(chosen))
	}
	for _, e := range c.Edges {
		for _, ends := range [][2]int{e, {e[1], e[0]}} {
			v, w := ends[0], ends[1]
			parents[v] = append(parents[v], model.And{c.Chosen[w], model.Lt(depths[w], depths[v])})
		}
	}
	var earlier model.Constraint = model.Or{} // some vertex before v is chosen
	for v, chosen := range c.Chosen {
		l.require(model.If{When: model.And{chosen, earlier}, Then: parents[v]})
		soFar := l.newBool("%s or a vertex that is listed before it is chosen", l.m.Describe(chosen))
		l.require(model.If{When: model.Or{earlier, chosen}, Then: soFar})
		earlier = soFar
	}
}

// lowerNot asks for a cut: two sides, each with a chosen vertex, and no edge between
// chosen vertices of different sides.
func (c connected) lowerNot(l *lowering) {
	sides := make([]model.Var, len(c.Chosen))
	var left, right model.Or
	for v, chosen := range c.Chosen {
		sides[v] = l.newBool("%s is on the first side of a cut between chosen vertices", l.m.Describe(chosen))
		left, right = append(left, model.And{chosen, sides[v]}), append(right, model.And{chosen, model.Not{Of: sides[v]}})
	}
	l.require(model.And{left, right})
	for _, e := range c.Edges {
		l.require(model.If{When: model.And{c.Chosen[e[0]], c.Chosen[e[1]]}, Then: model.Iff{A: sides[e[0]], B: sides[e[1]]}})
	}
}
