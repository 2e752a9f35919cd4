package lazy

import "github.com/clausal-sat/clausal/cnf"

// A Propagator enforces one rule. Once all of the rule's integers are fixed, it must fail
// unless the rule holds. If it writes to its own fields, it must also be a copier.
type Propagator interface {
	// Propagate narrows bounds, by the store's Raise, Lower and Fail. It returns false as
	// soon as one of those does.
	Propagate(s *Store) bool
	// Explain adds to the reason some bounds that force x to be at least this one. That is
	// no more than Propagate raised it to, with this note. After Fail, x and bound mean nothing.
	Explain(r *Reason, x Int, bound int, note int32)
}

// A Post says when a propagator runs.
type Post struct {
	// Wakes are the Ints whose lower bounds it reads.
	Wakes []Int
	// When are Booleans. The rule binds only while all of them are 1.
	When []Int
	// Ticks is about what one run costs, in cache lines. Cheap propagators run first.
	Ticks int
	// Idempotent is set if its own changes need not wake it.
	Idempotent bool
}

// A rule is a propagator in the store.
type rule struct {
	Propagator
	when       []Int
	ticks      int32
	idempotent bool
}

// Add adds a propagator, before the search.
func (s *Store) Add(p Propagator, post Post) {
	s.add(rule{p, post.When, int32(max(1, post.Ticks)), post.Idempotent}, queueFor(post.Ticks), post.Wakes, post.When)
}

// propagate runs the propagators until they are done, or one has set a literal. The clauses
// then go first, since they are cheaper.
func (s *Store) propagate(assigned []cnf.Lit) bool {
	for len(s.levels) < s.solver.Level() {
		s.levels = append(s.levels, level{int32(len(s.trail)), int32(len(s.oldThresholds))})
		s.resetLoopCheck()
	}
	for _, lit := range assigned {
		if !s.hear(lit) {
			return false
		}
	}
	if s.implied = false; s.guide != nil {
		s.schedule(s.guideRule)
	}
	for ticks := len(assigned); !s.implied && s.solver.Spend(ticks); {
		if s.running = s.take(); s.running == none {
			break
		}
		r := &s.rules[s.running]
		if ticks = 1; s.allHold(r.when) {
			// One that counts as scheduled is not woken.
			g := &s.triggers[s.running]
			g.scheduled = r.idempotent
			ok := r.Propagate(s)
			if ticks, g.scheduled = int(r.ticks), g.scheduled && !r.idempotent; !ok || !s.checkLoop() {
				return false
			}
		}
	}
	return true
}

func (s *Store) allHold(booleans []Int) bool {
	for _, b := range booleans {
		if s.min[b] < 1 {
			return false
		}
	}
	return true
}

// A link is the store as a cdcl.Propagator.
type link struct{ *Store }

func (l link) Propagate(assigned []cnf.Lit) (conflict []cnf.Lit, ok bool) {
	if l.propagate(assigned) {
		return nil, true
	}
	return l.conflict, false
}

func (l link) Explain(lit cnf.Lit, tag uint32) []cnf.Lit { return l.explainLiteral(lit, int32(tag)) }
func (l link) Backtrack(level int)                       { l.backtrack(level) }
func (l link) Decide(complete bool) cnf.Lit              { return l.decide(complete) }
