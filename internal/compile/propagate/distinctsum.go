package propagate

import (
	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/combination"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// maxCombinations bounds the time of one run. A cage of 1 to 9 has at most 12,
// and one of 1 to 16 at most 526.
const maxCombinations = 600

// A cage is a distinct sum with its combinations: the sets of values that have
// the right size and total.
type cage struct {
	*group
	combinations []uint64
	peerSets     []commonPeers
}

func (n *network) newDistinctSum(c model.DistinctSum, g *group, domains []model.Domain) filter {
	var different filter = scattered(c.Vars)
	if g != nil {
		origin := n.origins[c.Vars[0]]
		var values uint64
		for _, v := range c.Vars {
			values |= domains[v].Bits(origin)
		}
		if found, ok := combination.Find(values, len(c.Vars), c.Total-origin*len(c.Vars), maxCombinations); ok {
			return &cage{g, found, n.commonPeersOf(c.Vars)}
		}
		different = g
	}
	sum := model.Linear{Terms: lists.Map(c.Vars, func(v model.Var) model.Term { return v.Times(1) }), Total: c.Total}
	return both{different, n.newLinear(sum)}
}

func (*cage) stages() uint { return 1 << Rules }

func (c *cage) run(p *Propagator, _ Stage) outcome {
	needed, ok := c.filter(p)
	if ok && needed != 0 {
		p.removeFromCommonPeers(c.peerSets, c.vars, needed)
	}
	return settled.provided(ok)
}

func (c *cage) revise(p *Propagator) bool {
	if !scattered(c.vars).revise(p) {
		return false
	}
	_, ok := c.filter(p)
	return ok
}

// filter keeps the values that fit some combination. It returns those that are
// in every combination that fits, and not yet placed.
func (c *cage) filter(p *Propagator) (needed uint64, ok bool) {
	var fixed, all uint64
	open := p.scratch.open[:0]
	for _, v := range c.vars {
		set := p.sets[v]
		if all |= set; bitset.Several(set) {
			open = append(open, openCell{v: v, set: set})
		} else {
			fixed |= set
		}
	}
	p.scratch.open = open
	needed = ^fixed
	for _, values := range c.combinations {
		if values&^all == 0 && fixed&^values == 0 && fit(open, values&^fixed) {
			needed, ok = needed&values, true
		}
	}
	for _, cell := range open {
		p.Keep(cell.v, cell.supported)
	}
	return needed, ok
}

// An openCell is a variable of a cage that is not fixed.
type openCell struct {
	v              model.Var
	set, supported uint64
	trial          uint64
}

// fit hands out the values, one to a cell, as far as singles go. Unless that
// fails, it adds what each cell may get to its supported values.
func fit(cells []openCell, values uint64) bool {
	for i := range cells {
		cells[i].trial = cells[i].set & values
	}
	for placed := uint64(0); ; {
		var once, twice, fixed uint64
		for i := range cells {
			set := cells[i].trial
			single := bitset.IfSingle(set)
			if set == 0 || fixed&single != 0 {
				return false
			}
			twice |= once & set
			once |= set
			fixed |= single
		}
		if once != values {
			return false
		}
		hidden := once &^ twice &^ fixed
		if hidden == 0 && (fixed&twice == 0 || fixed == placed) {
			break
		}
		placed = fixed
		for i := range cells {
			if cell := &cells[i]; cell.trial&hidden != 0 {
				cell.trial = bitset.IfSingle(cell.trial & hidden)
			} else if bitset.Several(cell.trial) {
				cell.trial &^= fixed
			}
		}
	}
	for i := range cells {
		cells[i].supported |= cells[i].trial
	}
	return true
}

// both is a rule that takes two filters.
type both [2]filter

func (b both) stages() uint              { return b[0].stages() | b[1].stages() }
func (b both) revise(p *Propagator) bool { return b[0].revise(p) && b[1].revise(p) }

func (b both) run(p *Propagator, stage Stage) outcome {
	for _, f := range b {
		if f.stages()>>stage&1 != 0 && (f.run(p, stage) == failed || !p.followUp()) {
			return failed
		}
	}
	return unsure
}
