package propagate

import (
	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// A matcher finds the values that variables can take when all must differ. It
// is Régin's algorithm (AAAI 1994) on words, and finds every naked and hidden
// subset without listing any.
type matcher struct {
	sets    [model.MaxSpan]uint64 // by variable
	owner   [model.MaxSpan]uint8  // the variable that is matched to each value
	matched uint64                // the values that have an owner
	seen    uint64
}

// subsets needs fixed values to have been taken from the other variables.
func (p *Propagator) subsets(vars []model.Var) bool {
	m := &p.scratch.matcher
	var open [model.MaxSpan]model.Var
	n := 0
	for _, v := range vars {
		if set := p.sets[v]; bitset.Several(set) {
			m.sets[n], open[n] = set, v
			n++
		}
	}
	if n < 3 { // two open variables can always differ
		return true
	}
	if !m.filter(n) {
		return false
	}
	for i, v := range open[:n] {
		p.Keep(v, m.sets[i])
	}
	return true
}

// filter narrows the first n sets, or reports that they cannot all differ.
func (m *matcher) filter(n int) bool {
	m.matched = 0
	for i := range n {
		if m.seen = 0; !m.augment(i) {
			return false
		}
	}
	// Think of an arrow from each value to the others that its owner could move
	// to. A move works if arrows lead on to a free value, or back to the start.
	stuck := m.matched &^ m.leadingTo(^m.matched, m.matched)
	m.restrict(m.matched&^stuck, ^stuck)
	for stuck != 0 {
		start := stuck & -stuck
		cycle := m.leadingTo(start, m.reachedFrom(start, stuck))
		m.restrict(cycle, cycle)
		stuck &^= cycle
	}
	return true
}

// augment finds a value for variable i, moving others on if it must.
func (m *matcher) augment(i int) bool {
	if free := m.sets[i] &^ m.matched; free != 0 {
		m.owner[bitset.Lowest(free)] = uint8(i)
		m.matched |= free & -free
		return true
	}
	untried := m.sets[i] &^ m.seen
	m.seen |= untried
	for ; untried != 0; untried &= untried - 1 {
		if value := bitset.Lowest(untried); m.augment(int(m.owner[value])) {
			m.owner[value] = uint8(i)
			return true
		}
	}
	return false
}

// arrows returns the set of the owner of the lowest of the values.
func (m *matcher) arrows(values uint64) *uint64 { return &m.sets[m.owner[bitset.Lowest(values)&63]&63] }

// reachedFrom returns the values within a set that arrows lead to from start.
func (m *matcher) reachedFrom(start, within uint64) uint64 {
	reached, done := start, uint64(0)
	for reached != done && reached != within {
		next := reached &^ done
		done |= next & -next
		reached |= *m.arrows(next) & within
	}
	return reached
}

// leadingTo returns the goal, and the values within a set whose arrows lead to it.
func (m *matcher) leadingTo(goal, within uint64) uint64 {
	for before := uint64(0); goal != before; {
		before = goal
		for rest := within &^ goal; rest != 0; rest &= rest - 1 {
			goal |= rest & -rest & bitset.AllIfAny(*m.arrows(rest)&goal)
		}
	}
	return goal
}

// restrict narrows the owners of the values to the allowed set.
func (m *matcher) restrict(values, allowed uint64) {
	for ; values != 0; values &= values - 1 {
		*m.arrows(values) &= allowed
	}
}
