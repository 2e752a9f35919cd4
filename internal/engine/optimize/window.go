package optimize

import (
	"errors"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// A model often allows far worse solutions than the best, as a schedule does whose horizon
// is the sum of all lengths. Most of its formula is then about values that no good solution
// has. So a large model is first encoded for a narrow window of costs above the lower bound,
// and encoded again if a better solution rules most of its values out. Every other model
// keeps one formula from start to end.

// A window is a session on the model as far as it has solutions within some range of costs.
type window struct {
	session engine.Session
	// conflicts is how many the session has met.
	conflicts int64
	// values is how many the variables have in all, and the costs go up to floor + reach.
	values, reach int
	// gapAtLook is the gap between the bounds when reopen last considered a new window.
	gapAtLook int
}

const (
	// A new formula must have this many times fewer values than the one it stands in for.
	shrinkage = 2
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
	return o.engine.Presolve(o.ctx, o.about(o.whole.Assuming(model.In{Var: o.goal.Var, Values: model.Between(low, high)})))
}

// firstSolution finds a solution, in the narrowest window that yields one soon.
func (o *optimizer) firstSolution() error {
	const firstShare = 64 // of the whole range of costs
	values := valuesIn(o.whole)
	for width := max(1, (o.high-o.low)/firstShare); values >= o.minValuesForWindows && width < (o.high-o.floor)/2; width *= 2 {
		limit := o.floor + width
		m, err := o.within(limit)
		if err != nil {
			return err
		}
		if valuesIn(m) > values/shrinkage {
			break
		}
		if err = o.open(m); err == nil {
			_, err = o.solve(o.windowBudget)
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
		return nil // the cores are closing the gap, and would be lost
	}
	reach := o.high - o.floor
	isNear := reach <= maxOrderedCosts && reach < o.reach/costShrinkage && o.conflicts >= o.firstTurn
	if !isNear && (o.values < o.minValuesForWindows || o.high-o.low > o.gapAtLook/2) {
		return nil
	}
	o.gapAtLook = o.high - o.low
	m, err := o.within(o.high)
	if err != nil || !isNear && valuesIn(m) > o.values/shrinkage {
		return err
	}
	return o.open(m)
}

// open starts a session on a presolved model, in place of any before it.
func (o *optimizer) open(m *model.Model) error {
	o.close()
	session, err := o.engine.Open(o.ctx, o.about(o.goal.loosened(m)))
	if err != nil {
		return err
	}
	costs := m.Domains()[o.goal.Var]
	reach := max(o.sign*costs.Min(), o.sign*costs.Max()) - o.floor
	o.window, o.cores = window{session: session, values: valuesIn(m), reach: reach, gapAtLook: o.high - o.low}, nil
	session.Prefer(o.best.Values)
	return nil
}

func (o *optimizer) close() {
	if o.session != nil {
		o.session.Close()
		o.session = nil
	}
}
