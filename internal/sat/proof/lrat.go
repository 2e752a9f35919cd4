package proof

import (
	"context"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// An lratChecker checks each step as it reads it. The hints leave nothing to search for.
type lratChecker struct {
	numbering
	in      *reader
	clauses map[int][]literal // by ID
	uses    []int             // by literal: how many clauses have it
	isTrue  []bool            // by literal
	trail   []literal
}

// clauseBytes is about what a short clause takes in the map.
const clauseBytes = 80

func checkLRAT(ctx context.Context, f *cnf.Formula, in *reader) error {
	if err := limit.Reserve(ctx, f.NumClauses(), clauseBytes); err != nil {
		return err
	}
	c := lratChecker{numbering: numbering{known: f.NumVars()}, in: in, clauses: make(map[int][]literal, f.NumClauses())}
	for i, clause := range f.Clauses() {
		if err := poll(ctx, i); err != nil {
			return err
		}
		c.add(i+1, convert(&c, clause))
	}
	for {
		if ok, err := in.next(); err != nil {
			return err
		} else if !ok {
			return errNoContradiction()
		}
		if err := poll(ctx, in.at.step); err != nil {
			return err
		}
		if in.deletion {
			c.delete(in.hints)
			continue
		}
		if _, taken := c.clauses[in.id]; taken || in.id <= 0 {
			return in.at.fail("%d is not free to be the ID of a new clause", in.id)
		}
		lemma := convert(&c, in.literals)
		if err := c.check(lemma); err != nil || len(lemma) == 0 {
			return err
		}
		c.add(in.id, lemma)
	}
}

func convert[N int | cnf.Lit](c *lratChecker, numbers []N) []literal {
	lits := make([]literal, len(numbers))
	for i, number := range numbers {
		lits[i] = c.literal(int(number))
	}
	c.uses, c.isTrue = lengthen(c.uses, c.numLiterals()), lengthen(c.isTrue, c.numLiterals())
	return lits
}

func (c *lratChecker) add(id int, lits []literal) {
	slices.Sort(lits)
	c.clauses[id] = slices.Compact(lits)
	for _, l := range c.clauses[id] {
		c.uses[l]++
	}
}

func (c *lratChecker) delete(ids []int) {
	for _, id := range ids {
		for _, l := range c.clauses[id] {
			c.uses[l]--
		}
		delete(c.clauses, id)
	}
}

func (c *lratChecker) check(lemma []literal) error {
	defer c.undo(0)
	shared, cases := splitHints(c.in.hints)
	if refuted, err := c.refute(lemma, shared); refuted || err != nil {
		return err
	}
	if len(lemma) == 0 || len(cases) == 0 && len(shared) > 0 && c.uses[lemma[0].not()] > 0 {
		return c.in.at.fail(`the hints for the clause "%.200v" end without a conflict`, c.spell(lemma...))
	}
	return c.checkRAT(lemma[0].not(), cases)
}

// splitHints cuts before the first negative hint.
func splitHints(hints []int) (positive, rest []int) {
	if i := slices.IndexFunc(hints, func(id int) bool { return id < 0 }); i >= 0 {
		return hints[:i], hints[i:]
	}
	return hints, nil
}

// checkRAT refutes the rest of each clause that has the negated pivot.
func (c *lratChecker) checkRAT(negated literal, cases []int) error {
	hintsOf := map[int][]int{}
	for len(cases) > 0 {
		id := -cases[0]
		if !slices.Contains(c.clauses[id], negated) {
			return c.in.at.fail("the hint %d names no clause with the literal %d", -id, c.spell(negated)[0])
		}
		hintsOf[id], cases = splitHints(cases[1:])
	}
	partners := maps.Keys(hintsOf)
	if len(hintsOf) < c.uses[negated] { // a clause may be left out if its rest is true already
		partners = maps.Keys(c.clauses)
	}
	for _, id := range slices.Sorted(partners) {
		at := slices.Index(c.clauses[id], negated)
		if at < 0 {
			continue
		}
		length := len(c.trail)
		refuted, err := c.refute(slices.Delete(slices.Clone(c.clauses[id]), at, at+1), hintsOf[id])
		if c.undo(length); err != nil {
			return err
		} else if !refuted {
			return c.in.at.fail("the hints do not show that the resolvent with clause %d follows", id)
		}
	}
	return nil
}

// refute takes the literals as false, follows the hints, and reports a conflict.
func (c *lratChecker) refute(lits []literal, hints []int) (bool, error) {
	for _, l := range lits {
		if c.isTrue[l] {
			return true, nil
		}
		c.assign(l.not())
	}
	for _, id := range hints {
		clause, ok := c.clauses[id]
		if !ok {
			return false, c.in.at.fail("the hint %d names no clause", id)
		}
		open, last := 0, literal(0)
		for _, l := range clause {
			if !c.isTrue[l.not()] {
				open, last = open+1, l
			}
		}
		switch open {
		case 0:
			return true, nil
		case 1:
			c.assign(last)
		default:
			return false, c.in.at.fail("the hinted clause %d forces nothing: %d of its literals are not false", id, open)
		}
	}
	return false, nil
}

func (c *lratChecker) assign(l literal) {
	if !c.isTrue[l] {
		c.isTrue[l], c.trail = true, append(c.trail, l)
	}
}

func (c *lratChecker) undo(length int) {
	for _, l := range c.trail[length:] {
		c.isTrue[l] = false
	}
	c.trail = c.trail[:length]
}
