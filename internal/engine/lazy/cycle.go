package lazy

import "github.com/clausal-sat/clausal/model"

// This file ends a propagation loop. If x must be above y and y above x, their bounds push
// each other up in small steps, all the way through their domains.
//
// So when one decision has led to very many changes, the store follows the rules that made the
// latest of them backwards. If that leads round a cycle whose gaps add up to more than 0, it
// infers a conflict. The reason is whatever holds each gap open, and no bound of the cycle.

// A follower is a propagator that may keep one Int a fixed gap above another.
type follower interface {
	// leader returns an Int such that x is at least that plus the gap, or else zero. The
	// propagator has that number, and has raised x at some time.
	leader(s *Store, x Int, number int32) (leader Int, gap int)
	// explainGap gives the reason for what leader has just returned.
	explainGap(r *Reason, x, leader Int)
}

// A rise says when a bound last rose, and by which propagator. Going back does not undo it,
// since it only suggests where to look.
type rise struct {
	time int64
	by   int32
}

// A loopCheck counts changes, so that the store knows when to look for a cycle.
type loopCheck struct {
	rises []rise // by Int
	// clock counts all changes. It read countedFrom at the latest decision or conflict.
	clock, countedFrom int64
	// nextCheck is how many changes may follow that before the next look for a cycle.
	nextCheck int64
	lastRisen Int
}

// firstLoopCheck is lowered by tests.
var firstLoopCheck int64 = 200

func (c *loopCheck) resetLoopCheck() { c.countedFrom, c.nextCheck = c.clock, firstLoopCheck }

// checkLoop looks for a cycle if that is due, and reports false if it has found a conflict.
func (s *Store) checkLoop() bool {
	if s.clock-s.countedFrom <= s.nextCheck {
		return true
	}
	s.nextCheck += s.nextCheck/2 + 1
	var path []Int
	var gaps []int
	places := map[Int]int{}
	for x := s.lastRisen; x != zero && s.rises[x].by != none; {
		if start, seen := places[x]; seen {
			return s.allowsCycle(path[start:], gaps[start:])
		}
		f, ok := s.rules[s.rises[x].by].Propagator.(follower)
		if !ok || !s.allHold(s.rules[s.rises[x].by].when) {
			break
		}
		leader, gap := f.leader(s, x, s.rises[x].by)
		places[x], path, gaps, x = len(path), append(path, x), append(gaps, gap), leader
	}
	return true
}

// allowsCycle takes Ints of which each follows the next, and the last the first.
func (s *Store) allowsCycle(cycle []Int, gaps []int) bool {
	total := 0
	for _, gap := range gaps {
		if total += gap; max(total, -total) > 2*model.MaxValue {
			return true // adding more might overflow
		}
	}
	if total <= 0 {
		return true
	}
	r := &s.reason
	r.begin(always)
	for i, x := range cycle {
		rule := &s.rules[s.rises[x].by]
		for _, condition := range rule.when {
			r.AtLeast(condition, 1)
		}
		rule.Propagator.(follower).explainGap(r, x, cycle[(i+1)%len(cycle)])
	}
	s.conflict = r.finish()
	return false
}
