// Package lower restates a rich constraint, such as a circuit, in simpler ones, so that no
// engine needs to know it. Each rich constraint has a file. What it means is its Holds in
// package model, which shares no code with this package and so can judge it.
package lower

import (
	"fmt"
	"iter"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// Parts yields simpler constraints that can all hold, for some values of the helpers that
// they need, exactly when c does. It adds those helpers to m, so m should come from Extend.
// The name of each helper says what it means, in terms of the variables of c.
//
// Parts reports false if c is simple already, or is a Not that has no lowering.
func Parts(m *model.Model, c model.Constraint) (parts iter.Seq[model.Constraint], ok bool) {
	lower := loweringOf(c)
	return func(yield func(model.Constraint) bool) {
		l := &lowering{m: m, yield: yield}
		defer func() {
			if l.stopped {
				_ = recover() // it is the panic of require
			}
		}()
		if lower != nil {
			lower(l)
		}
	}, lower != nil
}

func loweringOf(constraint model.Constraint) func(*lowering) {
	switch c := constraint.(type) {
	case model.Circuit:
		return circuit(c).lower
	case model.Connected:
		return connected(c).lower
	case model.Cumulative:
		return cumulative(c).lower
	case model.Inverse:
		return inverse(c).lower
	case model.NoOverlap:
		return noOverlap(c).lower
	case model.Not:
		switch c := c.Of.(type) {
		case model.Circuit:
			return circuit(c).lowerNot
		case model.Connected:
			return connected(c).lowerNot
		case model.Cumulative:
			return cumulative(c).lowerNot
		case model.NoOverlap:
			return noOverlap(c).lowerNot
		}
	}
	return nil
}

// A lowering takes the parts of one rich constraint.
type lowering struct {
	m       *model.Model
	yield   func(model.Constraint) bool
	stopped bool
}

// require hands on one part. When no more are wanted, as at a timeout, it does not
// return, so that the loops of a lowering need no way out of their own.
func (l *lowering) require(c model.Constraint) {
	if l.stopped = !l.yield(c); l.stopped {
		panic("lower: no more parts are wanted")
	}
}

// domain returns the values that v may still take. It is never empty.
func (l *lowering) domain(v model.Var) model.Domain { return l.m.Domains()[v] }

// newBool adds a helper, named by the statement that it stands for.
func (l *lowering) newBool(meaning string, args ...any) model.Var {
	return l.m.NewHelperBool(fmt.Sprintf(meaning, args...))
}

// newInt adds a helper, whose domain must not be empty. A name of several words is in
// brackets, since the encoder puts it into comparisons.
func (l *lowering) newInt(domain model.Domain, meaning string, args ...any) model.Var {
	return l.m.NewHelper(fmt.Sprintf(meaning, args...), domain)
}

// variable returns a variable that equals e, and requires that e has a value.
func (l *lowering) variable(e model.Expr) model.Var {
	switch e := e.(type) {
	case model.Var:
		return e
	case model.Const:
		return l.newInt(model.Of(int(e)), "%d", e)
	}
	values := bounds.Values(bounds.Domains(l.m.Domains()), e)
	if values.Len() == 0 {
		values = model.Of(0) // the comparison then fails
	}
	v := l.newInt(values, "(%s)", l.m.Describe(e))
	l.require(model.Eq(v, e))
	return v
}

// hasValue holds unless e divides by zero or indexes out of range.
func hasValue(e model.Expr) model.Constraint {
	return model.Eq(model.Product{A: model.Const(0), B: e}, model.Const(0))
}

func (l *lowering) names(vars []model.Var) []string {
	return lists.Map(vars, l.m.Name)
}
