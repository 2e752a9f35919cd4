package relax

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/lazy"
)

// This file looks for a good solution quickly. A dive rounds up the largest fractions, several
// for each solve, and cuts off what it can on the way down. It ends at a solution, or where the
// relaxation fails. The ordinary search then has its turn, until it is time for another dive.

const (
	// batchShare is the share of the fractions that are rounded at once.
	batchShare = 0.03
	// noise makes each dive go another way.
	noise = 0.1
)

type diver struct {
	isDiving bool
	// path has the decisions of the dive, and those before next are no longer open. When the
	// solver starts afresh, they are made again with no solve between them.
	path        []decision
	next, level int
	// work counts multiplications. The latest dive began at diveStart, and the next is due at diveDue.
	work, diveStart, diveDue int
	dives                    int
	random                   *rand.Rand
}

// A decision says that x is at least the bound.
type decision struct {
	x     lazy.Int
	bound int
}

// onPath returns the first decision of the dive that is still open.
func (r *Relaxation) onPath() (_ decision, ok bool) {
	s := r.store
	if s.Level() < r.level {
		r.next = 0
	}
	for r.level = s.Level(); r.next < len(r.path); r.next++ {
		if d := r.path[r.next]; r.isOpen(d) {
			return d, true
		}
	}
	return decision{}, false
}

// dive extends the path from the optimum at hand, if a dive is under way or due.
func (r *Relaxation) dive() {
	if !r.isDiving && r.work >= r.diveDue {
		r.isDiving, r.diveStart = true, r.work
		r.path, r.next = r.path[:0], 0
	}
	if !r.isDiving {
		return
	}
	type candidate struct {
		decision
		score float64
	}
	var candidates []candidate
	for j, fraction := range r.fractions() {
		c := candidate{decision{r.columns[j].x, int(math.Ceil(r.values[j]))}, fraction + noise*r.random.Float64()}
		if low, high := r.rootBounds(j); high-low == 1 { // a wide column mostly follows from the Booleans
			c.score += 2
		}
		candidates = append(candidates, c)
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range candidates[:int(math.Ceil(batchShare*float64(len(candidates))))] {
		r.path = append(r.path, c.decision)
	}
	if len(candidates) == 0 {
		r.endDive()
	}
}

func (r *Relaxation) endDive() {
	if r.isDiving {
		r.dives++
		r.isDiving, r.path, r.next = false, r.path[:0], 0
		r.diveDue = r.work + r.dives*(r.work-r.diveStart) // so dives get an ever smaller share
	}
}
