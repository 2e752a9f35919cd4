package presolve

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/diagram"
	"github.com/clausal-sat/clausal/model"
)

// paths filters a table or an automaton. It keeps the values that lie on a path
// through the rule's diagram.
type paths struct {
	vars    []model.Var
	success outcome
	// Nodes are numbered through the whole diagram. Those before variable i start
	// at levels[i], and the arcs that leave a node at firstArc[node].
	levels   []int32
	firstArc []int32
	arcs     []arc
}

// An arc stands for all the edges between two nodes.
type arc struct {
	to     int32
	values uint64
}

func (n *network) newPaths(d *diagram.Diagram, err error) (filter, error) {
	if err != nil {
		return nil, err
	}
	if d.Empty() {
		return anyOf{}, nil
	}
	f := &paths{vars: d.Vars, success: afterOnePass(d.Vars), levels: []int32{0}}
	for i, edges := range d.Layers {
		next := f.levels[i] + int32(d.Widths[i])
		f.levels = append(f.levels, next)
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
	arcs := f.arcs[f.firstArc[len(f.firstArc)-1]:]
	if i := slices.IndexFunc(arcs, func(a arc) bool { return a.to == to }); i >= 0 {
		arcs[i].values |= value
	} else {
		f.arcs = append(f.arcs, arc{to, value})
	}
}

func (*paths) stages() uint                         { return 1 << Rules }
func (f *paths) run(p *Propagator, _ Stage) outcome { return f.success.provided(f.revise(p)) }

func (f *paths) leaving(node int32) []arc { return f.arcs[f.firstArc[node]:f.firstArc[node+1]] }

// revise marks the nodes that can be reached from the start. Going back, it
// unmarks those from which the end cannot be reached.
func (f *paths) revise(p *Propagator) bool {
	live := resized(p.scratch.reached, len(f.firstArc))
	p.scratch.reached, live[0] = live, true
	for i, v := range f.vars {
		for node := f.levels[i]; node < f.levels[i+1]; node++ {
			if !live[node] {
				continue
			}
			for _, a := range f.leaving(node) {
				if a.values&p.sets[v] != 0 {
					live[a.to] = true
				}
			}
		}
	}
	for i, v := range slices.Backward(f.vars) {
		var used uint64
		for node := f.levels[i]; node < f.levels[i+1]; node++ {
			if !live[node] {
				continue
			}
			var onward uint64
			for _, a := range f.leaving(node) {
				if live[a.to] {
					onward |= a.values
				}
			}
			live[node] = onward&p.sets[v] != 0
			used |= onward
		}
		if !p.Keep(v, used) {
			return false
		}
	}
	return true
}
