package optimize

import (
	"cmp"
	"math"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// A prover is a session of the engine on the whole task. It is asked from both sides: for a
// solution that beats the best, and for cores that raise the lower bound (cores.go). Some
// problems yield only to the one, and some only to the other.
type prover struct {
	workers int
	// relaxes asks for a session that is led by the linear relaxation. It only descends.
	relaxes bool
	// start, if not nil, is where to look for a first solution.
	start model.Assignment

	session engine.Session // nil before the first turn
	// opened has every session so far, since the cores may take one over.
	opened []engine.Session
	stats  engine.Stats
	// price is the work of one propagation. In a large formula most of them miss the cache.
	price float64
	// standing is what the session has been told.
	standing
	// stride is how far below high the descent's next question aims.
	stride int
	// leastBudget grows when a question ends before its first conflict. It has then learnt
	// nothing, and with the same budget the next would get no further.
	leastBudget int64
}

// searches returns the two sides.
func (p *prover) searches() []*search {
	if p.relaxes {
		return []*search{{take: p.descend, share: 1}}
	}
	busy := new(bool)
	return []*search{
		{take: p.descend, share: 1, busy: busy},
		{take: (&coreSearch{prover: p}).take, share: 0.3, busy: busy, needsSolution: p.start == nil},
	}
}

// What steps cost beside their propagations.
const workPerClause, workPerQuestion, workPerConflict = 8, 100, 40

// The price of a propagation rises once a formula has more clauses than fit the cache.
const cachedClauses, highestPrice = 50_000, 4

// catchUp opens the session if it is not open, and tells it the bounds.
func (p *prover) catchUp(t *turn) (err error) {
	now := t.now()
	if p.session == nil {
		if err := p.open(t); err != nil {
			return err
		}
	}
	if now.low > now.high {
		return errFinished
	}
	if now.high < p.high {
		err = p.bound(t, now.high, 1)
	}
	if now.low > p.low && !p.relaxes && err == nil {
		err = p.bound(t, now.low-1, -1)
	}
	p.standing = now
	return err
}

func (p *prover) open(t *turn) (err error) {
	q := engine.Query{Model: t.goal.loosened(t.presolved), Workers: p.workers, Stats: &p.stats}
	if !p.relaxes {
		p.session, err = t.engine.Open(t.ctx, q)
	} else if relaxer, ok := t.engine.(engine.Relaxer); ok && !t.hasPackedClauses() {
		p.session, err = relaxer.OpenRelaxed(t.ctx, q, t.goal.Var)
	}
	if err != nil || p.session == nil {
		p.session = nil
		return cmp.Or(err, errUseless)
	}
	p.opened = append(p.opened, p.session)
	t.spent += workPerClause * int64(p.stats.Clauses)
	p.standing, p.stride = t.first, t.first.high-t.first.low
	if p.price = min(max(1, math.Sqrt(float64(p.stats.Clauses)/cachedClauses)), highestPrice); p.relaxes {
		p.price, p.stats.Variables, p.stats.Clauses = 1, 0, 0 // the plain formula is the one to report
	}
	return nil
}

// close frees the sessions, and hands in their statistics. It may be called again.
func (p *prover) close(t *task) {
	for _, session := range p.opened {
		session.Close()
	}
	if p.opened != nil {
		t.count(p.stats)
	}
	p.session, p.opened = nil, nil
}

// bound adds the clause that the cost is at most the limit, or with the sign -1 that it is not.
func (p *prover) bound(t *turn, limit int, sign cnf.Lit) error {
	within, err := p.costAtMost(t, limit)
	if err == nil {
		p.session.Add(sign * within)
	}
	return err
}

func (p *prover) costAtMost(t *turn, limit int) (cnf.Lit, error) {
	return p.session.Literal(model.In{Var: t.goal.Var, Values: t.costs(-model.MaxValue, limit)})
}

// descend asks for better solutions. It aims at the middle of the gap while answers come easily,
// and takes shorter strides when not.
func (p *prover) descend(t *turn) error {
	err := p.catchUp(t)
	for err == nil && t.left() > 0 {
		target, budget := p.high, engine.Budget{Propagations: t.left()}
		var assumptions []cnf.Lit
		switch {
		case p.relaxes: // the relaxation leads, and any better solution will do
		case p.best != nil:
			p.session.Prefer(p.best) // near the best solution, but with no cost (Nadel, 2019)
			p.stride = min(p.stride, (p.high-p.low+1)/2)
			target -= p.stride
		case p.stats.Propagations == 0:
			p.session.Prefer(p.start)
		}
		if target < p.high {
			within, err := p.costAtMost(t, target)
			if err != nil {
				return err
			}
			assumptions, budget.Propagations = []cnf.Lit{within}, t.allowed/3+1
		}
		var outcome engine.Outcome
		switch outcome, err = p.solve(t, budget, assumptions...); {
		case err != nil:
		case outcome.Verdict == cnf.Satisfiable:
			p.stride = 2*min(p.stride, p.high-p.low) + 1
		case outcome.Verdict == cnf.Unsatisfiable:
			if err = t.raise(target + 1); err == nil {
				err = p.catchUp(t)
			}
		case p.best != nil:
			p.stride /= 4
		}
		if relaxed, ok := p.session.(engine.RelaxedSession); ok && err == nil {
			err = t.raise(relaxed.Bound())
		}
	}
	return err
}

// solve asks one question, and offers any solution. The verdict is Unknown if the budget runs out.
func (p *prover) solve(t *turn, budget engine.Budget, assumptions ...cnf.Lit) (engine.Outcome, error) {
	budget.Propagations = int64(math.Ceil(float64(budget.Propagations) / p.price))
	if budget.Propagations > 0 {
		budget.Propagations = max(budget.Propagations, p.leastBudget)
	}
	outcome, err := p.session.Solve(t.ctx, budget, assumptions...)
	if outcome.Verdict == cnf.Unknown && outcome.Conflicts == 0 && !p.relaxes && p.start == nil {
		p.leastBudget = 4 * outcome.Propagations
	}
	t.spent += int64(p.price*float64(outcome.Propagations)) + workPerConflict*outcome.Conflicts + int64(len(assumptions)) + workPerQuestion
	switch {
	case err != nil:
	case outcome.Verdict == cnf.Satisfiable && t.costOf(outcome.Values) > p.high:
		err = errWrongObjective
	case outcome.Verdict == cnf.Satisfiable:
		if err = t.offer(outcome.Values); err == nil {
			err = p.catchUp(t)
		}
	case outcome.Verdict == cnf.Unsatisfiable && len(assumptions) == 0:
		err = t.raise(p.high + 1)
	}
	return outcome, err
}
