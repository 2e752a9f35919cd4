package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// This file has loop, path and tree. Each says that the chosen edges are one piece, and
// then counts. Edges have no direction, so (a, b) and (b, a) are two edges side by side.

// An edgeSet is the graph of a family of atoms whose index runs over pairs.
type edgeSet struct {
	// chosen has the atom of each edge, and ends the places of its two vertices.
	chosen   []value
	ends     [][2]int
	vertices []value
	// around has the atoms of the edges at each vertex. An edge from it to itself is there twice.
	around [][]value
}

func isEdgeFamily(v value) bool {
	p, ok := v.ref.(*subfamily)
	return ok && p.family.Atom && p.inner == nil && (p.axis.holdsTuples() || p.axis.length == 0)
}

func (g *grounder) edgeSet(n *node, family value) (s edgeSet) {
	if !isEdgeFamily(family) {
		g.fail(n, "expected a family of atoms over a list of pairs, such as on after: atom on(edges)")
	}
	const termsPerEdge = 12
	g.spend(n, budget{terms: termsPerEdge * family.length()})
	places := map[string]int{}
	for i, pair := range family.keys().items {
		if pair.length() != 2 {
			g.fail(n, "an edge is a pair of vertices, and %s is not; a vertex may be a tuple, as in ((0, 0), (0, 1))", g.spell(pair))
		}
		chosen, ends := g.item(family, i), [2]int{}
		for side := range ends {
			vertex := g.item(pair, side)
			if len(s.vertices) > 0 && !g.sameSort(vertex, s.vertices[0]) {
				g.fail(n, "the vertices must be of one sort, and %s is unlike %s", g.spell(vertex), g.spell(s.vertices[0]))
			}
			key, _ := appendKey(nil, vertex)
			place, known := places[string(key)]
			if !known {
				place, places[string(key)] = len(s.vertices), len(s.vertices)
				s.vertices, s.around = append(s.vertices, vertex), append(s.around, nil)
			}
			ends[side], s.around[place] = place, append(s.around[place], chosen)
		}
		s.chosen, s.ends = append(s.chosen, chosen), append(s.ends, ends)
	}
	return s
}

// sameSort keeps the first member of an enum and the number 0 from passing for one vertex.
func (g *grounder) sameSort(a, b value) bool {
	if !a.isSequence() || !b.isSequence() {
		return a.kind == b.kind && a.enum == b.enum
	}
	same := a.length() == b.length()
	for i := 0; same && i < a.length(); i++ {
		same = g.sameSort(g.item(a, i), g.item(b, i))
	}
	return same
}

func some(parts ...value) value {
	j := junction{isOr: true}
	for _, part := range parts {
		j.add(part)
	}
	return j.value()
}

func countOf(formulas []value) value { return integer(model.Sum(lists.Map(formulas, value.expr))) }

// touched says of each vertex whether a chosen edge ends there.
func (s edgeSet) touched() []value {
	return lists.Map(s.around, func(edges []value) value { return some(edges...) })
}

// onePiece puts a node in the middle of each edge, since model.Connected chooses only nodes.
func (s edgeSet) onePiece() value {
	c := model.Connected{Chosen: lists.Map(slices.Concat(s.touched(), s.chosen), value.constraint)}
	for i, ends := range s.ends {
		middle := len(s.vertices) + i
		c.Edges = append(c.Edges, [2]int{ends[0], middle}, [2]int{middle, ends[1]})
	}
	return formula(c)
}

// passesThrough says that two of the edges at a vertex are chosen, or none.
func passesThrough(edges []value) value {
	degree := countOf(edges).expr()
	return formula(model.And{model.Le(degree, model.Const(2)), model.Ne(degree, model.Const(1))})
}

func (g *grounder) isLoop(n *node) value {
	s := g.edgeSet(n.args[0], g.evaluate(n.args[0]))
	parts := []value{some(s.chosen...), s.onePiece()}
	for _, edges := range s.around {
		parts = append(parts, passesThrough(edges))
	}
	return all(parts...)
}

// isPath takes ends that may be variables. The path from a vertex to itself has no edge.
func (g *grounder) isPath(n *node) value {
	s, terms := g.edgeSet(n.args[0], g.evaluate(n.args[0])), g.used.terms
	from, to := g.vertex(n.args[1], s), g.vertex(n.args[2], s)
	g.spend(n, budget{terms: 3 * len(s.vertices) * (g.used.terms - terms)})
	staysPut := g.compare(n, "=", from, to)
	parts, starts := []value{implies(staysPut, not(some(s.chosen...))), s.onePiece()}, []value{staysPut}
	for v, edges := range s.around {
		isStart := g.compare(n, "=", from, s.vertices[v])
		isEnd := not(iff(isStart, g.compare(n, "=", to, s.vertices[v])))
		parts = append(parts, implies(isEnd, g.compare(n, "=", countOf(edges), number(1))), implies(not(isEnd), passesThrough(edges)))
		starts = append(starts, isStart)
	}
	return all(append(parts, some(starts...))...)
}

// vertex evaluates something of the sort that the vertices are. It need not be one of them.
func (g *grounder) vertex(n *node, s edgeSet) value {
	v := g.evaluate(n)
	if len(s.vertices) == 0 {
		return v
	}
	v = g.read(n, v, s.vertices[0])
	return g.expect(n, v, g.sameShape(n, v, s.vertices[0]), "a vertex such as "+g.spell(s.vertices[0]))
}

// isTree counts: one piece has no cycle just if it has one edge fewer than vertices.
func (g *grounder) isTree(n *node) value {
	s := g.edgeSet(n.args[0], g.evaluate(n.args[0]))
	return all(some(s.chosen...), s.onePiece(), g.compare(n, "=", countOf(append(s.chosen, number(1))), countOf(s.touched())))
}
