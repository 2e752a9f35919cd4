package propagate

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/meta"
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
	// summedUp says that an implied sum takes this one in, as a whole cryptarithm
	// does a column. That has the better bounds, so a search can leave this one
	// until few terms are open.
	summedUp bool
	// byWeight is set for an implied equation whose variables all differ.
	byWeight []term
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

// maxGathered is how many terms are searched for each part, which keeps a long sum from
// taking quadratic time. A 64x64 grid has that many cells.
const maxGathered = 4096

func (n *network) newLinear(c model.Linear) *linear {
	l := &linear{total: c.Total, equal: c.Op == model.Equal, stage: Rules, terms: make([]term, len(c.Terms))}
	for i, t := range c.Terms {
		l.terms[i] = term{v: t.Var, coefficient: t.Coefficient}
		l.total -= t.Coefficient * n.origins[t.Var]
	}
	slices.SortStableFunc(l.terms, heavierFirst)
	for rest, part := l.terms, int32(0); len(rest) > 0; part++ {
		count := n.gatherPart(rest[:min(len(rest), maxGathered)])
		for i := range count {
			rest[i].part = part
		}
		rest = rest[count:]
	}
	return l
}

// rankSums puts the implied sums first, because they were added to fail early, and
// marks the sums that they rest on. It leaves the filters before first as they are.
func (n *network) rankSums(rules []model.Rule, first int) {
	cited := map[model.Clue]bool{}
	for i := first; i < len(rules); i++ {
		if l, ok := n.filters[i].(*linear); ok && rules[i].Implied {
			l.stage = singles
			if l.equal {
				l.byWeight = n.allDistinct(l.terms)
			}
			for _, clue := range rules[i].Clues {
				cited[clue] = true
			}
		}
	}
	for i := first; i < len(rules); i++ {
		if l, ok := n.filters[i].(*linear); ok && !rules[i].Implied {
			l.summedUp = rules[i].Role == meta.RoleColumn && len(rules[i].Clues) == 1 && cited[rules[i].Clues[0]]
		}
	}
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

func (l *linear) stages() uint { return 1 << l.stage }

func (l *linear) run(p *Propagator, _ Stage) outcome {
	if l.summedUp && p.depth < Subsets && l.countOpen(p) > maxExactTerms {
		return settled
	}
	if l.byWeight != nil && p.depth < Subsets && l.countOpen(p) <= maxListedTerms {
		return l.tryEveryWay(p)
	}
	return l.filter(p, true)
}

// oneIfOpen returns 1 for a set of several values, and 0 for one that is fixed.
// Which terms are open is as good as random, so a branch on it would often be
// mispredicted; counting and multiplying by this number needs none.
func oneIfOpen(set uint64) int { return int(bitset.AllIfAny(set&(set-1)) & 1) }

func (l *linear) countOpen(p *Propagator) (n int) {
	for _, t := range l.terms {
		n += oneIfOpen(p.sets[t.v])
	}
	return n
}

func (l *linear) revise(p *Propagator) bool { return l.filter(p, false) != failed }

func (l *linear) filter(p *Propagator, useParts bool) outcome {
	open, total := l.openTerms(p)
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

// openTerms returns the terms that are not fixed, and what is left of the total
// for them. Each term is written to the next free place, which is kept only if the
// term is open.
func (l *linear) openTerms(p *Propagator) ([]openTerm, int) {
	p.scratch.terms = slices.Grow(p.scratch.terms, len(l.terms))
	open, n, total := p.scratch.terms[:len(l.terms)], 0, l.total
	for _, t := range l.terms {
		set := p.sets[t.v]
		open[n].term, open[n].set = t, set
		isOpen := oneIfOpen(set)
		total -= (1 - isOpen) * t.coefficient * bitset.Lowest(set)
		n += isOpen
	}
	return open[:n], total
}
