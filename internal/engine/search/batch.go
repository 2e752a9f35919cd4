package search

import (
	"context"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
)

// Each guess wakes a rule over n variables, and that rule reads them all. So n guesses, one
// at a time, take quadratic time even if the rule is a sum with room for almost any values.
// Where there is such a rule, the search begins with whole batches of guesses.
const (
	// longRule is the number of variables from which that pays.
	longRule = 256
	// A smaller batch saves little, and a search that picks its variables does better.
	leastBatch = 4
)

func firstBatch(p *propagate.Propagator) int {
	if p.LongestRule() < longRule {
		return 0
	}
	return p.LongestRule() / 8
}

// guessInBatches goes from one fixpoint to a deeper one. A batch that fails shows nothing
// about any one of its guesses, so it is taken back whole, and the next is half as large.
func (s *searcher) guessInBatches(ctx context.Context) {
	for s.batch >= leastBatch && ctx.Err() == nil {
		sets, depth, propagated := s.p.Sets(), len(s.path), s.p.Mark()
		if s.dropFixed(sets); s.open < 2*s.batch {
			s.batch /= 2
			continue
		}
		for range s.batch {
			if v := s.puzzle[s.random.below(s.open)]; bitset.Several(sets[v]) {
				c := s.valueFor(v, sets)
				s.path = append(s.path, step{choice: c, before: s.p.Mark(), open: s.open, propagated: propagated})
				s.p.Keep(c.v, c.bit)
			}
		}
		if !s.propagate(ctx) {
			s.returnTo(&s.path[depth])
			s.path, s.batch = s.path[:depth], s.batch/2
		} else if s.batch == firstBatch(s.p) {
			s.restartBatch = s.batch
		}
	}
}
