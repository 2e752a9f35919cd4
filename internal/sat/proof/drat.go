package proof

import (
	"context"
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// A dratChecker works backwards (Heule, Hunt and Wetzler, 2013). It first replays the
// steps on trust until unit propagation alone finds a conflict. Then it takes them back
// one by one, and checks each lemma that the conflict, or a lemma checked before, has
// used. Most lemmas of a solver's proof are never used, and cannot affect the verdict.
//
// Between steps, the trail holds the facts: the literals that follow with no assumption.
// The deletion of a clause that a fact rests on is ignored, as solvers expect. That is
// sound, because the clause then counts in every later check.
type dratChecker struct {
	propagator
	// steps start with one that adds each clause of the formula.
	steps []step
	// containing lists all clauses by literal. It is made at the first RAT step.
	containing [][]ref
	analysis
}

type step struct {
	at       place
	clause   ref
	pivot    literal
	facts    int32 // how many there were before the step
	deletion bool
	ignored  bool
}

// What a step takes, and a literal's two lists of watches with the rest of its state.
const stepBytes, literalBytes = 24, 64

func (c *dratChecker) check(ctx context.Context, f *cnf.Formula, in *reader) error {
	if err := c.load(ctx, f, in); err != nil {
		return err
	}
	if err := limit.Reserve(ctx, c.numLiterals(), literalBytes); err != nil {
		return err
	}
	c.makeRoom()
	c.seen, c.isNeededFact = make([]bool, len(c.reason)), make([]bool, len(c.reason))
	end, conflict, err := c.forward(ctx, false)
	if err != nil {
		return err
	}
	c.steps = c.steps[:end]
	c.conclude(conflict)
	for i := end - 1; i >= f.NumClauses(); i-- {
		if err := poll(ctx, i); err != nil {
			return err
		}
		s := &c.steps[i]
		if c.takeBack(s); !s.deletion && c.is(s.clause, needed) && !c.follows(s) {
			return c.firstFailure(ctx, i)
		}
	}
	return nil
}

// load reads the proof up to its first empty clause.
func (c *dratChecker) load(ctx context.Context, f *cnf.Formula, in *reader) error {
	if err := limit.Reserve(ctx, f.NumClauses(), 32+stepBytes); err != nil {
		return err
	}
	c.known, c.words, c.byHash = f.NumVars(), make([]literal, 1), make(map[uint64]ref, f.NumClauses())
	c.steps = make([]step, 0, f.NumClauses())
	defer func() { c.byHash = nil }()
	for i, clause := range f.Clauses() {
		if err := poll(ctx, i); err != nil {
			return err
		}
		stage(&c.store, clause)
		if err := c.addStep(ctx, place{}); err != nil {
			return err
		}
	}
	for {
		if ok, err := in.next(); !ok {
			return err
		}
		if err := poll(ctx, in.at.step); err != nil {
			return err
		}
		if err := grow(ctx, &c.steps, 1, stepBytes); err != nil {
			return err
		}
		if stage(&c.store, in.literals); !in.deletion {
			if err := c.addStep(ctx, in.at); err != nil || len(c.staged) == 0 {
				return err
			}
		} else if clause := c.remove(); clause != none { // deleting what is not there does no harm
			c.steps = append(c.steps, step{at: in.at, clause: clause, deletion: true})
		}
	}
}

func (c *dratChecker) addStep(ctx context.Context, at place) (err error) {
	s := step{at: at}
	if len(c.staged) > 0 {
		s.pivot = c.staged[0]
	}
	s.clause, err = c.add(ctx)
	c.steps = append(c.steps, s)
	return err
}

// forward replays steps until there is a conflict, and returns how many it took. With
// checkAll, it checks every lemma on the way.
func (c *dratChecker) forward(ctx context.Context, checkAll bool) (end int, conflict ref, err error) {
	for i := range c.steps {
		if err := poll(ctx, i); err != nil {
			return 0, none, err
		}
		s := &c.steps[i]
		s.facts = int32(len(c.trail))
		if s.deletion {
			if s.ignored = c.isReason(s.clause); !s.ignored {
				c.detach(s.clause)
			}
			continue
		}
		if checkAll && s.at.step > 0 && !c.follows(s) {
			return 0, none, c.failure(s)
		}
		if conflict = c.insert(s.clause); conflict != none {
			return i + 1, conflict, nil
		}
	}
	return 0, none, errNoContradiction()
}

// insert attaches a clause, derives the new facts, and returns a conflict or none.
func (c *dratChecker) insert(clause ref) ref {
	c.attach(clause)
	switch lits := c.literals(clause); {
	case len(lits) == 0 || c.value[lits[0]] < 0:
		return clause
	case c.value[lits[0]] == 0 && (len(lits) == 1 || c.value[lits[1]] < 0):
		c.assign(lits[0], clause)
	}
	return c.propagate()
}

func (c *dratChecker) takeBack(s *step) {
	c.undo(int(s.facts))
	if !s.deletion {
		c.detach(s.clause)
	} else if !s.ignored {
		c.attach(s.clause)
	}
}

// follows checks the lemma of a step against the active clauses.
func (c *dratChecker) follows(s *step) bool {
	lemma := c.literals(s.clause)
	if c.implied(s.clause, lemma) {
		return true
	}
	if len(lemma) == 0 {
		return false
	}
	for _, partner := range c.clausesWith(s.pivot.not()) {
		if !c.is(partner, active) {
			continue
		}
		resolvent := slices.Clone(lemma)
		for _, l := range c.literals(partner) {
			if l != s.pivot.not() {
				resolvent = append(resolvent, l)
			}
		}
		if c.usePartner(s.clause, partner); !c.implied(s.clause, resolvent) {
			return false
		}
	}
	return true
}

// implied reports whether unit propagation refutes the negation of the literals. What
// it uses to do so becomes needed, on behalf of the lemma.
func (c *dratChecker) implied(lemma ref, lits []literal) bool {
	facts := len(c.trail)
	defer c.undo(facts)
	for _, l := range lits {
		if c.value[l] > 0 {
			if int(c.position[l.variable()]) < facts { // or else lits hold both l and its negation
				c.useFact(lemma, l)
			}
			return true
		}
		if c.value[l] == 0 {
			c.assign(l.not(), none)
		}
	}
	conflict := c.propagate()
	if conflict != none {
		c.analyse(lemma, lits, conflict, facts)
	}
	return conflict != none
}

func (c *dratChecker) clausesWith(l literal) []ref {
	if c.containing == nil {
		c.containing = make([][]ref, len(c.value))
		for _, s := range c.steps {
			if !s.deletion {
				for _, l := range c.literals(s.clause) {
					c.containing[l] = append(c.containing[l], s.clause)
				}
			}
		}
	}
	return c.containing[l]
}

// firstFailure is called when step i has failed. The cause may be an earlier step that
// is damaged, and so went unused. Checking every lemma in order finds that one.
func (c *dratChecker) firstFailure(ctx context.Context, i int) error {
	failure := c.failure(&c.steps[i])
	c.steps = c.steps[:i]
	for i := range slices.Backward(c.steps) {
		c.takeBack(&c.steps[i])
	}
	_, _, err := c.forward(ctx, true)
	if earlier, ok := errors.AsType[*Failure](err); ok && earlier.Step > 0 {
		return earlier
	}
	return failure
}

func (c *dratChecker) failure(s *step) error {
	lits := c.literals(s.clause)
	if len(lits) == 0 {
		return s.at.fail("the empty clause does not follow: unit propagation finds no conflict")
	}
	others := slices.DeleteFunc(slices.Clone(lits), func(l literal) bool { return l == s.pivot })
	slices.Sort(others)
	return s.at.fail(`the clause "%.200v" does not follow by unit propagation, nor as a RAT on its first literal`, c.spell(slices.Insert(others, 0, s.pivot)...))
}
