package encode

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// An integer is a variable with its views. The first that a rule asks for says that
// the variable has one value, and each later one is tied to an earlier one.
type integer struct {
	v      model.Var
	values model.Domain
	// direct has the literal "it is this value" for each value, or 0 until one is needed.
	// It is complete from the start if isOneHot, and is otherwise read off the order.
	direct    []cnf.Lit
	numDirect int
	isOneHot  bool
	order     ladder
	// marks are the rungs that exist before the order does, by their values.
	marks map[int]cnf.Lit
	// bits are the value in binary, lowest first, in two's complement if it can be negative.
	bits []cnf.Lit
	// group is the at-most-one group of the direct literals, or 0.
	group int32
	// alias, if not nil, has the Booleans that this integer uses for its own.
	alias *alias
}

// An alias is a way to have no Booleans of one's own. An integer is scale*source + offset,
// or else is 1 exactly when the condition of a rule holds.
type alias struct {
	source        *integer
	scale, offset int

	condition model.Constraint
	rule      int
	started   bool
}

// maxOneHot is the most values for which the direct view comes without an order.
const maxOneHot = 12

func (e *encoder) integer(v model.Var) *integer {
	if int(v) >= len(e.integers) {
		e.integers = append(e.integers, make([]*integer, len(e.domains)-len(e.integers))...)
	}
	if x := e.integers[v]; x != nil {
		return x
	}
	x := &integer{v: v, values: e.domains[v]}
	if int(v) < len(e.Map) && e.Map[v].First != 0 {
		if first := e.Map[v].First.Lit(); e.Map[v].Code != nil {
			x.order = ladder{[]int{0, 1}, []cnf.Lit{always, first, never}}
		} else {
			lits := make([]cnf.Lit, x.values.Len())
			for i := range lits {
				lits[i] = first + cnf.Lit(i)
			}
			e.setOneHot(x, lits)
		}
	}
	e.integers[v] = x
	return x
}

func (e *encoder) setOneHot(x *integer, lits []cnf.Lit) {
	x.direct, x.isOneHot = lits, true
	x.group = e.groups.add(len(lits), true, lits...)
}

func (x *integer) hasOrder() bool { return x.order.rungs != nil }

func (x *integer) hasView() bool {
	return x.isOneHot || x.hasOrder() || x.marks != nil || x.bits != nil || x.alias != nil
}

// isMostlyDirect reports whether rules have asked for most of the direct literals.
func (x *integer) isMostlyDirect() bool { return 2*x.numDirect > x.values.Len() }

func (x *integer) isScaled() bool { return x.alias != nil && x.alias.source != nil }

// A rung takes about four clauses, with its ties to the other views.
const (
	rungsPerRatio  = 32
	clausesPerRung = 4
)

// maxRungs is the most values of a variable that gets the order view.
func (e *encoder) maxRungs() int { return rungsPerRatio * ratios[e.thrift] }

func (e *encoder) fitsOrder(x *integer) bool {
	return x.hasOrder() || x.isOneHot || x.values.Len() <= e.maxRungs()
}

// own runs encode for clauses that belong to the variable, and not to the rule at hand.
func (e *encoder) own(x *integer, encode func()) {
	if !e.general || int(x.v) >= len(e.Map) {
		e.under(nil, encode)
		return
	}
	e.within(noRule, x.v, encode)
}

func (e *encoder) name(x *integer) string {
	return cmp.Or(e.model.Name(x.v), "helper "+strconv.Itoa(int(x.v)-len(e.Map)+1))
}

// equals returns the literal that says x has the value.
func (e *encoder) equals(x *integer, value int) cnf.Lit {
	size, i := x.values.Len(), x.values.Index(value)
	switch {
	case !x.values.Has(value):
		return never
	case x.direct != nil && x.direct[i] != 0:
		return x.direct[i]
	case size == 1:
		return always
	case x.isScaled():
		return e.equals(x.alias.source, (value-x.alias.offset)/x.alias.scale)
	case size == 2:
		return e.orderOf(x).rungs[1] * cnf.Lit(2*i-1)
	case !e.fitsOrder(x) && x.marks == nil && 0 < i && i < size-1:
		return e.bitsEqual(x, value)
	case !e.fitsOrder(x):
		return e.and(e.atLeast(x, value), -e.atLeast(x, value+1))
	case size <= maxOneHot && !x.hasView():
		e.own(x, func() { e.makeOneHot(x) })
		return x.direct[i]
	}
	rung, next := e.atLeast(x, value), e.atLeast(x, value+1)
	if x.direct == nil {
		x.direct, x.group = make([]cnf.Lit, size), e.groups.add(size, true)
	}
	e.own(x, func() { x.direct[i] = e.step(rung, next, e.meaningOf(x, "=", value)) })
	e.groups.join(x.group, x.direct[i])
	x.numDirect++
	return x.direct[i]
}

