package lower

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// This file forbids cycles among optional arcs, by vertex elimination (Rankooh and
// Rintanen, 2022). A node is taken out of the graph, and every path through it becomes
// an arc that bypasses it. So any cycle shrinks to two opposite arcs, which one clause
// forbids, and unit propagation sees a cycle as soon as it closes. The cost is small on
// a sparse graph, and cubic on a dense one. What is left when the budget is spent
// gets ranks instead, which every arc must increase.

// mostBypasses is the budget. It covers a complete graph of about a hundred nodes.
// Only a test changes it.
var mostBypasses = 400_000

// A graph has a Boolean for each of its arcs, which is true if the arc is there.
type graph struct {
	out []map[int]model.Var
	in  []map[int]bool
	// names has the name of each node.
	names []string
}

func newGraph(names []string) *graph {
	g := &graph{make([]map[int]model.Var, len(names)), make([]map[int]bool, len(names)), names}
	for node := range names {
		g.out[node], g.in[node] = map[int]model.Var{}, map[int]bool{}
	}
	return g
}

// add says that the arc is there when both conditions hold.
func (g *graph) add(l *lowering, from, to int, a, b model.Constraint) {
	arc, known := g.out[from][to]
	if !known {
		arc = l.newBool("the circuit leads from %s to %s without passing its start", g.names[from], g.names[to])
		g.out[from][to], g.in[to][from] = arc, true
	}
	l.require(model.Or{model.Not{Of: a}, model.Not{Of: b}, arc})
}

func (g *graph) forbidCycles(l *lowering) {
	left := make([]int, len(g.out))
	for node := range left {
		left[node] = node
	}
	cost := func(node int) int { return len(g.in[node]) * len(g.out[node]) }
	for budget := mostBypasses; len(left) > 0; {
		node := slices.MinFunc(left, func(a, b int) int { return cost(a) - cost(b) })
		if budget -= cost(node); budget < 0 {
			g.rank(l, left)
			return
		}
		g.eliminate(l, node)
		left = slices.DeleteFunc(left, func(other int) bool { return other == node })
	}
}

func (g *graph) eliminate(l *lowering, node int) {
	targets := slices.Sorted(maps.Keys(g.out[node]))
	for _, from := range slices.Sorted(maps.Keys(g.in[node])) {
		for _, to := range targets {
			if entry, exit := g.out[from][node], g.out[node][to]; from == to {
				l.require(model.Or{model.Not{Of: entry}, model.Not{Of: exit}})
			} else {
				g.add(l, from, to, entry, exit)
			}
		}
		delete(g.out[from], node)
	}
	for _, to := range targets {
		delete(g.in[to], node)
	}
}

func (g *graph) rank(l *lowering, nodes []int) {
	ranks := make([]model.Var, len(g.out))
	for _, node := range nodes {
		ranks[node] = l.newInt(model.Between(0, len(nodes)-1), "(the place of %s along the circuit)", g.names[node])
	}
	for _, from := range nodes {
		for _, to := range slices.Sorted(maps.Keys(g.out[from])) {
			l.require(model.If{When: g.out[from][to], Then: model.Lt(ranks[from], ranks[to])})
		}
	}
}
