package optimize

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
)

// This file raises the lower bound of a cost, by the algorithm OLL (Morgado and others,
// 2014). It assumes that every soft literal holds. A core of those assumptions shows that one
// of them is false, so the least of their weights is certain. From then on that weight is
// due only if two or more of them are false, which a counter tells.

// A soft is a soft literal, with what is left of its weight.
type soft struct {
	lit    cnf.Lit
	weight int
	// implied is the rest of its chain, which is not assumed until its weight is used up.
	implied []engine.Soft
}

type coreSearch struct {
	*prover
	softs []*soft
	byLit map[cnf.Lit]*soft
	// certain is the cost that the cores so far have proved.
	certain int
	// Only literals of at least this weight are assumed, so the first cores are the heavy ones.
	stratum int
	// uncounted are the cores that have no counter yet. They get one when no further core
	// is found without (Berg and Järvisalo, 2017).
	uncounted []core
	// counted is about how many clauses the counters have.
	counted int
	// isAlone is set once the descent has left the session.
	isAlone bool
	// random has a fixed seed, so that a search always goes the same way.
	random *rand.Rand
}

type core struct {
	falsified []cnf.Lit
	weight    int
}

func (c *coreSearch) begin() {
	constant, chains := c.session.Cost()
	c.byLit, c.certain, c.stratum, c.random = map[cnf.Lit]*soft{}, constant, math.MaxInt, rand.New(rand.NewPCG(1, 1))
	for _, chain := range chains {
		c.addChain(chain)
	}
	c.lowerStratum()
}

// addChain adds the first of a chain of soft literals, in which each implies the next.
func (c *coreSearch) addChain(chain []engine.Soft) {
	if len(chain) == 0 {
		return
	}
	s := c.byLit[chain[0].Lit]
	if s == nil {
		s = &soft{lit: chain[0].Lit}
		c.byLit[s.lit], c.softs = s, append(c.softs, s)
	}
	if s.weight += chain[0].Weight; len(s.implied) == 0 {
		s.implied = chain[1:]
	} else {
		c.addChain(chain[1:])
	}
}

// lowerStratum lets the next lighter soft literals in.
func (c *coreSearch) lowerStratum() {
	next := 0
	for _, s := range c.softs {
		if s.weight < c.stratum {
			next = max(next, s.weight)
		}
	}
	c.stratum = next/2 + 1
}

// take looks for cores.
func (c *coreSearch) take(t *turn) error {
	const shortQuestions = 12 // how many of them make a turn
	err := c.catchUp(t)
	if err == nil && c.byLit == nil {
		c.begin()
	}
	for err == nil && t.left() > 0 && c.certain <= c.high {
		budget := engine.Budget{Propagations: t.left()}
		if len(c.uncounted) > 0 || c.stratum > 1 {
			// With more assumptions the question will be easier to refute, so do not dwell on it.
			budget.Propagations = t.allowed/shortQuestions + 1
		}
		assumptions := c.assumptions()
		var result engine.Outcome
		switch result, err = c.solve(t, budget, assumptions...); {
		case err != nil:
		case result.Verdict == cnf.Unsatisfiable:
			err = c.addCore(t, assumptions, result.Core)
		default:
			err = c.relax(t)
		}
	}
	if err != nil {
		return err
	}
	return t.raise(c.certain)
}

// assumptions returns the soft literals of the stratum. One that no better solution can afford to
// lose becomes a clause.
func (c *coreSearch) assumptions() (lits []cnf.Lit) {
	for i := 0; i < len(c.softs); i++ { // the list may grow
		switch s := c.softs[i]; {
		case s.weight > c.high-c.certain:
			c.session.Add(s.lit)
			s.weight, s.implied = 0, nil
		case s.weight >= c.stratum:
			lits = append(lits, s.lit)
		}
	}
	slices.Reverse(lits) // the latest soft literals are the likeliest to fail
	return lits
}