// step returns the literal for being on one rung and not on the next.
func (e *encoder) step(rung, next cnf.Lit, meaning func() string) cnf.Lit {
	switch {
	case rung == always:
		return -next
	case next == never:
		return rung
	}
	is := e.fresh(meaning)
	e.tie(is, rung, next)
	return is
}

func (e *encoder) tie(is, rung, next cnf.Lit) {
	e.define(-is, rung)
	e.define(-is, -next)
	e.define(-rung, next, is)
}

func (e *encoder) meaningOf(x *integer, relation string, value int) func() string {
	if !e.options.Describe {
		return nil
	}
	return func() string { return e.name(x) + relation + strconv.Itoa(value) }
}

func (e *encoder) makeOneHot(x *integer) {
	var lits []cnf.Lit
	for value := range x.values.Values() {
		lits = append(lits, e.fresh(e.meaningOf(x, "=", value)))
	}
	e.clause(lits...)
	e.atMostOne(slices.Clone(lits))
	e.setOneHot(x, lits)
}

// atLeast returns the literal that says x is no less than the value.
func (e *encoder) atLeast(x *integer, value int) cnf.Lit {
	switch {
	case value <= x.values.Min():
		return always
	case value > x.values.Max():
		return never
	case x.isScaled() && !x.hasOrder():
		a := x.alias
		if a.scale < 0 {
			return -e.atLeast(a.source, bounds.Floor(value-a.offset, a.scale)+1)
		}
		return e.atLeast(a.source, bounds.Ceil(value-a.offset, a.scale))
	case e.usesMarks(x):
		return e.mark(x, value)
	case e.fitsOrder(x):
		return e.orderOf(x).atLeast(value)
	}
	return e.bitsAtLeast(x, value)
}

// orderOf returns the order view.
func (e *encoder) orderOf(x *integer) ladder {
	switch {
	case x.hasOrder():
	case x.isScaled():
		x.order = e.orderOf(x.alias.source).mapped(x.alias.scale, x.alias.offset)
	case x.alias != nil && !x.alias.started:
		e.adoptCondition(x)
	default:
		e.indulge(clausesPerRung*float64(x.values.Len()), clausesPerRung*rungsPerRatio)
		e.own(x, func() { e.makeOrder(x) })
	}
	return x.order
}

func (e *encoder) makeOrder(x *integer) {
	x.order = e.newLadder(slices.Collect(x.values.Values()), x.marks, func(value int) string {
		if e.model.IsBool(x.v) {
			return e.name(x)
		}
		return e.meaningOf(x, ">=", value)()
	})
	if x.marks = nil; x.isOneHot {
		for i, is := range x.direct {
			e.tie(is, x.order.rungs[i], x.order.rungs[i+1])
		}
	}
	if x.bits != nil {
		e.tieBits(x)
	}
}

// among returns the literal that says x is one of the values.
func (e *encoder) among(x *integer, values model.Domain, p polarity) cnf.Lit {
	values = values.Intersect(x.values)
	rest := x.values.Minus(values)
	switch {
	case rest.Len() == 0:
		return always
	case values.Len() == 0:
		return never
	case values.Len() == 1 && (x.isOneHot || x.values.Min() < values.Min() && values.Min() < x.values.Max()):
		return e.equals(x, values.Min())
	case rest.Len() == 1 && values.Len() > 1:
		return -e.among(x, rest, p.flipped())
	case rest.Max() < values.Min():
		return e.atLeast(x, values.Min())
	case values.Max() < rest.Min():
		return -e.atLeast(x, rest.Min())
	}
	var options []cnf.Lit
	for low, high := range values.Intervals() {
		if x.isOneHot || low == high {
			for value := low; value <= high; value++ {
				options = append(options, e.equals(x, value))
			}
		} else {
			options = append(options, e.and(e.atLeast(x, low), -e.atLeast(x, high+1)))
		}
	}
	return e.or(p, options...)
}
