package propagate

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/model"
)

// paths filters a table or an automaton. It keeps the values that lie on a path
// through the rule's diagram.
type paths struct {
	vars    []model.Var
	success outcome
	// Nodes are numbered through the whole diagram, from the start to the end. The
	// arcs that leave a node begin at firstArc[node].
	firstArc []int32
	arcs     []arc
}

// An arc stands for all the edges between two nodes.
type arc struct {
	from, to int32
	values   uint64
}

func (n *network) newPaths(d *diagram.Diagram, err error) (filter, error) {
	if err != nil {
		return nil, err
	}
	if d.Empty() {
		return anyOf{}, nil
	}
	f := &paths{vars: d.Vars, success: afterOnePass(d.Vars)}
	next := int32(0) // the first node after the layer
	for i, edges := range d.Layers {
		next += int32(d.Widths[i])
		for j, e := range edges {
			if j == 0 || e.From != edges[j-1].From {
				f.firstArc = append(f.firstArc, int32(len(f.arcs)))
			}
			f.addEdge(next+e.To, 1<<(e.Value-n.origins[d.Vars[i]]))
		}
	}
	f.firstArc = append(f.firstArc, int32(len(f.arcs)))
	return f, nil
}

// addEdge adds an edge that leaves the latest node.
func (f *paths) addEdge(to int32, value uint64) {
	from := int32(len(f.firstArc) - 1)
	arcs := f.arcs[f.firstArc[from]:]
	if i := slices.IndexFunc(arcs, func(a arc) bool { return a.to == to }); i >= 0 {
		arcs[i].values |= value
	} else {
		f.arcs = append(f.arcs, arc{from, to, value})
	}
}

func (*paths) stages() uint                         { return 1 << Rules }
func (f *paths) run(p *Propagator, _ Stage) outcome { return f.success.provided(f.revise(p)) }

// A walk is the working memory of one revision.
type walk struct {
	// taken lists the arcs that can be reached from the start, with only the values
	// that are left. Those of variable i begin at layers[i].
	taken  []arc
	layers []int
	nodes  []int32
	marks  []uint8 // by node
}

// The marks of a node.
const (
	reached = 1 << iota
	leadsToEnd
)

// revise walks forward along the arcs that the domains allow, and then back along
// those of them from which the end was reached.
func (f *paths) revise(p *Propagator) bool {
	w := &p.scratch.walk
	f.forward(w, p.sets)
	w.marks[len(w.marks)-1] |= leadsToEnd
	for i, v := range slices.Backward(f.vars) {
		var used uint64
		for _, a := range w.taken[w.layers[i]:w.layers[i+1]] {
			onward := w.marks[a.to] & leadsToEnd
			w.marks[a.from] |= onward
			used |= a.values & bitset.AllIfAny(uint64(onward))
		}
		if !p.Keep(v, used) {
			return false
		}
	}
	return true
}

// forward fills in the walk. Like remove, it writes every entry and keeps some.
func (f *paths) forward(w *walk, sets []uint64) {
	w.taken = slices.Grow(w.taken[:0], len(f.arcs))[:len(f.arcs)]
	w.nodes = slices.Grow(w.nodes[:0], len(f.firstArc))[:len(f.firstArc)]
	w.marks, w.layers = resized(w.marks, len(f.firstArc)), append(w.layers[:0], 0)
	taken, nodes, marks := w.taken, w.nodes, w.marks
	n, width := 0, 1
	nodes[0] = 0
	for _, v := range f.vars {
		first, set := n, sets[v]
		for _, node := range nodes[:width] {
			for _, a := range f.arcs[f.firstArc[node]:f.firstArc[node+1]] {
				taken[n] = arc{a.from, a.to, a.values & set}
				n -= int(bitset.AllIfAny(a.values & set))
			}
		}
		width = 0
		for _, a := range taken[first:n] {
			nodes[width] = a.to
			width += int(reached - marks[a.to])
			marks[a.to] = reached
		}
		w.layers = append(w.layers, n)
	}
}
