package propagate

import (
	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// A clique is a group with a relation between each two of its variables, such as
// a renban line. Few sets of values get past them all, so it filters like a cage.
type clique struct{ *cage }

func (c clique) revise(p *Propagator) bool { return c.group.revise(p) }

// findCliques upgrades the groups from filter first on that are cliques.
func (n *network) findCliques(first int) {
	between := map[[2]model.Var]*relation{}
	for _, f := range n.filters[first:] {
		if r, ok := f.(*relation); ok {
			between[[2]model.Var{r.a, r.b}], between[[2]model.Var{r.b, r.a}] = r, r
		}
	}
	for i := first; i < len(n.filters) && len(between) > 0; i++ {
		g, ok := n.filters[i].(*group)
		if !ok || len(g.vars) < 2 {
			continue
		}
		if compatible, ok := compatibleValues(g.vars, between); ok {
			search := cliqueSearch{compatible: compatible}
			if search.extend(0, ^uint64(0), len(g.vars)) {
				n.filters[i] = clique{&cage{g, search.found, n.commonPeersOf(g.vars)}}
			}
		}
	}
}

// compatibleValues returns, for each value, those that some two variables may have with
// it. It fails unless each two variables have a relation.
func compatibleValues(vars []model.Var, between map[[2]model.Var]*relation) (*[model.MaxSpan]uint64, bool) {
	compatible := new([model.MaxSpan]uint64)
	for i, a := range vars {
		for _, b := range vars[:i] {
			r := between[[2]model.Var{a, b}]
			if r == nil {
				return nil, false
			}
			for value, partners := range r.partners {
				compatible[value] |= partners
				for ; partners != 0; partners &= partners - 1 {
					compatible[bitset.Lowest(partners)] |= 1 << value
				}
			}
		}
	}
	return compatible, true
}

// A cliqueSearch lists the sets of values that are all compatible with each other.
type cliqueSearch struct {
	compatible *[model.MaxSpan]uint64
	found      []uint64
	steps      int
}

// extend adds count of the candidates to those chosen. It fails if the list, or
// the search for it, grows too long to be worth having.
func (s *cliqueSearch) extend(chosen, candidates uint64, count int) bool {
	if count == 0 {
		s.found = append(s.found, chosen)
		return len(s.found) <= model.MaxSpan
	}
	for ; bitset.Size(candidates) >= count; candidates &= candidates - 1 {
		value := candidates & -candidates
		if s.steps++; s.steps > 10_000 || !s.extend(chosen|value, candidates&^value&s.compatible[bitset.Lowest(value)], count-1) {
			return false
		}
	}
	return true
}
