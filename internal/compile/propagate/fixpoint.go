package propagate

import (
	"context"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// A Stage is a class of reasoning. Each runs only when those before it, which
// are cheaper, have nothing left to do.
type Stage int

// The stages. Rules is the least that judges every complete assignment rightly.
const (
	singles       Stage = iota // a value with one place; the cheapest of the other rules
	Rules                      // the rest of the rules
	Intersections              // locked candidates
	Subsets                    // naked and hidden subsets of any size
	numStages
)

// sweepsPerCheck is how many sweeps pass between two looks at the context.
const sweepsPerCheck = 32

// unstarted is the head of the trail before the first Propagate.
const unstarted = -1

// StopAfter makes Propagate leave out the later stages. That marks it as the inner
// loop of a search, where sums also take the short cuts that suit one.
func (p *Propagator) StopAfter(stage Stage) { p.depth = stage }

// Propagate narrows the domains until no rule is left awake.
func (p *Propagator) Propagate() bool { return p.PropagateWithin(context.Background()) }

// PropagateWithin is Propagate that gives up when the context ends, since the rules of a
// large model can wake each other for minutes. It then returns false, so the caller must
// look at the context before it takes that for a contradiction.
func (p *Propagator) PropagateWithin(ctx context.Context) bool {
	if p.head == unstarted && !p.start() || !p.followUp() {
		return p.abandon()
	}
	for stage, sweeps := singles, 1; stage <= p.depth; sweeps++ {
		mark := p.Mark()
		if !p.sweep(stage) || sweeps%sweepsPerCheck == 0 && ctx.Err() != nil {
			return p.abandon()
		}
		if stage++; p.Mark() != mark {
			stage = singles
		} else if stage > Rules && !slices.ContainsFunc(p.sets, bitset.Several) {
			break
		}
	}
	return true
}

// abandon drops the work that a contradiction has made pointless.
func (p *Propagator) abandon() bool {
	clear(p.touched)
	for _, pending := range p.pending {
		clear(pending)
	}
	return false
}

// start wakes every rule, and takes the fixed values from their peers. Doing
// that a group at a time is several times faster than a given at a time.
func (p *Propagator) start() bool {
	p.head, p.started, p.culprit = len(p.trail), p.Mark(), nil
	if slices.Contains(p.sets, 0) {
		return false
	}
	for i := range p.touched {
		p.touched[i] = ^uint64(0)
	}
	taken := resized(p.scratch.taken, len(p.sets))
	p.scratch.taken = taken
	for _, g := range p.groups {
		var fixed, clash uint64
		for _, v := range g.vars {
			single := bitset.IfSingle(p.sets[v])
			clash |= fixed & single
			fixed |= single
		}
		if clash != 0 {
			p.culprit = g.vars
			return false
		}
		for _, v := range g.vars {
			taken[v] |= fixed
		}
	}
	for v, set := range p.sets {
		if bitset.Several(set) {
			p.Keep(model.Var(v), ^taken[v])
		}
	}
	return true
}

// followUp works off the queue: it wakes the rules of each narrowed variable,
// and takes the value of a fixed one from its peers (a naked single).
func (p *Propagator) followUp() bool { return p.followUpTo(math.MaxInt) }

func (p *Propagator) followUpTo(end int) bool {
	for ; p.head < min(end, len(p.trail)); p.head++ {
		c := &p.trail[p.head]
		for _, w := range p.watches[c.v] {
			p.touched[w.word] |= w.rules
		}
		if bitset.Several(c.after) {
			continue
		}
		if c.after == 0 {
			p.scratch.emptied[0] = c.v
			p.culprit = p.scratch.emptied[:]
			return false
		}
		p.remove(p.peers[c.v], c.after)
	}
	return true
}

// remove takes values from variables, and leaves it to followUp to notice an
// empty domain. Which variables have the values is unpredictable, so the first
// loop picks them out without a branch.
func (p *Propagator) remove(vars []model.Var, values uint64) {
	n, sets, losers := 0, p.sets, p.scratch.losers
	for _, v := range vars {
		losers[n] = v
		lost := 0
		if sets[v]&values != 0 {
			lost = 1
		}
		n += lost
	}
	for _, v := range losers[:n] {
		p.trail = append(p.trail, change{v, sets[v], sets[v] &^ values})
		sets[v] &^= values
	}
}

// sweep runs, once each, the woken rules that have work at this stage.
func (p *Propagator) sweep(stage Stage) bool {
	for word, touched := range p.touched {
		p.touched[word] = 0
		for s := range p.pending {
			p.pending[s][word] |= touched
		}
	}
	for word, members := range p.stages[stage] {
		rules := p.pending[stage][word] & members
		p.pending[stage][word] = 0
		for ; rules != 0; rules &= rules - 1 {
			i := word*64 + bitset.Lowest(rules)
			switch p.filters[i].run(p, stage) {
			case failed:
				p.culprit = p.scopes[i]
				return false
			case settled:
				if !p.followUpTo(len(p.trail)) {
					return false
				}
				p.touched[word] &^= rules & -rules
			case unsure:
			}
			if p.head < len(p.trail) && !p.followUp() {
				return false
			}
		}
	}
	return true
}
