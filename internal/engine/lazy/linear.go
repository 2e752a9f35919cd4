package lazy

// A linear says that a weighted sum is at most a limit, while some conditions hold.
//
// It infers that no term can rise above its least value by more than the slack: what the
// limit leaves when all are at their least. With no slack left, one of the conditions must
// be false. The reason is the least values of the other terms. Where they give more than is
// needed, the excess is spent on leaving terms out and on weakening the rest, so that the
// learnt clause holds more widely.
type linear struct {
	terms []term
	limit int
	when  []Int
}

// A term has a positive weight. A negative one goes to the negation of its Int.
type term struct {
	weight int
	x      Int
}

// The note is the index of the term that was narrowed, or else this.
const overLimit = -1

// AddLinear adds the rule that the weighted sum is at most the limit, if all of when are 1.
// No Int may come twice, and no number may pass model.MaxValue.
func (s *Store) AddLinear(weights []int, xs []Int, limit int, when []Int) {
	p, wakes := &linear{make([]term, len(xs)), limit, when}, make([]Int, len(xs), len(xs)+len(when))
	for i, x := range xs {
		if p.terms[i] = (term{weights[i], x}); weights[i] < 0 {
			p.terms[i] = term{-weights[i], x.Neg()}
		}
		wakes[i] = p.terms[i].x
	}
	s.Add(p, Post{Wakes: append(wakes, when...), Ticks: 1 + len(xs)/2})
}

func (p *linear) Propagate(s *Store) bool {
	open := zero // the one condition that is not known yet
	for _, condition := range p.when {
		switch {
		case s.Min(condition) == 1:
		case s.Max(condition) == 0 || open != zero:
			return true
		default:
			open = condition
		}
	}
	slack, widest := p.limit, 0
	for _, t := range p.terms {
		least := s.Min(t.x)
		slack -= t.weight * least
		widest = max(widest, t.weight*(s.Max(t.x)-least))
	}
	switch {
	case slack < 0 && open == zero:
		return s.Fail(overLimit)
	case slack < 0:
		return s.Lower(open, 0, overLimit)
	case open != zero || widest <= slack:
		return true
	}
	for i, t := range p.terms {
		if least := s.Min(t.x); t.weight*(s.Max(t.x)-least) > slack && !s.Lower(t.x, least+slack/t.weight, int32(i)) {
			return false
		}
	}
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
	for i, t := range p.terms {
		if int32(i) == note {
			continue
		}
		least := r.Min(t.x)
		if above := least - r.RootMin(t.x); above > 0 {
			weakening := min(above, excess/t.weight)
			excess -= t.weight * weakening
			r.AtLeast(t.x, least-weakening)
		}
	}
}
