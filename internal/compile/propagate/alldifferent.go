package propagate

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// A group is a set of variables that must differ and share an origin, such as
// a row. Naked singles are not found here, but through the peers.
type group struct {
	vars   []model.Var
	layers []layer
	// summed marks the group of a distinct sum, which has common peers, not layers.
	summed bool
}

// addGroups makes a group of each new all-different rule and distinct sum, and
// leaves it in n.filters.
func (n *network) addGroups(ctx context.Context, base *network, rules []model.Rule) error {
	n.groups, n.groupVars = slices.Clip(base.groups), slices.Clip(base.groupVars)
	for v, groups := range base.groupsOf {
		n.groupsOf[v] = slices.Clip(groups)
	}
	for i := len(base.filters); i < len(rules); i++ {
		switch c := rules[i].Constraint.(type) {
		case model.AllDifferent, model.DistinctSum:
			if vars := c.Scope(); n.aligned(vars) {
				_, summed := c.(model.DistinctSum)
				g := &group{vars: vars, summed: summed}
				n.filters[i] = g
				for _, v := range vars {
					n.groupsOf[v] = append(n.groupsOf[v], int32(len(n.groups)))
				}
				n.groups, n.groupVars = append(n.groups, g), append(n.groupVars, vars)
			}
		}
	}
	if len(n.groups) == len(base.groups) {
		return nil
	}
	if err := n.addPeers(ctx, len(base.groups)); err != nil {
		return err
	}
	return n.addOverlaps(ctx, len(base.groups))
}

// aligned reports whether vars can be a group.
func (n *network) aligned(vars []model.Var) bool {
	return len(vars) > 0 && len(vars) <= model.MaxSpan &&
		!slices.ContainsFunc(vars, func(v model.Var) bool { return n.origins[v] != n.origins[vars[0]] })
}

// addPeers adds the peers that the groups from first on bring.
func (n *network) addPeers(ctx context.Context, first int) error {
	listedFor := make([]int, len(n.peers)) // v+1 for those who are peers of v
	var added []model.Var
	for v, groups := range n.groupsOf {
		if len(groups) == 0 || int(groups[len(groups)-1]) < first {
			continue
		}
		listedFor[v], added = v+1, added[:0]
		for _, peer := range n.peers[v] {
			listedFor[peer] = v + 1
		}
		for _, g := range groups {
			for _, peer := range n.groups[g].vars {
				if listedFor[peer] != v+1 {
					listedFor[peer], added = v+1, append(added, peer)
				}
			}
		}
		n.peers[v] = append(slices.Clip(n.peers[v]), added...)
		if err := limit.Step(ctx, v); err != nil {
			return err
		}
	}
	return nil
}

func (g *group) stages() uint {
	switch {
	case len(g.vars) <= 2:
		return 0 // the peers say it all
	case len(g.layers) == 0:
		return 1<<singles | 1<<Subsets
	}
	return 1<<singles | 1<<Intersections | 1<<Subsets
}

func (g *group) run(p *Propagator, stage Stage) outcome {
	switch stage {
	case singles:
		return unsure.provided(g.hiddenSingles(p))
	case Intersections:
		g.lockCandidates(p)
		return unsure
	default:
		return unsure.provided(p.subsets(g.vars))
	}
}

func (g *group) revise(p *Propagator) bool {
	return scattered(g.vars).revise(p) && p.subsets(g.vars)
}

// hiddenSingles applies when the group has only as many values as variables.
// Then each value must be used, and one with a single place goes there.
func (g *group) hiddenSingles(p *Propagator) bool {
	var once, twice, fixed uint64
	sets := p.sets
	for _, v := range g.vars {
		set := sets[v]
		twice |= once & set
		once |= set
		fixed |= bitset.IfSingle(set)
	}
	if values := bitset.Size(once); values != len(g.vars) {
		return values > len(g.vars)
	}
	hidden := once &^ twice &^ fixed
	return hidden == 0 || p.place(g.vars, hidden)
}

// place gives each of the values to the one variable that can take it.
func (p *Propagator) place(vars []model.Var, values uint64) bool {
	for _, v := range vars {
		if own := p.sets[v] & values; own != 0 {
			if bitset.Several(own) {
				return false
			}
			p.Keep(v, own)
		}
	}
	return true
}

// scattered is an all-different rule that cannot be a group, because its values
// do not fit one word. It finds naked singles only.
type scattered []model.Var

func (scattered) stages() uint                         { return 1 << Rules }
func (s scattered) run(p *Propagator, _ Stage) outcome { return unsure.provided(s.revise(p)) }

func (s scattered) revise(p *Propagator) bool {
	for _, v := range s {
		if bitset.Several(p.sets[v]) {
			continue
		}
		value := p.Domain(v)
		for _, other := range s {
			if other != v && !p.Keep(other, ^value.Bits(p.origins[other])) {
				return false
			}
		}
	}
	return true
}

// Groups returns the sets of variables that must differ and have one Origin.
// They must not be changed.
func (p *Propagator) Groups() [][]model.Var { return p.groupVars }
