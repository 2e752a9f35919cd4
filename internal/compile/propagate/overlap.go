package propagate

import (
	"context"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// An overlap is where a group meets another. A value that the group must use,
// and can only use here, is lost to the rest of the other (locked candidates).
type overlap struct {
	shared []model.Var
	beyond []model.Var // the other group's other variables
}

// A layer is a set of a group's overlaps that have no variable in common, such
// as the three rows of a box. One pass over the group serves a whole layer.
type layer struct {
	overlaps []overlap
	covered  uint64 // the positions in the group that the overlaps take
}

// addOverlaps finds the overlaps of the groups from first on. Older groups are
// shared with other networks, and stay as they are.
func (n *network) addOverlaps(ctx context.Context, first int) error {
	positions := make([]uint64, len(n.groups)) // of g, that each other group has
	inside := make([]bool, len(n.origins))
	overlaps := 0 // they can be as many as the pairs of groups
	for _, g := range n.groups[first:] {
		if g.summed {
			continue
		}
		var met []int32
		for i, v := range g.vars {
			inside[v] = true
			for _, other := range n.groupsOf[v] {
				if positions[other] != 0 && !bitset.Several(positions[other]) {
					met = append(met, other)
				}
				positions[other] |= 1 << i
			}
		}
		for _, other := range met {
			g.addOverlap(n.groups[other], positions[other], inside)
			if err := limit.Step(ctx, overlaps); err != nil {
				return err
			}
			overlaps++
		}
		for _, v := range g.vars {
			inside[v] = false
			for _, other := range n.groupsOf[v] {
				positions[other] = 0
			}
		}
	}
	return nil
}

func (g *group) addOverlap(other *group, positions uint64, inside []bool) {
	count := bitset.Size(positions)
	if count == len(other.vars) {
		return
	}
	vars := make([]model.Var, len(other.vars))
	o := overlap{shared: vars[:0:count], beyond: vars[count:count]}
	for _, v := range other.vars {
		if inside[v] {
			o.shared = append(o.shared, v)
		} else {
			o.beyond = append(o.beyond, v)
		}
	}
	for i := range g.layers {
		if l := &g.layers[i]; l.covered&positions == 0 {
			l.overlaps, l.covered = append(l.overlaps, o), l.covered|positions
			return
		}
	}
	g.layers = append(g.layers, layer{[]overlap{o}, positions})
}

func (g *group) lockCandidates(p *Propagator) {
	var all, fixed uint64
	for _, v := range g.vars {
		all |= p.sets[v]
		fixed |= bitset.IfSingle(p.sets[v])
	}
	if all != fixed && bitset.Size(all) == len(g.vars) {
		g.point(p, all&^fixed)
	}
}

// point looks for locked candidates among values that the group must use.
func (g *group) point(p *Propagator, needed uint64) {
	unions := &p.scratch.sets
	for _, l := range g.layers {
		var once, twice uint64
		for rest := bitset.UpTo(len(g.vars)-1) &^ l.covered; rest != 0; rest &= rest - 1 {
			twice |= p.sets[g.vars[bitset.Lowest(rest)]]
		}
		for i := range l.overlaps {
			union := p.union(l.overlaps[i].shared)
			unions[i] = union
			twice |= once & union
			once |= union
		}
		if needed&^twice == 0 {
			continue
		}
		for i := range l.overlaps {
			beyond := l.overlaps[i].beyond
			if locked := unions[i] & needed &^ twice; locked != 0 && p.union(beyond)&locked != 0 {
				p.remove(beyond, locked)
			}
		}
	}
}

func (p *Propagator) union(vars []model.Var) (values uint64) {
	for _, v := range vars {
		values |= p.sets[v]
	}
	return values
}