// addCore makes a core of the assumptions small, and moves its least weight into the certain cost.
func (c *coreSearch) addCore(t *turn, assumptions, lits []cnf.Lit) error {
	lits, err := c.reshuffle(t, assumptions, lits)
	if err == nil {
		lits, err = c.shrink(t, lits)
	}
	if err != nil {
		return err
	}
	if len(lits) == 0 {
		return t.raise(c.high + 1)
	}
	found := core{weight: math.MaxInt}
	for _, lit := range lits {
		found.falsified, found.weight = append(found.falsified, -lit), min(found.weight, c.byLit[lit].weight)
	}
	c.certain += found.weight
	c.session.Add(found.falsified...)
	for _, lit := range lits {
		s := c.byLit[lit]
		if s.weight -= found.weight; s.weight == 0 {
			implied := s.implied
			s.implied = nil
			c.addChain(implied)
		}
	}
	if len(lits) > 1 {
		c.uncounted = append(c.uncounted, found)
	}
	return nil
}

// reshuffle looks for a smaller core, by asking again with the assumptions in other orders.
// A solver stops at the first clash that it meets, and that may be a long way round.
func (c *coreSearch) reshuffle(t *turn, assumptions, smallest []cnf.Lit) ([]cnf.Lit, error) {
	const small, maxTries, budget = 4, 3, 10
	for tries := 0; tries < maxTries && len(smallest) > small; tries++ {
		c.random.Shuffle(len(assumptions), func(i, j int) { assumptions[i], assumptions[j] = assumptions[j], assumptions[i] })
		result, err := c.solve(t, engine.Budget{Conflicts: budget}, assumptions...)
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
func (c *coreSearch) shrink(t *turn, lits []cnf.Lit) ([]cnf.Lit, error) {
	const maxTries, budget = 20, 5
	lits = slices.Compact(slices.Sorted(slices.Values(lits)))
	slices.SortStableFunc(lits, func(a, b cnf.Lit) int { return cmp.Compare(c.byLit[b].weight, c.byLit[a].weight) })
	for i, tries := len(lits)-1, 0; i >= 0 && len(lits) > 2 && tries < maxTries; i, tries = min(i, len(lits))-1, tries+1 {
		result, err := c.solve(t, engine.Budget{Conflicts: budget}, slices.Delete(slices.Clone(lits), i, i+1)...)
		if err != nil {
			return nil, err
		}
		if result.Verdict == cnf.Unsatisfiable {
			lits = slices.DeleteFunc(lits, func(lit cnf.Lit) bool { return !slices.Contains(result.Core, lit) })
		}
	}
	return lits, nil
}

// relax goes on when the assumptions give no more cores: with counters, or with lighter soft literals.
func (c *coreSearch) relax(t *turn) error {
	if len(c.uncounted) == 0 {
		c.lowerStratum()
	}
	for _, found := range c.uncounted {
		// A huge formula leaves little memory. A core with no counter only makes the bound weaker.
		const mostCounted = 1_000_000
		if n := len(found.falsified); c.counted+n*n/2 > mostCounted && t.hasPackedClauses() {
			continue
		}
		atLeast, err := c.session.Counter(found.falsified)
		if err != nil {
			return err
		}
		var chain []engine.Soft
		for _, lit := range atLeast[1:] {
			chain = append(chain, engine.Soft{Lit: -lit, Weight: found.weight})
		}
		c.addChain(chain)
		c.counted += len(atLeast) * len(atLeast) / 2
	}
	if c.uncounted = nil; !c.isAlone && c.start == nil && c.counted > c.stats.Clauses && !t.hasPackedClauses() {
		return c.keepSession(t)
	}
	return nil
}

// keepSession has the descent open a new session. It gains nothing from the counters, and
// once they outweigh the formula it would spend most of its time on them. The two still share
// their statistics, and so take turns.
func (c *coreSearch) keepSession(t *turn) error {
	descent, own := c.prover, *c.prover
	descent.session, descent.stats.Variables, descent.stats.Clauses = nil, 0, 0
	c.prover, c.isAlone = &own, true
	return descent.catchUp(t)
}
