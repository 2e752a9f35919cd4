package explain

import "slices"

// maxLinks bounds the links that one proof keeps. Beyond it, its nested proofs
// are checked as ever, but shown by their outcome alone.
const maxLinks = 2000

// A proof is the part of a trail that led to a contradiction.
type proof struct {
	// events are in order, with each removal cut down to the values that mattered.
	events []event
	// seen has, for a placement among the events, what it rules out that later ones need.
	seen    map[mark][]mark
	failure event
	// outer are the removals before the proof's start that it relies on.
	outer []dependency
	// links counts the inferences, nested ones included; kept leaves out those
	// that were dropped, and depth is how far the suppositions nest.
	links, kept, depth int
}

// A dependency is an event of the trail, and which of its removals are needed.
type dependency struct {
	event  int32
	values uint64
}

// prove walks back from the failure, and keeps the events from start on that it
// needs.
func (t *trial) prove(start int) *proof {
	p := &proof{failure: t.failure, links: 1, kept: 1, seen: map[mark][]mark{}}
	t.needed = append(t.needed[:0], make([]uint64, len(t.trail))...)
	needed := t.needed
	t.needCauses(&t.failure, true, needed)
	for i := len(t.trail) - 1; i >= start; i-- {
		if needed[i] == 0 {
			continue
		}
		e := t.trail[i]
		t.needCauses(&e, false, needed)
		if e.cause == seenBy {
			if placement := t.trail[e.source].mark; !t.plain() {
				p.seen[placement] = append(p.seen[placement], e.mark)
			}
			continue
		}
		if !e.places() {
			e.values = needed[i]
		}
		p.events = append(p.events, e)
	}
	slices.Reverse(p.events)
	for i, values := range needed[:start] {
		if values != 0 {
			p.outer = append(p.outer, dependency{int32(i), values})
		}
	}
	p.measure()
	return p
}

// plain reports whether the puzzle is a grid with nothing but units. There a player sees
// what a placement rules out, and needs no telling.
func (l *layout) plain() bool { return l.grid && len(l.rules) == 0 }

// needCauses marks the earlier removals that an event or a failure follows from.
func (t *trial) needCauses(e *event, failure bool, needed []uint64) {
	need := func(cell int, values uint64) {
		for i := t.latest[cell]; i != none; i = t.trail[i].previous {
			if i < e.known {
				needed[i] |= t.trail[i].lost & values
			}
		}
	}
	const all = ^uint64(0)
	switch e.cause {
	case onlyValue:
		need(e.cell, all)
	case onlyPlace:
		for _, cell := range t.houses[e.source].cells {
			if failure || cell != e.cell {
				need(cell, e.values)
			}
		}
	case seenBy:
		needed[e.source] = all
	case byRule:
		for _, cell := range t.rules[e.source].cells {
			need(cell, all)
		}
	case disproved:
		for _, r := range e.proof.outer {
			needed[r.event] |= r.values
		}
	}
}

// supposes reports whether the proof needed its own supposition.
func (p *proof) supposes() bool { return len(p.events) > 0 && p.events[0].cause == supposed }

func (p *proof) measure() {
	for _, e := range p.events {
		p.links++
		p.kept++
		if e.proof != nil {
			p.links, p.kept, p.depth = p.links+e.proof.links, p.kept+e.proof.kept, max(p.depth, e.proof.depth)
		}
	}
	p.depth++
	if p.kept <= maxLinks {
		return
	}
	p.kept = len(p.events) + 1
	for i, e := range p.events {
		if e.proof != nil {
			p.events[i].proof = &proof{links: e.proof.links, depth: e.proof.depth}
		}
	}
}
