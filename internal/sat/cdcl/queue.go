package cdcl

// The order of decisions in focused mode: variable move-to-front (Biere and
// Fröhlich, "Evaluating CDCL Variable Scoring Schemes", 2015). The variables of
// each conflict move to the front of a list, and the first open one is decided.
// So the search stays with whatever has just been causing trouble.

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A queue is a ring of all variables, closed by variable 0.
type queue struct {
	links []link
	// stamps grow towards the front, so that two places compare at once.
	stamps []uint32
	clock  uint32
	// cursor has no open variable in front of it.
	cursor variable
	keys   []uint64
}

type link struct{ ahead, behind variable }

func (q *queue) front() variable { return q.links[0].behind }

// pushFront adds a variable that is not in the ring.
func (q *queue) pushFront(v variable) {
	front := q.front()
	*at(q.links, v) = link{0, front}
	at(q.links, front).ahead, q.links[0].behind = v, v
	q.clock++
	*at(q.stamps, v) = q.clock
}

// bump moves assigned variables to the front, and keeps their order.
func (q *queue) bump(variables []variable) {
	if uint64(q.clock)+uint64(len(variables)) >= math.MaxUint32 {
		q.restamp()
	}
	q.keys = q.keys[:0]
	for _, v := range variables {
		q.keys = append(q.keys, uint64(*at(q.stamps, v))<<32|uint64(v))
	}
	slices.Sort(q.keys)
	for _, key := range q.keys {
		v := variable(key)
		l := *at(q.links, v)
		at(q.links, l.ahead).behind, at(q.links, l.behind).ahead = l.behind, l.ahead
		q.pushFront(v)
	}
}

// restamp numbers the variables afresh, before the clock overflows.
func (q *queue) restamp() {
	q.clock = 0
	for v := q.links[0].ahead; v != 0; v = q.links[v].ahead {
		q.clock++
		q.stamps[v] = q.clock
	}
}

// shuffle puts the variables in a random order.
func (q *queue) shuffle(random *rand.Rand) {
	q.links[0] = link{}
	for _, i := range random.Perm(len(q.links) - 1) {
		q.pushFront(variable(i + 1))
	}
	q.cursor = q.front()
}

// reopen notes that the literals have lost their values.
func (q *queue) reopen(lits []lit) {
	stamps, cursor := q.stamps, q.cursor
	best := stamps[cursor]
	for _, l := range lits {
		if stamp := *at(stamps, l.variable()); stamp > best {
			cursor, best = l.variable(), stamp
		}
	}
	q.cursor = cursor
}

// next returns the first open variable, or 0.
func (q *queue) next(values []value) variable {
	v := q.cursor
	for v != 0 && *at(values, v.lit()) != isOpen {
		v = at(q.links, v).behind
	}
	q.cursor = v
	return v
}
