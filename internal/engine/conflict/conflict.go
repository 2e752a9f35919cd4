// Package conflict finds a minimal set of things that cannot all hold. Each thing has
// a selector: a literal without which it says nothing. So every question goes to one
// session, which keeps what it has learnt, and differs only in what it assumes.
package conflict

import (
	"context"
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/solver"
)

// ErrSatisfiable reports that there is no conflict to find.
var ErrSatisfiable = errors.New("nothing clashes: there is a solution")

// Minimise returns selectors that cannot all be true, though any fewer of them can, in
// the order given. It leaves those true in the session, and the others false.
//
// It leaves out the last open selector. If the rest can hold, that one is needed. If
// not, the solver names the selectors that it used, and all the others go at once. A
// solver that names them all is given twice as many to do without the next time.
func Minimise(ctx context.Context, session solver.Session, selectors []cnf.Lit) ([]cnf.Lit, error) {
	needed := map[cnf.Lit]bool{}
	selectors = slices.DeleteFunc(slices.Clone(selectors), func(selector cnf.Lit) bool {
		_, repeated := needed[selector] // leaving out one copy would leave out nothing
		needed[selector] = false
		return repeated
	})
	open := slices.Clone(selectors)
	for without := 0; without == 0 || len(open) > 0; {
		rest := open[:max(0, len(open)-without)]
		result, err := session.Solve(ctx, rest...)
		switch {
		case err != nil:
			return nil, err
		case result.Verdict == cnf.Unsatisfiable:
			if open = keepCore(session, open, result.Core); len(open) < len(rest) {
				without = 1
			} else {
				without = max(1, 2*without)
			}
		case without == 0:
			return nil, ErrSatisfiable
		case len(open)-len(rest) > 1:
			without = (len(open) - len(rest)) / 2
		default:
			needed[open[len(rest)]] = true
			session.Add(open[len(rest)])
			open = rest
		}
	}
	return slices.DeleteFunc(selectors, func(selector cnf.Lit) bool { return !needed[selector] }), nil
}

// keepCore returns the open selectors that are in the core, and turns off the others.
func keepCore(session solver.Session, open, core []cnf.Lit) []cnf.Lit {
	core = slices.Sorted(slices.Values(core))
	return slices.DeleteFunc(open, func(selector cnf.Lit) bool {
		_, used := slices.BinarySearch(core, selector)
		if !used {
			session.Add(-selector)
		}
		return !used
	})
}
