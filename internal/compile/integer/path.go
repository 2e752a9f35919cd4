package integer

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/lists"
)

// RequirePath says that the values of the integers spell a path through the diagram. Each
// node and edge has a variable "the path goes through here", and unit propagation removes
// every value that is on no path (Quimper and Walsh, 2007). The meaning of a node is asked
// for with the values on one way to it.
func (vs *Views) RequirePath(d *diagram.Diagram, xs []*Integer, meaning func(start []int) string) {
	w := vs.w
	if d.Empty() {
		w.Clause()
		return
	}
	before, starts := []cnf.Lit{emit.True}, [][]int{nil}
	for i, x := range xs {
		after := []cnf.Lit{emit.True}
		if w.Describe {
			starts = extend(starts, d.Layers[i], d.Widths[i+1])
		}
		if width := d.Widths[i+1]; width > 1 {
			after = make([]cnf.Lit, width)
			for _, edge := range d.Layers[i] {
				switch {
				case len(before) == 1 && len(d.Layers[i]) == width: // the value alone names the node
					after[edge.To] = x.Equals(edge.Value)
				case after[edge.To] == 0:
					after[edge.To] = w.NewLit(func() string { return meaning(starts[edge.To]) })
				}
			}
		}
		x.tieLayer(d.Layers[i], before, after)
		before = after
	}
}

// extend takes a way to each node before a layer, and returns one to each node after it.
func extend(starts [][]int, layer []diagram.Edge, width int) [][]int {
	longer := make([][]int, width)
	for _, edge := range layer {
		if longer[edge.To] == nil {
			longer[edge.To] = append(slices.Clip(starts[edge.From]), edge.Value)
		}
	}
	return longer
}

// tieLayer ties x to the nodes before and after it.
func (x *Integer) tieLayer(edges []diagram.Edge, before, after []cnf.Lit) {
	w := x.views.w
	leaving, entering := make([][]cnf.Lit, len(before)), make([][]cnf.Lit, len(after))
	carrying := make([][]cnf.Lit, x.Values.Len())
	for _, bundle := range bundles(edges, x.views.OnDemand && len(before) > 1) {
		edge, values := bundle[0], lists.Map(bundle, func(e diagram.Edge) cnf.Lit { return x.Equals(e.Value) })
		taken := values[0] // with one node to leave, the value alone names the edge
		if len(before) > 1 {
			taken = w.NewLit(func() string { return w.List([]cnf.Lit{before[edge.From], values[0]}, " and ") })
			w.Clause(-taken, before[edge.From])
			w.Implies(taken, values...)
		}
		if taken != after[edge.To] {
			w.Clause(-taken, after[edge.To])
		}
		leaving[edge.From] = append(leaving[edge.From], taken)
		entering[edge.To] = append(entering[edge.To], taken)
		for _, e := range bundle {
			index := x.Values.Index(e.Value)
			carrying[index] = append(carrying[index], taken)
		}
	}
	for node, lit := range before {
		w.Implies(lit, leaving[node]...)
	}
	for node, lit := range after {
		if entering[node][0] != lit {
			w.Implies(lit, entering[node]...)
		}
	}
	for value := range x.Values.Values() {
		if edges := carrying[x.Values.Index(value)]; len(before) > 1 || len(edges) == 0 {
			w.Implies(x.Equals(value), edges...)
		}
	}
}

// bundles returns the edges one by one. With merge set, those between the same two nodes
// come together. They can share a variable, which says that x has one of their values.
func bundles(edges []diagram.Edge, merge bool) (all [][]diagram.Edge) {
	if merge {
		edges = slices.SortedStableFunc(slices.Values(edges), func(a, b diagram.Edge) int { return int(cmp.Or(a.From-b.From, a.To-b.To)) })
	}
	for len(edges) > 0 {
		n := 1
		for merge && n < len(edges) && edges[n].From == edges[0].From && edges[n].To == edges[0].To {
			n++
		}
		all, edges = append(all, edges[:n]), edges[n:]
	}
	return all
}
