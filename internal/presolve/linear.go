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
	stage Stage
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

func (n *network) newLinear(c model.Linear, implied bool) *linear {
	l := &linear{total: c.Total, equal: c.Op == model.Equal, stage: Rules, terms: make([]term, len(c.Terms))}
	if implied { // it was added because it fails sooner than the rules that it sums up
		l.stage = singles
	}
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

func (l *linear) stages() uint                       { return 1 << l.stage }
func (l *linear) run(p *Propagator, _ Stage) outcome { return l.filter(p, true) }
func (l *linear) revise(p *Propagator) bool          { return l.filter(p, false) != failed }

func (l *linear) filter(p *Propagator, useParts bool) outcome {
	open, total := p.scratch.terms[:0], l.total
	for _, t := range l.terms {
		if set := p.sets[t.v]; several(set) {
			open = append(open, openTerm{term: t, set: set})
		} else {
			total -= t.coefficient * lowest(set)
		}
	}
	p.scratch.terms = open
	if !withinBounds(open, total, l.equal, useParts) {
		return failed
	}
	result := unsure
	if l.equal {
		result = reachTotal(open, total, useParts)
	}
	if result == failed {
		return failed
	}
	mark := p.Mark()
	for i := range open {
		p.Keep(open[i].v, open[i].set)
	}
	if p.Mark() == mark {
		return settled
	}
	return result
}
