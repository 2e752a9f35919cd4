package proof

import "slices"

// An analysis finds what a conflict rests on.
type analysis struct {
	seen         []bool // by variable, during one analysis
	seenList     []uint32
	isNeededFact []bool // by variable
	pending      []literal

	// hints, if not nil, gets what each needed lemma rests on, in the order of
	// propagation. Those of the final conflict are under none.
	hints map[ref][]hint
	// allFacts is the trail at the final conflict.
	allFacts []literal
	// reasons are those of allFacts. Assumptions overwrite the propagator's own.
	reasons []ref
}

// A hint is a clause that propagates, a fact, or the partner of a resolvent.
type hint struct {
	clause  ref
	fact    literal // if clause is none
	partner bool
}

func (c *dratChecker) record(lemma ref, h hint) {
	if c.hints != nil {
		c.hints[lemma] = append(c.hints[lemma], h)
	}
}

// conclude makes the final conflict needed.
func (c *dratChecker) conclude(conflict ref) {
	c.allFacts, c.reasons = slices.Clone(c.trail), slices.Clone(c.reason)
	c.analyse(none, nil, conflict, len(c.trail))
}

// analyse walks the trail back from a conflict to the assumptions, which are the
// negations of lits, and makes every clause on the way needed.
func (c *dratChecker) analyse(lemma ref, lits []literal, conflict ref, facts int) {
	for _, l := range lits {
		c.see(l)
	}
	var used []hint
	use := func(clause ref) {
		for _, l := range c.literals(clause) {
			if c.see(l) && int(c.position[l.variable()]) < facts {
				c.useFact(lemma, l.not())
			}
		}
		if c.need(clause); c.hints != nil {
			used = append(used, hint{clause: clause})
		}
	}
	use(conflict)
	for _, l := range slices.Backward(c.trail[facts:]) {
		if v := l.variable(); c.seen[v] && c.reason[v] != none {
			use(c.reason[v])
		}
	}
	for _, h := range slices.Backward(used) {
		c.record(lemma, h)
	}
	for _, v := range c.seenList {
		c.seen[v] = false
	}
	c.seenList = c.seenList[:0]
}

// see reports whether this analysis meets the literal's variable for the first time.
func (c *dratChecker) see(l literal) bool {
	v := l.variable()
	if c.seen[v] {
		return false
	}
	c.seen[v], c.seenList = true, append(c.seenList, v)
	return true
}

// useFact makes a fact needed, with all that it rests on.
func (c *dratChecker) useFact(lemma ref, fact literal) {
	c.record(lemma, hint{fact: fact})
	for c.pending = append(c.pending, fact); len(c.pending) > 0; {
		v := c.pending[len(c.pending)-1].variable()
		if c.pending = c.pending[:len(c.pending)-1]; !c.isNeededFact[v] {
			c.isNeededFact[v] = true
			c.need(c.reason[v])
			c.pending = append(c.pending, c.literals(c.reason[v])...)
		}
	}
}

// usePartner opens the hints for the resolvent with a partner.
func (c *dratChecker) usePartner(lemma, partner ref) {
	c.need(partner)
	c.record(lemma, hint{clause: partner, partner: true})
}
