package model

import "iter"

// A rich constraint is one that engines need not know, because it can be stated in
// simpler ones. It has one file, with its Holds and its lowering.
type rich interface {
	// lower requires constraints that can all hold, for some values of the helpers
	// that it adds, exactly when this one does. They may be rich themselves.
	lower(*lowering)
}

// A deniable constraint is a rich one whose Not has a lowering too.
type deniable interface{ lowerNot(*lowering) }

// Lower yields simpler constraints that together say what c says, given the domains
// of m. It adds the helpers that they need to m, so call it on a model from Extend.
// It reports false if c is simple already, or is the Not of a constraint that can
// only be required. Engines call it; to state a model you never need it.
func (m *Model) Lower(c Constraint) (parts iter.Seq[Constraint], ok bool) {
	var lower func(*lowering)
	if r, isRich := c.(rich); isRich {
		lower = r.lower
	} else if not, isNot := c.(Not); isNot {
		if d, isDeniable := not.Of.(deniable); isDeniable {
			lower = d.lowerNot
		}
	}
	return func(yield func(Constraint) bool) {
		if lower == nil {
			return
		}
		l := &lowering{m: m, yield: yield}
		defer func() {
			if l.stopped {
				_ = recover() // it is the panic of require
			}
		}()
		lower(l)
	}, lower != nil
}

// A lowering takes the parts of one rich constraint.
type lowering struct {
	m       *Model
	yield   func(Constraint) bool
	stopped bool
}

// require hands on one part. When no more are wanted, as at a timeout, it does not
// return, so that the loops of a lowering need no way out of their own.
func (l *lowering) require(c Constraint) {
	if l.stopped = !l.yield(l.m.normal(c)); l.stopped {
		panic("model: the lowering was stopped")
	}
}

// domain returns the values that v may still take. It is never empty.
func (l *lowering) domain(v Var) Domain { return l.m.domains[v] }

func (l *lowering) newBool() Var { return l.m.NewHelperBool("") }

// newInt adds a helper, whose domain must not be empty.
func (l *lowering) newInt(domain Domain) Var { return l.m.NewHelper("", domain) }
