package lazy

import "github.com/clausal-sat/clausal/cnf"

// A Propagator enforces one rule. Once all of the rule's integers are fixed, it must fail
// unless the rule holds.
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

// A rule is a propagator on the agenda.
type rule struct {
	Propagator
	when       []Int
	ticks      int32
	isLast     bool
	scheduled  bool
	idempotent bool
}

// An agenda has the propagators, and those that are due in a queue for each class of cost.
type agenda struct {
	rules   []rule
	queues  [4]queue
	running int32
}

type queue struct {
	due  []int32
	next int
}

// The most ticks of a propagator in the first queue, and in the second.
const cheap, moderate = 8, 200

// Add adds a propagator, before the search.
func (s *Store) Add(p Propagator, post Post) {
	number := int32(len(s.rules))
	s.rules = append(s.rules, rule{Propagator: p, when: post.When, idempotent: post.Idempotent, ticks: int32(max(1, post.Ticks))})
	for _, wakes := range [...][]Int{post.Wakes, post.When} {
		for _, x := range wakes {
			s.wakes[x] = append(s.wakes[x], number)
		}
	}
	s.schedule(number)
}

func (a *agenda) schedule(number int32) {
	r := &a.rules[number]
	if r.scheduled {
		return
	}
	q := &a.queues[0]
	if r.isLast {
		q = &a.queues[3]
	} else if r.ticks > moderate {
		q = &a.queues[2]
	} else if r.ticks > cheap {
		q = &a.queues[1]
	}
	r.scheduled, q.due = true, append(q.due, number)
}

// take returns the cheapest propagator that is due, or none.
func (a *agenda) take() int32 {
	for i := range a.queues {
		if q := &a.queues[i]; q.next < len(q.due) {
			number := q.due[q.next]
			if q.next++; 2*q.next >= len(q.due) {
				q.due, q.next = append(q.due[:0], q.due[q.next:]...), 0
			}
			a.rules[number].scheduled = false
			return number
		}
	}
	return none
}

func (a *agenda) clearAgenda() {
	for a.take() != none {
	}
}

// propagate runs the propagators until they are done, or one has set a literal. The clauses
// then go first, since they are cheaper.
func (s *Store) propagate(assigned []cnf.Lit) bool {
	for len(s.levels) < s.solver.Level() {
		s.levels = append(s.levels, int32(len(s.trail)))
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
			r.scheduled = r.idempotent
			ok := r.Propagate(s)
			if ticks, r.scheduled = int(r.ticks), r.scheduled && !r.idempotent; !ok {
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
