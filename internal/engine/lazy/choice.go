package lazy

// A choice says that z is no less than some option. That is one half of a minimum. With a
// Boolean for each option it is one half of an element: some option is chosen, and z is no less
// than any that is. The other halves, and a maximum, are the same on the negations.
//
// An option is out if its Boolean is false, or if it is above z, and then its Boolean must be
// false. It infers that z is at least the least of the options that are in. If only one is in,
// or one is chosen, that is at most z. The reason says of each other option why it is out, or
// that it is no lower.
type choice struct {
	z       Int
	options []Int
	chosen  []Int // or nil
}

// The note is one of these, plus choiceNotes times the index of the option.
const (
	aboveAll = iota
	aboveChosen
	belowResult
	tooHigh
	choiceNotes
)

// AddChoice adds the rule that z is no less than some option, if all of when are 1. If
// chosen is not nil, at least one of those Booleans is 1, and each says so of its option.
func (s *Store) AddChoice(z Int, options, chosen, when []Int) {
	wakes := append([]Int{z.Neg()}, options...)
	for _, b := range chosen {
		wakes = append(wakes, b, b.Neg())
	}
	s.Add(&choice{z, options, chosen}, Post{Wakes: wakes, When: when, Ticks: 2 + len(options)/2})
}

func (p *choice) Propagate(s *Store) bool {
	least, count, last := s.Max(p.z)+1, 0, 0
	for i, x := range p.options {
		note := int32(choiceNotes * i)
		switch {
		case p.chosen != nil && s.Max(p.chosen[i]) == 0:
		case s.Min(x) > s.Max(p.z):
			if p.chosen != nil && !s.Lower(p.chosen[i], 0, note+tooHigh) {
				return false
			}
		case p.chosen != nil && s.Min(p.chosen[i]) == 1:
			if !s.Raise(p.z, s.Min(x), note+aboveChosen) || !s.Lower(x, s.Max(p.z), note+belowResult) {
				return false
			}
			fallthrough
		default:
			least, count, last = min(least, s.Min(x)), count+1, i
		}
	}
	if !s.Raise(p.z, least, aboveAll) {
		return false
	}
	return count > 1 || p.chosen != nil || s.Lower(p.options[last], s.Max(p.z), int32(choiceNotes*last+belowResult))
}

func (p *choice) Explain(r *Reason, _ Int, bound int, note int32) {
	switch i := int(note / choiceNotes); note % choiceNotes {
	case aboveAll:
		for i, x := range p.options {
			if r.RootMin(x) >= bound {
				continue
			}
			if p.chosen != nil && r.Max(p.chosen[i]) == 0 {
				r.AtMost(p.chosen[i], 0)
			} else {
				r.AtLeast(x, bound)
			}
		}
	case aboveChosen:
		r.AtLeast(p.chosen[i], 1)
		r.AtLeast(p.options[i], bound)
	case belowResult:
		r.AtMost(p.z, -bound)
		p.explainOnly(r, i)
	case tooHigh:
		r.AtMost(p.z, r.Max(p.z))
		r.AtLeast(p.options[i], r.Max(p.z)+1)
	}
}

// explainOnly says why z is no less than this one option.
func (p *choice) explainOnly(r *Reason, only int) {
	if p.chosen != nil {
		r.AtLeast(p.chosen[only], 1)
		return
	}
	r.AtMost(p.z, r.Max(p.z))
	for i, x := range p.options {
		if i != only {
			r.AtLeast(x, r.Max(p.z)+1)
		}
	}
}

// only returns the option that z is known to be no less than, or none.
func (p *choice) only(s *Store) int {
	found := none
	for i, x := range p.options {
		switch {
		case p.chosen != nil && s.Min(p.chosen[i]) == 1:
			return i
		case p.chosen != nil || s.Min(x) > s.Max(p.z):
		case found != none:
			return none
		default:
			found = i
		}
	}
	return found
}

func (p *choice) leader(s *Store, x Int, _ int32) (leader Int, gap int) { //nolint:unparam // a follower may have a gap
	switch i := p.only(s); {
	case i != none && x == p.z:
		return p.options[i], 0
	case i != none && x == p.options[i].Neg():
		return p.z.Neg(), 0
	}
	return zero, 0
}

func (p *choice) explainGap(r *Reason, _, _ Int) { p.explainOnly(r, p.only(r.store)) }
