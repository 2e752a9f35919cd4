// Package count counts the models of a formula without listing them.
//
// It tries both values of a variable, and adds the two counts. After each such step
// the open clauses often fall into components that share no variable, and then their
// counts multiply. The same component comes up again and again, so counts are cached.
// This is the method of Cachet (Sang and others, 2004) and sharpSAT (Thurley, 2006).
//
// The search learns nothing from a dead end. After several in a row it asks a SAT
// solver whether the branch that it is in has any model at all.
package count

import (
	"context"
	"math/big"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// An Oracle returns a model of the formula in which the assumptions hold, or nil.
type Oracle func(ctx context.Context, assumptions []cnf.Lit) (cnf.Assignment, error)

// maxDeadEnds is how many dead ends in a row it takes to ask the oracle. An answer costs
// time in proportion to the whole formula, so a loose formula should need none.
const maxDeadEnds = 8

// bytesEach is about what the lists of the counter take for a variable or a short clause.
const bytesEach = 160

// Models returns the number of ways to set the shown variables that extend to a model.
// If shown is nil, every variable is shown.
func Models(ctx context.Context, f *cnf.Formula, shown []cnf.Var, oracle Oracle) (*big.Int, error) {
	if err := limit.Reserve(ctx, f.NumVars()+f.NumClauses(), bytesEach); err != nil {
		return nil, err
	}
	c := counter{ctx: ctx, oracle: oracle, splitter: newSplitter(f, shown)}
	if !c.assumeUnits(f) {
		return new(big.Int), nil
	}
	c.rank = ranks(ctx, &c.clauses)
	all := make([]cnf.Var, f.NumVars())
	for i := range all {
		all[i] = cnf.Var(i + 1)
	}
	count := c.product(all)
	if c.err != nil {
		return nil, c.err
	}
	return count, nil
}

// The counts that need no arithmetic. No count is changed once it has been returned.
var zero, one = big.NewInt(0), big.NewInt(1)

type counter struct {
	splitter
	cache cache
	ctx   context.Context
	err   error // once it is set, every count is 0

	oracle    Oracle
	decisions []cnf.Lit
	deadEnds  int            // since the last sign of a model
	refusals  int            // how often the oracle has found no model
	lastModel cnf.Assignment // the oracle's last, whose values are tried first
}

// product counts the ways to set those of the variables that are still open.
func (c *counter) product(vars []cnf.Var) *big.Int {
	components, free := c.split(vars)
	total, cached, refusals := one, c.cache.mark(), c.refusals
	for i := range components {
		count := c.component(&components[i])
		if count.Sign() == 0 {
			// The oracle judges the whole formula. It may have refused a branch of one
			// component because another has no model, which makes a count too low.
			if c.refusals > refusals {
				c.cache.forget(cached)
			}
			return zero
		}
		if total == one {
			total = count
		} else {
			total = new(big.Int).Mul(total, count)
		}
	}
	c.deadEnds = 0
	if free > 0 {
		total = new(big.Int).Lsh(total, uint(free))
	}
	return total
}

func (c *counter) component(part *component) *big.Int {
	if part.clauses == 1 { // one setting of its variables makes it false
		count := new(big.Int).Lsh(one, uint(part.shown))
		if part.shown == len(part.vars) {
			count.Sub(count, one)
		}
		return count
	}
	if count, ok := c.cache.counts[part.key]; ok {
		return count
	}
	lit := part.branch.Lit()
	if !c.lastModel.Holds(lit) {
		lit = -lit
	}
	count := c.branch(part, lit)
	if part.shown > 0 || count.Sign() == 0 { // with nothing shown, one model is enough
		count = new(big.Int).Add(count, c.branch(part, -lit))
	}
	c.cache.put(part.key, count)
	return count
}

// branch counts the models of a component in which the literal holds.
func (c *counter) branch(part *component, lit cnf.Lit) *big.Int {
	length := len(c.trail)
	c.decisions = append(c.decisions, lit)
	defer func() {
		c.undo(length)
		c.decisions = c.decisions[:len(c.decisions)-1]
	}()
	if c.err == nil {
		c.err = limit.Check(c.ctx)
	}
	if c.err != nil || !c.assume(lit) || c.deadEnds >= maxDeadEnds && !c.hasModel() {
		c.deadEnds++
		return zero
	}
	return c.product(part.vars)
}

func (c *counter) hasModel() bool {
	var model cnf.Assignment
	if model, c.err = c.oracle(c.ctx, c.decisions); model == nil {
		c.refusals++
		return false
	}
	c.lastModel, c.deadEnds = model, 0
	return true
}
