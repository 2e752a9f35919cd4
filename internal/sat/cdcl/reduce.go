package cdcl

// Forgetting learnt clauses. Each one slows propagation, and few are ever used
// again. The best sign of a good one is low glue (Audemard and Simon,
// "Predicting Learnt Clauses Quality", 2009), so they fall into three tiers. The
// first is kept for good, the second while it is used now and then, and the
// third only while it is used all the time.

import (
	"math"
	"slices"
)

const (
	firstTierGlue  = 2
	secondTierGlue = 6
	// reduceInterval is the number of conflicts before the first reduction. It
	// grows with the root of the number of reductions.
	reduceInterval = 300
	reducePercent  = 75 // of the clauses that could go
)

type reductions struct {
	count, next int64
	stamp       uint32
	candidates  []uint64
}

func lifeFor(glue uint16) uint8 {
	if glue <= secondTierGlue {
		return 2
	}
	return 1
}

// noteUse prolongs the life of a clause that took part in a conflict, and
// promotes it if its glue has fallen.
func (s *Solver) noteUse(c ref) {
	h := s.header(c)
	if h.glue > firstTierGlue {
		h.glue = s.glueOf(h.lits(), h.glue)
		h.life = lifeFor(h.glue)
	}
}

// glueOf counts the levels of an assigned clause after the first, up to a limit.
// Those of assumptions are the same for the whole search, and do not count.
func (s *Solver) glueOf(lits []lit, limit uint16) uint16 {
	s.reductions.stamp++
	stamp, assumed, levels := s.reductions.stamp, uint32(len(s.assumptions)), uint16(0)
	for _, l := range lits {
		n := s.originOf(l).level
		if level := at(s.levels, n); level.stamp != stamp && n > assumed {
			level.stamp = stamp
			if levels++; levels >= limit+1 {
				return limit
			}
		}
	}
	return max(levels, 1) - 1
}

// learntGlue is the glue of the clause that analyze has just made.
func (s *Solver) learntGlue() int {
	glue := 0
	for _, level := range s.spanned {
		if int(level) > len(s.assumptions) {
			glue++
		}
	}
	return glue
}

// reduce forgets the worse part of the learnt clauses whose life has run out.
func (s *Solver) reduce() {
	r := &s.reductions
	r.candidates = r.candidates[:0]
	first, _ := slices.BinarySearch(s.clauses, s.firstLearnt)
	for _, c := range s.clauses[first:] {
		switch h := s.header(c); {
		case h.glue <= firstTierGlue || h.size <= 2 || h.is(garbage):
		case h.life > 0:
			h.life--
		case s.forcedBy(c) == nil:
			// High glue sorts last, then great length, then age.
			r.candidates = append(r.candidates, uint64(h.glue)<<48|uint64(min(h.size, math.MaxUint16))<<32|uint64(^c))
		}
	}
	slices.Sort(r.candidates)
	for _, key := range r.candidates[len(r.candidates)*(100-reducePercent)/100:] {
		s.discard(^ref(key))
	}
	s.collect()
	r.count++
	r.next = s.after(int64(reduceInterval * math.Sqrt(float64(r.count+1))))
}
