package optimize

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
)

// This file raises the lower bound of a cost, by the algorithm OLL (Morgado and others,
// 2014). It assumes that nothing is paid for. A core of those assumptions shows that one of
// them must be, so the least of their weights is certain. From then on only a second,
// third and further failure among them costs that weight, which a counter tells.

// A wish is a literal that costs its weight if it does not hold.
type wish struct {
	lit    cnf.Lit
	weight int
	// then are the wishes that this one implies. They wait until its weight is used up.
	then []encode.Soft
}

type coreSearch struct {
	*optimizer
	builder *encode.Builder
	wishes  []*wish
	byLit   map[cnf.Lit]*wish
	// paid is the cost that is certain.
	paid int
	// Only wishes of at least this weight are assumed, so the first cores are the dear ones.
	stratum int
	// uncounted are the cores that have no counter yet. They get one when no further core
	// is found without (Berg and Järvisalo, 2017).
	uncounted []core
	// stalls is how many turns in a row have not closed much of the gap.
	stalls int
	// random has a fixed seed, so that a search always goes the same way.
	random *rand.Rand
}

type core struct {
	failures []cnf.Lit
	weight   int
}

func newCoreSearch(o *optimizer) (*coreSearch, error) {
	builder, err := encode.NewBuilder(o.encoded.Formula, encode.Options{})
	c := &coreSearch{optimizer: o, builder: builder, byLit: map[cnf.Lit]*wish{}, paid: o.encoded.Offset, stratum: math.MaxInt}
	c.random = rand.New(rand.NewPCG(1, 1))
	for softs := o.encoded.Soft; len(softs) > 0; {
		length := 1
		for length < len(softs) && softs[length].Follows {
			length++
		}
		c.wishFor(softs[:length])
		softs = softs[length:]
	}
	c.lowerStratum()
	return c, err
}

// wishFor adds the first of a chain of soft literals, in which each implies the next.
func (c *coreSearch) wishFor(chain []encode.Soft) {
	if len(chain) == 0 {
		return
	}
	w := c.byLit[chain[0].Lit]
	if w == nil {
		w = &wish{lit: chain[0].Lit}
		c.byLit[w.lit], c.wishes = w, append(c.wishes, w)
	}
	if w.weight += chain[0].Weight; len(w.then) == 0 {
		w.then = chain[1:]
	} else {
		c.wishFor(chain[1:])
	}
}

// lowerStratum lets the next lighter wishes in.
func (c *coreSearch) lowerStratum() {
	next := 0
	for _, w := range c.wishes {
		if w.weight < c.stratum {
			next = max(next, w.weight)
		}
	}
	c.stratum = next/2 + 1
}

// climb looks for cores until it has met that many conflicts or done that much work, or less
// if that has stopped paying.
func (c *coreSearch) climb(conflicts, work int64) error {
	const maxStalls, enough = 3, 10 // a turn pays if it closes a tenth of the gap
	const shortQuestions = 16       // to a turn
	paidBefore, end := c.paid, c.conflicts()+conflicts>>c.stalls
	for work = c.work + work>>c.stalls; c.conflicts() < end && c.work <= work && c.paid <= c.high; {
		budget := end - c.conflicts()
		if len(c.uncounted) > 0 || c.stratum > 1 {
			// With more assumptions the question will be easier to refute, so do not dwell on it.
			budget = min(budget, conflicts/shortQuestions+1)
		}
		assumptions := c.assumptions()
		result, err := c.solve(budget, assumptions...)
		switch {
		case err != nil:
		case result.Verdict == cnf.Unsatisfiable:
			err = c.pay(assumptions, result.Core)
		default:
			err = c.relax()
		}
		if err != nil {
			return err
		}
	}
	if c.stalls = min(c.stalls+1, maxStalls); c.paid-paidBefore > (c.high-paidBefore)/enough {
		c.stalls = 0
	}
	return c.raise(c.paid)
}

