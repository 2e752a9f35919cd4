package optimize

import (
	"errors"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

// A model often allows far worse solutions than the best, as a schedule does whose horizon
// is the sum of all lengths. Most of its formula is then about values that no good solution
// has. So a large model is first encoded for a narrow window of costs above the lower bound,
// and encoded again if a better solution rules most of its values out. Every other model
// keeps one formula from start to end.

const (
	// A model with fewer values than this is cheap as it is.
	minValuesForWindows = 3000
	// A new formula must have this many times fewer values than the one it stands in for.
	shrinkage = 2
	// windowBudget is how many conflicts a window gets to show that it has a solution.
	windowBudget = 2000
	// A sum with up to maxOrderedCosts values can be added in the order encoding, which
	// propagates far better than adders. It is worth a new formula if the old one allows
	// costShrinkage times as many.
	maxOrderedCosts, costShrinkage = 1000, 4
)

// valuesIn counts the values of a model's variables, where a wide one counts as no more
// than an order encoding would take.
func valuesIn(m *model.Model) (count int) {
	const most = 10_000
	for _, domain := range m.Domains() {
		count += min(domain.Len(), most)
	}
	return count
}

// within returns the model narrowed to the costs that are still looked for, up to the limit.
func (o *optimizer) within(limit int) (*model.Model, error) {
	low, high := o.low, limit
	if o.sign < 0 {
		low, high = -high, -low
	}
	return sat.Presolve(o.ctx, o.whole.Assuming(model.In{Var: o.goal.Var, Values: model.Between(low, high)}), o.options, o.query.Stats)
}

// firstSolution finds a solution, in the narrowest window that yields one soon.
func (o *optimizer) firstSolution() error {
	const firstShare = 64 // of the whole range of costs
	values := valuesIn(o.whole)
	for width := max(1, (o.high-o.low)/firstShare); values >= minValuesForWindows && width < (o.high-o.floor)/2; width *= 2 {
		limit := o.floor + width
		m, err := o.within(limit)
		if err != nil {
			return err
		}
		if valuesIn(m) > values/shrinkage {
			break
		}
		if err = o.open(m); err == nil {
			_, err = o.solve(windowBudget)
		}
		switch {
		case o.best.Values != nil || err != nil && !errors.Is(err, errFinished):
			return err
		case err != nil:
			o.low = limit + 1
		}
	}
	m, err := o.whole, error(nil)
	if o.low > o.floor {
		m, err = o.within(o.high)
	}
	if err == nil {
		err = o.open(m)
	}
	if err == nil {
		_, err = o.solve(0)
	}
	return err
}

// reopen starts on a new formula if the best solution has made the model much smaller, or
// has brought the cost within the reach of an order encoding. It only looks each time that
// the gap between the bounds has halved.
func (o *optimizer) reopen() error {
	if o.cores != nil && o.cores.stalls == 0 {
		return nil // the cores are paying, and would be lost
	}
	reach := o.high - o.floor
	isNear := reach <= maxOrderedCosts && reach < o.reach/costShrinkage && o.conflicts() >= firstTurn
	if !isNear && (o.values < minValuesForWindows || o.high-o.low > o.gapAtLook/2) {
		return nil
	}
	o.gapAtLook = o.high - o.low
	m, err := o.within(o.high)
	if err != nil || !isNear && valuesIn(m) > o.values/shrinkage {
		return err
	}
	return o.open(m)
}

// open starts a session on a narrowed model.
func (o *optimizer) open(m *model.Model) (err error) {
	if o.encoded, err = sat.Encode(o.ctx, o.goal.loosened(m), o.options, o.query.Stats); err != nil {
		return err
	}
	sat.Release(o.session)
	// The formula goes on growing, and a session may read it late.
	o.session, o.loaded = o.solver.Load(o.encoded.Formula.Clone()), o.encoded.Formula.NumClauses()
	o.controls, _ = o.session.(cdcl.Controls)
	o.values, o.gapAtLook, o.cores = valuesIn(m), o.high-o.low, nil
	costs := m.Domains()[o.goal.Var]
	o.reach = max(o.sign*costs.Min(), o.sign*costs.Max()) - o.floor
	o.phases = o.phases[:0]
	for v, value := range o.best.Values {
		o.phases = appendPhases(o.phases, o.encoded.Map[v], value)
	}
	o.steer()
	return nil
}

// steer starts the search at the best solution, but with nothing paid for (Nadel, 2019).
func (o *optimizer) steer() {
	if o.controls != nil {
		o.controls.Prefer(o.phases...)
		for _, soft := range o.encoded.Soft {
			o.controls.Prefer(soft.Lit)
		}
	}
}

// appendPhases appends the literals that hold when a variable has the value.
func appendPhases(lits []cnf.Lit, block encode.Block, value int) []cnf.Lit {
	if block.Code == nil {
		return lits
	}
	index := block.Values.Index(value)
	for i, lit := range block.Code.Lits {
		if view := block.Code.View; view == encode.DirectView && i != index || view == encode.OrderView && i >= index ||
			view == encode.BinaryView && value>>i&1 == 0 {
			lit = -lit
		}
		lits = append(lits, lit)
	}
	return lits
}
