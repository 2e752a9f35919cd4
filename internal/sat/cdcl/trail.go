package cdcl

// The trail is the list of true literals, oldest first. Each decision opens a
// level, which also holds all that was propagated from it. Level 0, the root,
// holds what is true without any decision.

// A value is what a literal is under the trail. Propagation computes with the bits.
type value = uint8

const (
	isOpen  value = 0
	isFalse value = 1
	isTrue  value = 2
)

// An origin says how a variable got its value.
type origin struct {
	level    uint32
	position uint32 // on the trail
	reason   ref    // the clause that forced it, or noRef for a decision
	// partners are the other literals of a short reason, and then noLit. They save
	// a visit to the arena.
	partners [2]lit
}

type level struct {
	start uint32 // where its decision stands on the trail
	// The clause being learnt has count literals of this level, and earliest is
	// the first position of any of them.
	count, earliest uint32
	stamp           uint32 // see glueOf
}

func (s *Solver) level() uint32          { return uint32(len(s.levels) - 1) }
func (s *Solver) value(l lit) value      { return *at(s.values, l) }
func (s *Solver) originOf(l lit) *origin { return at(s.origins, l.variable()) }

// assign makes an open literal true.
func (s *Solver) assign(l lit, reason ref, partners [2]lit) {
	n := len(s.trail)
	*at(s.values, l), *at(s.values, l^1) = isTrue, isFalse
	*at(s.origins, l>>1) = origin{uint32(len(s.levels) - 1), uint32(n), reason, partners}
	s.trail = s.trail[:n+1] // it has room for every variable
	s.trail[n] = l
}

func (s *Solver) openLevel() { s.levels = append(s.levels, level{start: uint32(len(s.trail))}) }

// decide makes an open literal true on a new level.
func (s *Solver) decide(l lit) {
	s.openLevel()
	s.assign(l, noRef, [2]lit{})
}

// causes returns the false literals that forced a variable's value. A long
// reason keeps the literal that it forced in front.
func (s *Solver) causes(o *origin) []lit {
	if o.partners[0] != noLit {
		return o.partners[:1+min(o.partners[1], 1)]
	}
	return s.longCauses(o)
}

func (s *Solver) longCauses(o *origin) []lit {
	if o.reason >= explained {
		return s.explain(o)
	}
	return s.lits(o.reason)[1:]
}

// backtrack undoes all levels above the target, and saves each value as its
// variable's phase.
func (s *Solver) backtrack(target uint32) {
	if target < s.level() {
		s.phases.save(s.trail[s.levels[target+1].start:])
		s.undo(target)
	}
}

// undo is backtrack for experiments, which should leave the phases alone.
func (s *Solver) undo(target uint32) {
	if target >= s.level() {
		return
	}
	start := int(s.levels[target+1].start)
	undone, values := s.trail[start:], s.values
	for _, l := range undone {
		*at(values, l), *at(values, l.not()) = isOpen, isOpen
	}
	s.heap.reopen(undone)
	s.trail, s.levels = s.trail[:start], s.levels[:target+1]
	s.propagated, s.reported = start, min(s.reported, start)
	if s.link != nil {
		s.undoPropagator()
	}
}
