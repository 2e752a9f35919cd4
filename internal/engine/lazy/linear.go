package lazy

import (
	"cmp"
	"math"
	"slices"
)

// A linear says that a weighted sum is at most a limit, while some conditions hold.
//
// It infers that no term can rise above its least value by more than the slack: what the
// limit leaves when all are at their least. With no slack left, one of the conditions must
// be false. The reason is the least values of the other terms. Where they give more than is
// needed, the excess is spent on leaving terms out and on weakening the rest, so that the
// learnt clause holds more widely.
//
// The store keeps the slack up to date, and wakes the rule only when that has fallen below
// the width of a term. So most changes cost a long sum one subtraction.
type linear struct {
	terms []term // the widest first
	limit int
	when  []Int
}

// A term has a positive weight. A negative one goes to the negation of its Int.
type term struct {
	weight int
	// width is by how much the term could rise at the start.
	width int
	x     Int
}

// The note is the index of the term that was narrowed, or else this.
const overLimit = -1

// AddLinear adds the rule that the weighted sum is at most the limit, if all of when are 1.
// No Int may come twice, and no number may pass model.MaxValue.
func (s *Store) AddLinear(weights []int, xs []Int, limit int, when []Int) {
	p, number := &linear{make([]term, len(xs)), limit, when}, int32(len(s.rules))
	s.Add(p, Post{Wakes: when, Ticks: 2 + min(len(xs)/8, cheap)})
	s.triggers[number].slack = limit
	for i, x := range xs {
		weight := weights[i]
		if weight < 0 {
			weight, x = -weight, x.Neg()
		}
		p.terms[i] = term{weight, weight * (s.Max(x) - s.Min(x)), x}
		s.triggers[number].slack -= weight * s.Min(x)
		s.wakes[x] = append(s.wakes[x], wake{weight, number})
	}
	slices.SortStableFunc(p.terms, func(a, b term) int { return cmp.Compare(b.width, a.width) })
}

func (p *linear) Propagate(s *Store) bool {
	open := zero // the one condition that is not known yet
	for _, condition := range p.when {
		switch {
		case s.Min(condition) == 1:
		case s.Max(condition) == 0 || open != zero:
			s.wakeBelow(math.MinInt)
			return true
		default:
			open = condition
		}
	}
	slack, widest := s.triggers[s.running].slack, 0
	switch {
	case slack < 0 && open == zero:
		return s.Fail(overLimit)
	case slack < 0:
		s.wakeBelow(math.MinInt)
		return s.Lower(open, 0, overLimit)
	case open != zero:
		s.wakeBelow(0)
		return true
	}
	for i, t := range p.terms {
		if t.width <= widest {
			s.Spend(i / 2)
			break
		}
		least := s.Min(t.x)
		if t.weight*(s.Max(t.x)-least) > slack && !s.Lower(t.x, least+slack/t.weight, int32(i)) {
			return false
		}
		widest = max(widest, t.weight*(s.Max(t.x)-least))
	}
	s.wakeBelow(widest)
	return true
}

func (p *linear) Explain(r *Reason, x Int, bound int, note int32) {
	for _, condition := range p.when {
		if note != overLimit || condition != x.Neg() {
			r.AtLeast(condition, 1)
		}
	}
	// The excess is by how much more than 1 the sum passes the limit, if the term is too large.
	excess := -p.limit - 1
	for i, t := range p.terms {
		if int32(i) == note {
			excess += t.weight * (1 - bound)
		} else {
			excess += t.weight * r.Min(t.x)
		}
	}
	for i, t := range slices.Backward(p.terms) { // it covers the most terms if the narrow ones go first
		least := r.Min(t.x)
		if above := least - r.RootMin(t.x); above > 0 && int32(i) != note {
			weakening := min(above, excess/t.weight)
			excess -= t.weight * weakening
			r.AtLeast(t.x, least-weakening)
		}
	}
	r.store.Spend(len(p.terms))
}

// leader is the term that rose last, among those of the same weight.
func (p *linear) leader(s *Store, x Int, number int32) (leader Int, gap int) {
	own, slack := slices.IndexFunc(p.terms, func(t term) bool { return t.x == x.Neg() }), s.triggers[number].slack
	if own < 0 || slack < 0 || !s.allHold(p.when) {
		return zero, 0
	}
	weight := p.terms[own].weight
	for i, t := range p.terms {
		if i != own && t.weight == weight && s.rises[t.x].time > s.rises[leader].time {
			leader = t.x
		}
	}
	return leader, -s.Min(x.Neg()) - slack/weight - s.Min(leader)
}

func (p *linear) explainGap(r *Reason, x, leader Int) {
	for _, condition := range p.when {
		r.AtLeast(condition, 1)
	}
	for _, t := range p.terms {
		if t.x != x.Neg() && t.x != leader {
			r.AtLeast(t.x, r.Min(t.x))
		}
	}
}
