package integer

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// An Integer is a variable with the views that it has so far.
type Integer struct {
	Var    model.Var
	Values model.Domain

	views *Views
	// direct has the literal "it is this value" for each value, or 0 until one is needed.
	// It is complete from the start if isOneHot, and is otherwise read off the order.
	direct    []cnf.Lit
	numDirect int
	isOneHot  bool
	// group is the at-most-one group of the direct literals, or 0.
	group Group
	order Ladder
	// marks are the rungs that exist before the order does, by their values.
	marks map[int]cnf.Lit
	// bits are the value in binary, lowest first, in two's complement if it can be negative.
	bits []cnf.Lit
	// alias, if not nil, has the Booleans that this integer uses for its own.
	alias *alias
	// isHeld is set if a propagator reads it, and isUnspelled if only the search knows its value.
	isHeld, isUnspelled bool
}

// HasView reports whether the integer has any Booleans yet, its own or another's.
func (x *Integer) HasView() bool {
	return x.isOneHot || x.hasOrder() || x.marks != nil || x.bits != nil || x.alias != nil
}

// Name returns what the user calls the integer.
func (x *Integer) Name() string { return x.views.Name(x.Var) }

// IsBool reports whether the integer is a Boolean of the model.
func (x *Integer) IsBool() bool { return x.views.Model.IsBool(x.Var) }

// own runs encode for clauses that belong to the variable, and not to the rule at hand.
// Those of a helper that the rule has added stay with the rule.
func (x *Integer) own(encode func()) {
	if w := x.views.w; int(x.Var) < len(x.views.Map) {
		w.Within(emit.Origin{Kind: emit.ForVariable, Number: int32(x.Var)}, func() { w.Quietly(encode) })
	} else {
		w.Unless(nil, func() { w.Quietly(encode) })
	}
}

// newLit adds a Boolean that compares the integer with a value.
func (x *Integer) newLit(relation string, value int) cnf.Lit {
	return x.views.w.NewLit(func() string { return Says(x.views.Model, x.Var, relation, value) })
}

// Among returns the literal that says x is one of the values.
func (x *Integer) Among(values model.Domain, p emit.Polarity) cnf.Lit {
	if value := values.Min(); values.Len() == 1 && x.Values.Min() < value && value < x.Values.Max() {
		return x.Equals(value) // the commonest case, which need not go through a long domain
	}
	values = values.Intersect(x.Values)
	switch {
	case values == x.Values:
		return emit.True
	case values.Len() == 0:
		return emit.False
	case values.Len() == 1 && (x.isOneHot || x.Values.Min() < values.Min() && values.Min() < x.Values.Max()):
		return x.Equals(values.Min())
	}
	switch rest := x.Values.Minus(values); {
	case rest.Len() == 1 && values.Len() > 1:
		return -x.Among(rest, p.Flipped())
	case rest.Max() < values.Min():
		return x.AtLeast(values.Min())
	case values.Max() < rest.Min():
		return -x.AtLeast(rest.Min())
	}
	var options []cnf.Lit
	for low, high := range values.Intervals() {
		if x.isOneHot || low == high {
			for value := low; value <= high; value++ {
				options = append(options, x.Equals(value))
			}
		} else {
			options = append(options, x.between(low, high))
		}
	}
	return x.views.w.Or(p, options...)
}

func (x *Integer) between(low, high int) cnf.Lit {
	return x.views.w.And(x.AtLeast(low), -x.AtLeast(high+1))
}
