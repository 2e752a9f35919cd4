package lazy

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// This file turns the reason for a bound into literals. The propagator names the bounds that
// it relied on, as weak as will do. Each is replaced by a literal if it has one, and is
// otherwise explained in turn.

// A Reason takes the bounds that a propagator relied on, and shows it the store as it was then.
type Reason struct {
	store *Store
	// time is how many changes the trail had.
	time int32
	// before is the position on the solver's trail that the literals must precede.
	before int
	lits   []cnf.Lit
	// open has the bounds that are still to be explained, by the time of their changes.
	open []wanted
	// cursors has for each Int a change that was looked at lately. Explaining goes back in
	// time, so a walk along the changes of an Int can mostly go on from there.
	cursors []int32
}

// A wanted bound is one that a change has reached or passed.
type wanted struct {
	change int32
	bound  int
}

// always is a position that every literal precedes.
const always = math.MaxInt

// Min is that of the store at the time.
func (r *Reason) Min(x Int) int {
	s := r.store
	c := s.latest[x]
	if c < r.time {
		return s.min[x]
	}
	if from := r.cursor(x); from >= r.time {
		c = from
	}
	for ; c >= r.time; c = s.trail[c].previous {
		r.cursors[x] = c
	}
	return s.boundAfter(x, c)
}

// cursor returns a change of x, which must have one.
func (r *Reason) cursor(x Int) int32 {
	if c, trail := r.cursors[x], r.store.trail; int(c) < len(trail) && trail[c].x == x {
		return c
	}
	return r.store.latest[x]
}

// Max is that of the store at the time.
func (r *Reason) Max(x Int) int { return -r.Min(x.Neg()) }

// RootMin returns the bound that x has with no decision. It costs nothing in a reason.
func (r *Reason) RootMin(x Int) int { return r.store.rootMin[x] }

// AtMost is AtLeast for an upper bound.
func (r *Reason) AtMost(x Int, bound int) { r.AtLeast(x.Neg(), -bound) }

// AtLeast adds to the reason that x is no less than the bound. That must have held at the time.
func (r *Reason) AtLeast(x Int, bound int) {
	s := r.store
	if bound <= s.rootMin[x] {
		return
	}
	first := s.latest[x] // the change that reached the bound
	if from := r.cursor(x); s.trail[from].bound >= bound {
		first = from
	}
	for s.boundAfter(x, s.trail[first].previous) >= bound {
		r.cursors[x], first = first, s.trail[first].previous
	}
	c, rungs := &s.trail[first], s.rungs[x]
	if i := s.rungFrom(x, bound); i < len(rungs) && rungs[i].bound <= c.bound &&
		s.solver.Holds(rungs[i].lit) && s.solver.Position(rungs[i].lit) < r.before {
		r.lits = append(r.lits, rungs[i].lit)
		return
	}
	if c.by == none {
		r.lits = append(r.lits, cnf.Lit(c.note))
		return
	}
	i, found := slices.BinarySearchFunc(r.open, first, func(w wanted, change int32) int { return int(w.change - change) })
	if found {
		r.open[i].bound = max(r.open[i].bound, bound)
	} else {
		r.open = slices.Insert(r.open, i, wanted{first, bound})
	}
}

func (r *Reason) begin(before int) {
	r.before, r.lits, r.time = before, r.lits[:0], int32(len(r.store.trail))
}

// ask has a propagator explain its change, as far as the bound.
func (r *Reason) ask(c change, bound int) {
	s := r.store
	if c.x != zero && bound <= -s.rootMin[c.x.Neg()] {
		bound = s.valueBelow(c.x, bound) + 1 // a gap in the domain does the rest
	}
	rule := &s.rules[c.by]
	for _, condition := range rule.when {
		r.AtLeast(condition, 1)
	}
	rule.Explain(r, c.x, bound, c.note)
}

// finish explains the open bounds, the latest first, so that none is explained twice.
func (r *Reason) finish() []cnf.Lit {
	for len(r.open) > 0 {
		last := r.open[len(r.open)-1]
		r.open, r.time = r.open[:len(r.open)-1], last.change
		r.ask(r.store.trail[last.change], last.bound)
	}
	return r.lits
}

// explainLiteral returns the reason for a literal that a change has set.
func (s *Store) explainLiteral(lit cnf.Lit, change int32) []cnf.Lit {
	c := s.trail[change]
	s.reason.begin(s.solver.Position(lit))
	s.reason.open = append(s.reason.open, wanted{change, s.rungs[c.x][s.rungFrom(c.x, c.bound+1)-1].bound})
	return s.reason.finish()
}

// explainConflict takes a change that would pass the greatest value of its Int.
func (s *Store) explainConflict(c change) {
	r := &s.reason
	if r.begin(always); len(s.levels) == 0 {
		s.conflict = nil
		return
	}
	r.AtMost(c.x, c.bound-1)
	if c.by == none {
		r.lits = append(r.lits, cnf.Lit(c.note))
	} else {
		r.ask(c, c.bound)
	}
	s.conflict = r.finish()
}
