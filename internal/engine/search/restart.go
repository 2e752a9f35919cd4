package search

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
)

const (
	// restartInterval is how many conflicts the first run may have. Each later run
	// gets that many more.
	restartInterval = 50
	// largeFrom is the number of variables from which a search for subsets is cheaper
	// than the guesses that it saves, and a tree is too large to be searched whole.
	largeFrom = 200
	// annealFrom is the number of open variables from which annealing gets a turn.
	annealFrom = 400
	// For each open variable, a node takes as long as a third of a move, and the
	// empty grids take about ten moves.
	nodesPerMove, leastMoves = 3, 30
)

// restarts is what a searcher keeps from one run to the next.
type restarts struct {
	// refuted holds the paths at which the earlier runs were left. All to the left
	// of such a path is done, and is never entered again (Lecoutre et al., "Nogood
	// recording from restarts", IJCAI 2007).
	refuted [][]step
	runs    int
	// conflictsLeft is how many more conflicts the present run may have.
	conflictsLeft int
	// startedAt is the node count when the present run began, and lastRun the
	// number of nodes in the one before.
	startedAt, lastRun int
	annealer           *annealer
}

// restart returns to the root, so that an early bad guess cannot hold the
// search for long.
func (s *searcher) restart() {
	s.refuted = append(s.refuted, slices.Clone(s.path))
	s.returnTo(&s.path[0])
	s.path, s.batch = s.path[:0], s.restartBatch
	s.runs++
	s.conflictsLeft = s.conflictLimit()
	s.startedAt, s.lastRun = s.nodes+1, s.nodes-s.startedAt
	s.restarted, s.heuristic = true, s.nextHeuristic()
	s.resetPropagationDepth()
}

// nextHeuristic alternates on a large model, because some grids need places and
// others are slowed by them. A small one that neither has solved needs most of its
// tree searched. It keeps to values, since a run of another heuristic scatters the weights.
func (s *searcher) nextHeuristic() heuristic {
	switch {
	case s.runs > 1 && s.model.NumVars() < largeFrom:
		return byValues
	case s.runs%2 == 1:
		return byPlaces
	}
	return byVariables
}

// conflictLimit returns how many conflicts the present run may have.
func (s *searcher) conflictLimit() int { return restartInterval * (s.runs + 1) }

// fresh reports whether the present node is the first of its run.
func (s *searcher) fresh() bool { return s.nodes == s.startedAt }

// resetPropagationDepth asks for as much propagation as pays on a model of this size.
func (s *searcher) resetPropagationDepth() {
	if s.model.NumVars() < largeFrom {
		s.p.StopAfter(propagate.Intersections)
	} else {
		s.p.StopAfter(propagate.Subsets)
	}
}

// annealPhases lets annealing work for about as long as the last run did. If that
// finds a solution, the search walks straight to it, and checks it on the way.
func (s *searcher) annealPhases(ctx context.Context) {
	s.dropFixed(s.p.Sets())
	if s.open < annealFrom {
		return
	}
	if s.annealer == nil {
		s.annealer = newAnnealer(s.model, s.p, &s.random)
	}
	if s.annealer != nil && s.annealer.cool(ctx, s.open*max(leastMoves, s.lastRun/nodesPerMove)) {
		s.annealer.copyTo(s.phases)
		s.annealer, s.fewestOpen, s.heuristic = nil, 0, byVariables
		s.p.StopAfter(propagate.Rules)
	}
}

// propagate narrows the domains by the rules and by the earlier runs. It also fails if the
// context ends.
func (s *searcher) propagate(ctx context.Context) bool {
	for s.p.PropagateWithin(ctx) {
		mark := s.p.Mark()
		for _, path := range s.refuted {
			s.avoid(path)
		}
		if s.p.Mark() == mark {
			return true
		}
	}
	return false
}

// avoid repeats the denials of an old path, as far as its guesses hold now.
func (s *searcher) avoid(path []step) {
	for _, old := range path {
		if old.denied {
			s.p.Keep(old.v, ^old.bit)
		} else if s.p.Sets()[old.v] != old.bit {
			return
		}
	}
}