// assumptions returns the wishes of the stratum. One that no better solution can afford to
// lose becomes a clause.
func (c *coreSearch) assumptions() (lits []cnf.Lit) {
	for i := 0; i < len(c.wishes); i++ { // the list may grow
		switch w := c.wishes[i]; {
		case w.weight > c.high-c.paid:
			c.encoded.Formula.Add(w.lit)
			w.weight, w.then = 0, nil
		case w.weight >= c.stratum:
			lits = append(lits, w.lit)
		}
	}
	slices.Reverse(lits) // the latest wishes are the likeliest to fail
	return lits
}

// pay takes in a core of the assumptions.
func (c *coreSearch) pay(assumptions, lits []cnf.Lit) error {
	lits, err := c.reroll(assumptions, lits)
	if err == nil {
		lits, err = c.shrink(lits)
	}
	if err != nil {
		return err
	}
	if len(lits) == 0 {
		return errFinished
	}
	found := core{weight: math.MaxInt}
	for _, lit := range lits {
		found.failures, found.weight = append(found.failures, -lit), min(found.weight, c.byLit[lit].weight)
	}
	c.paid += found.weight
	c.encoded.Formula.Add(found.failures...)
	for _, lit := range lits {
		w := c.byLit[lit]
		if w.weight -= found.weight; w.weight == 0 {
			then := w.then
			w.then = nil
			c.wishFor(then)
		}
	}
	if len(lits) > 1 {
		c.uncounted = append(c.uncounted, found)
	}
	return nil
}

// reroll looks for a smaller core, by asking again with the assumptions in other orders.
// A solver stops at the first clash that it meets, and that may be a long way round.
func (c *coreSearch) reroll(assumptions, smallest []cnf.Lit) ([]cnf.Lit, error) {
	const small, maxTries, budget = 4, 3, 10
	for tries := 0; tries < maxTries && len(smallest) > small; tries++ {
		c.random.Shuffle(len(assumptions), func(i, j int) { assumptions[i], assumptions[j] = assumptions[j], assumptions[i] })
		result, err := c.solve(budget, assumptions...)
		if err != nil || result.Verdict != cnf.Unsatisfiable {
			return smallest, err
		}
		if len(result.Core) < len(smallest) {
			smallest = result.Core
		}
	}
	return smallest, nil
}

// shrink tries a core without each of its literals, briefly. Small cores make small
// counters, and later cores easier.
func (c *coreSearch) shrink(lits []cnf.Lit) ([]cnf.Lit, error) {
	const maxTries, budget = 20, 5
	lits = slices.Compact(slices.Sorted(slices.Values(lits)))
	slices.SortStableFunc(lits, func(a, b cnf.Lit) int { return cmp.Compare(c.byLit[b].weight, c.byLit[a].weight) })
	for i, tries := len(lits)-1, 0; i >= 0 && len(lits) > 2 && tries < maxTries; i, tries = min(i, len(lits))-1, tries+1 {
		result, err := c.solve(budget, slices.Delete(slices.Clone(lits), i, i+1)...)
		if err != nil {
			return nil, err
		}
		if result.Verdict == cnf.Unsatisfiable {
			lits = slices.DeleteFunc(lits, func(lit cnf.Lit) bool { return !slices.Contains(result.Core, lit) })
		}
	}
	return lits, nil
}

// relax goes on when the assumptions give no more cores: with counters, or with lighter wishes.
func (c *coreSearch) relax() error {
	if len(c.uncounted) == 0 {
		c.lowerStratum()
	}
	for _, found := range c.uncounted {
		atLeast, err := c.builder.Counter(found.failures)
		if err != nil {
			return err
		}
		var chain []encode.Soft
		for _, lit := range atLeast[1:] {
			chain = append(chain, encode.Soft{Lit: -lit, Weight: found.weight})
		}
		c.wishFor(chain)
	}
	c.uncounted = nil
	return nil
}
