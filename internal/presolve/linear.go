package presolve

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A linear filters a sum by its bounds. Terms whose variables must differ form
// a part, which has tighter bounds than its terms have one by one.
type linear struct {
	// terms are in parts, each of one sign and in order of falling weight.
	terms []term
	// total is what the terms add up to when a value counts as its bit number.
	total int
	equal bool
}

type term struct {
	v           model.Var
	part        int32
	coefficient int
}

// An openTerm is a term whose variable is not fixed.
type openTerm struct {
	term
	set uint64
	// low and high are what the bounds of the sum lose if the term is left out.
	low, high int
}

func (n *network) newLinear(c model.Linear) *linear {
	l := &linear{total: c.Total, equal: c.Op == model.Equal, terms: make([]term, len(c.Terms))}
	for i, t := range c.Terms {
		l.terms[i] = term{v: t.Var, coefficient: t.Coefficient}
		l.total -= t.Coefficient * n.origins[t.Var]
	}
	slices.SortStableFunc(l.terms, func(a, b term) int { return cmp.Compare(abs(b.coefficient), abs(a.coefficient)) })
	for rest, part := l.terms, int32(0); len(rest) > 0; part++ {
		count := n.gatherPart(rest)
		for i := range count {
			rest[i].part = part
		}
		rest = rest[count:]
	}
	return l
}

// gatherPart moves to the front, in order, the most terms that share a group and
// a sign with the first. It returns how many they are.
func (n *network) gatherPart(terms []term) int {
	positive := terms[0].coefficient > 0
	joins := func(t term, g int32) bool {
		return t.coefficient > 0 == positive && slices.Contains(n.groupsOf[t.v], g)
	}
	best, most := int32(-1), 0
	for _, g := range n.groupsOf[terms[0].v] {
		count := 0
		for _, t := range terms {
			if joins(t, g) {
				count++
			}
		}
		if count > most {
			best, most = g, count
		}
	}
	count := 1
	for i := 1; count < most; i++ {
		if t := terms[i]; joins(t, best) {
			copy(terms[count+1:i+1], terms[count:i])
			terms[count] = t
			count++
		}
	}
	return count
}

func abs(x int) int { return max(x, -x) }

func (*linear) stages() uint                      { return 1 << Rules }
func (l *linear) run(p *Propagator, _ Stage) bool { return l.filter(p, true) }
func (l *linear) revise(p *Propagator) bool       { return l.filter(p, false) }

func (l *linear) filter(p *Propagator, useParts bool) bool {
	open, total := p.scratch.terms[:0], l.total
	for _, t := range l.terms {
		if set := p.sets[t.v]; several(set) {
			open = append(open, openTerm{term: t, set: set})
		} else {
			total -= t.coefficient * lowest(set)
		}
	}
	p.scratch.terms = open
	least, most := 0, 0
	for rest := open; len(rest) > 0; {
		count := 1
		for useParts && count < len(rest) && rest[count].part == rest[0].part {
			count++
		}
		low, high, ok := boundPart(rest[:count])
		if !ok {
			return false
		}
		least, most, rest = least+low, most+high, rest[count:]
	}
	if total < least || l.equal && total > most {
		return false
	}
	for i := range open {
		t := &open[i]
		t.set &= t.atMost(total - least + t.low)
		if l.equal {
			t.set &^= t.atMost(total - most + t.high - 1)
		}
		if t.set == 0 {
			return false
		}
	}
	if l.equal && !reachTotal(open, total, useParts, &p.scratch.sets) {
		return false
	}
	for _, t := range open {
		p.Keep(t.v, t.set)
	}
	return true
}

// atMost returns the bits for which the term is no more than limit.
func (t *term) atMost(limit int) uint64 {
	if t.coefficient > 0 {
		return upTo(floorDiv(limit, t.coefficient))
	}
	return ^upTo(-floorDiv(limit, -t.coefficient) - 1)
}

// floorDiv divides by a positive number, rounding down.
func floorDiv(a, b int) int {
	if b == 1 {
		return a
	}
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
