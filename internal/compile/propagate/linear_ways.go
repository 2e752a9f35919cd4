package propagate

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// Limits on listing the ways, so that it stays cheaper than the search that it spares.
const (
	maxListedTerms = 7
	maxTries       = 3000
)

// A wayFinder tries every way to give different values to the last few open terms of
// an equation. It takes a few nanoseconds a try, where a node of the search, with
// all its propagation, takes a microsecond. Run, which must not guess, never does this.
type wayFinder struct {
	open  []wayTerm
	tries int
}

// A wayTerm is an open term, with the values that some way has used.
type wayTerm struct {
	term
	set, used uint64
	// least and most bound the sum of the terms after this one.
	least, most int
}

// allDistinct returns the terms, heaviest first, if all their variables must differ.
func (n *network) allDistinct(terms []term) []term {
	if len(terms) == 0 || !slices.ContainsFunc(n.groupsOf[terms[0].v], func(g int32) bool {
		return !slices.ContainsFunc(terms, func(t term) bool { return !slices.Contains(n.groupsOf[t.v], g) })
	}) {
		return nil
	}
	terms = slices.Clone(terms)
	slices.SortStableFunc(terms, heavierFirst)
	return terms
}

func heavierFirst(a, b term) int { return cmp.Compare(abs(b.coefficient), abs(a.coefficient)) }

// tryEveryWay keeps the values that are part of a way to make the total. If there are too
// many ways to try, it falls back on the bounds.
func (l *linear) tryEveryWay(p *Propagator) outcome {
	var room [maxListedTerms]wayTerm
	d, total := wayFinder{open: room[:0], tries: maxTries}, l.total
	for _, t := range l.byWeight {
		if set := p.sets[t.v]; bitset.Several(set) {
			d.open = append(d.open, wayTerm{term: t, set: set})
		} else {
			total -= t.coefficient * bitset.Lowest(set)
		}
	}
	for i := len(d.open) - 1; i > 0; i-- {
		h := &d.open[i]
		a, b := h.coefficient*bitset.Lowest(h.set), h.coefficient*bitset.Highest(h.set)
		d.open[i-1].least, d.open[i-1].most = h.least+min(a, b), h.most+max(a, b)
	}
	found := d.try(0, 0, total)
	if d.tries < 0 {
		return l.filter(p, true)
	}
	for _, h := range d.open {
		p.Keep(h.v, h.used)
	}
	return settled.provided(found)
}

// try reports whether the terms from i on can make the total without the taken values.
func (d *wayFinder) try(i int, taken uint64, total int) (found bool) {
	if i == len(d.open) {
		return total == 0
	}
	if d.tries--; d.tries < 0 {
		return false
	}
	h := &d.open[i]
	var fitting uint64
	span := uint(h.most - h.least)
	for rest := h.set &^ taken; rest != 0; rest &= rest - 1 {
		fits := uint64(0)
		if uint(total-h.coefficient*bitset.Lowest(rest)-h.least) <= span {
			fits = rest & -rest
		}
		fitting |= fits
	}
	for ; fitting != 0; fitting &= fitting - 1 {
		if value := fitting & -fitting; d.try(i+1, taken|value, total-h.coefficient*bitset.Lowest(value)) {
			h.used |= value
			found = true
		}
	}
	return found
}
