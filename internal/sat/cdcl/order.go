package cdcl

// The order of decisions: VSIDS, as in MiniSat (Eén and Sörensson, "An Extensible
// SAT-solver", 2003). A variable scores for each conflict that it is in, and later
// conflicts count for more. The open variable with the highest score is decided,
// so the search stays with whatever has been causing trouble.

const maxScore = 1e150 // where all scores are scaled down, well before they overflow

// choose returns the literal to decide, or noLit if every variable has a value.
func (s *Solver) choose() lit {
	if len(s.trail)+s.numRemoved == len(s.origins)-1 {
		return noLit // which saves emptying the heap to find out
	}
	v := s.heap.next(s.values)
	return s.phases.pick(v, s.mode.stable)
}

// firstScore orders the variables until conflicts give them scores: in the
// formula's own order, or with a seed at random.
func (s *Solver) firstScore(v variable) float64 {
	if s.options.Seed != 0 {
		return s.randomFraction() / 2
	}
	return 0.5 / float64(v)
}

// randomFraction returns a number from 0 up to 1.
func (s *Solver) randomFraction() float64 { return float64(s.random.Uint64()>>11) / (1 << 53) }

// bump rewards the first n marked variables, which are those of the conflict. It
// also rewards the causes of the learnt clause's literals, which were one step from
// taking part (Liang and others, "Learning Rate Based Branching Heuristic", 2016),
// unless they are too many to single any out.
func (s *Solver) bump(n int) {
	s.bumped = append(s.bumped[:0], s.marked[:n]...)
	bumped := s.bumped
	for _, l := range s.learnt {
		o := s.originOf(l)
		if o.reason == noRef || o.reason == unexplained {
			continue
		}
		for _, cause := range s.causes(o) {
			if v := cause.variable(); *at(s.marks, v)&seen == 0 && s.originOf(cause).level > 0 {
				*at(s.marks, v) |= seen
				s.marked, bumped = append(s.marked, v), append(bumped, v)
			}
		}
		if len(bumped) > 10*n {
			bumped = bumped[:n]
			break
		}
	}
	s.bumped = bumped
	s.heap.bump(bumped, s.mode.growth)
}

// A heap holds at least the open variables, with the best at index 1.
type heap struct {
	order  []variable
	places []uint32 // each variable's index in order, or 0
	scores []float64
	reward float64
}

func (h *heap) bump(variables []variable, growth float64) {
	for _, v := range variables {
		*at(h.scores, v) += h.reward
		if place := *at(h.places, v); place > 1 {
			h.siftUp(v, place)
		}
	}
	if h.reward *= growth; h.reward > maxScore {
		for v := range h.scores {
			h.scores[v] /= maxScore
		}
		h.reward /= maxScore
	}
}

func (h *heap) insert(v variable) {
	h.order = append(h.order, v)
	h.siftUp(v, uint32(len(h.order)-1))
}

// reopen notes that the literals have lost their values.
func (h *heap) reopen(lits []lit) {
	for _, l := range lits {
		if *at(h.places, l.variable()) == 0 {
			h.insert(l.variable())
		}
	}
}

// next returns the best open variable, or 0.
func (h *heap) next(values []value) variable {
	for len(h.order) > 1 {
		best := h.order[1]
		if *at(values, best.lit()) == isOpen {
			return best
		}
		last := h.order[len(h.order)-1]
		h.order = h.order[:len(h.order)-1]
		h.places[best] = 0
		if last != best {
			h.siftDown(last)
		}
	}
	return 0
}

// siftUp puts v at the place, or as far above it as its score deserves.
func (h *heap) siftUp(v variable, place uint32) {
	order, places, scores := h.order, h.places, h.scores
	for score := *at(scores, v); place > 1; place /= 2 {
		parent := *at(order, place/2)
		if *at(scores, parent) >= score {
			break
		}
		*at(order, place), *at(places, parent) = parent, place
	}
	*at(order, place), *at(places, v) = v, place
}

// siftDown puts v at the top, or as far below it as its score deserves.
func (h *heap) siftDown(v variable) {
	order, places, scores := h.order, h.places, h.scores
	place, score := 1, *at(scores, v)
	for child := 2; child < len(order); child *= 2 {
		if child+1 < len(order) && *at(scores, order[child+1]) > *at(scores, order[child]) {
			child++
		}
		better := *at(order, child)
		if *at(scores, better) <= score {
			break
		}
		*at(order, place), *at(places, better) = better, uint32(place)
		place = child
	}
	*at(order, place), *at(places, v) = v, uint32(place)
}
