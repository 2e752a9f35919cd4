package encoder

import (
	"iter"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// This file hands large rules over to the search, where package lazy enforces them. Each
// rule is judged by its own size, at the place that would spell its clauses.

// A Deferred is a rule that has no clauses.
type Deferred struct {
	// Constraint is a Choice, a Table, a Circuit, or a model.Constraint whose parts are all variables, which
	// may be helpers of the encoder's. A Linear is an upper bound. A Compare says that a product
	// equals its result, where each of the three is a Term with the coefficient 1 or -1.
	Constraint any
	// When are Booleans. The rule binds only if all of them hold.
	When []model.Var
}

// A Choice says that Sign times the Result is no less than Sign times some option. If Chosen is
// not nil, at least one of those Booleans holds, and each says so of its option.
type Choice struct {
	Result          model.Var
	Options, Chosen []model.Var
	Sign            int
}

// A Table has in Is, for each column, nothing or a Boolean for each value.
type Table struct {
	model.Table
	Is [][]model.Var
}

// A Circuit says only that there is no second cycle. Is has a Boolean for each value of each node.
type Circuit struct {
	model.Circuit
	Is [][]model.Var
}

// The most clauses, roughly, of a rule that keeps them. Tests lower them.
var (
	SmallChoice   = 500
	SmallSchedule = 2_000
	SmallCircuit  = 150_000
	SmallTable    = 20_000
)

// SmallRule is the most vertices, nodes or tasks of a rule that keeps its clauses. Tests
// lower it.
var SmallRule = 8

// HasLargeRule reports whether Extras.OnDemand will defer a rule that would take very many clauses.
func HasLargeRule(m *model.Model) bool {
	var isLarge func(model.Constraint) bool
	isLarge = func(constraint model.Constraint) bool {
		switch c := constraint.(type) {
		case model.And:
			return !all(c, func(part model.Constraint) bool { return !isLarge(part) })
		case model.Connected:
			return len(c.Chosen) > SmallRule
		case model.Circuit:
			return isLargeCircuit(c, m.Domains())
		}
		return false
	}
	return !all(m.Rules(), func(rule model.Rule) bool { return !isLarge(rule.Constraint) })
}

// NeedsPropagators reports whether the formula alone says less than the model.
func (e *Encoder) NeedsPropagators() bool {
	for range e.Unspelled() {
		return true
	}
	return e.Search != nil || len(e.Deferred) > 0 || e.Relaxation != nil
}

// TakeDeferred yields the deferred rules and forgets each, so that a million are not held twice.
// A formula with selectors keeps them, since it goes to one solver after another.
func (e *Encoder) TakeDeferred(yield func(Deferred) bool) {
	for i, rule := range e.Deferred {
		if !e.extras.Selectors {
			e.Deferred[i] = Deferred{}
		}
		if !yield(rule) {
			return
		}
	}
}

// Unspelled yields the variables whose values only the search knows. Their blocks of the
// Map have neither a run nor a Code.
func (e *Encoder) Unspelled() iter.Seq[model.Var] { return e.views.Unspelled() }

// Rungs returns the values of a variable of a Deferred rule, or an unspelled one. It also
// returns its literals, and the value that each says it reaches.
func (e *Encoder) Rungs(v model.Var) (domain model.Domain, values []int, lits []cnf.Lit) {
	values, lits = e.views.Rungs(v)
	return e.domain(v), values, lits
}

// Continue makes Literal and Counter write to a running solver from now on. For an
// unspelled variable, they ask atLeast.
func (e *Encoder) Continue(solver emit.Sink, atLeast func(v model.Var, value int) cnf.Lit) {
	e.w.Sink, e.views.AtLeastInSearch = solver, atLeast
}

// Shed forgets what only the rules have needed, once the solver and its propagators have them.
// Literal and Counter go on working, but share less with the formula.
func (e *Encoder) Shed() {
	e.Formula, e.Deferred, e.Relaxation, e.defines, e.results = nil, nil, nil, nil, nil
	e.w.Shed()
	e.views.Shed()
}

// deferRule leaves a constraint to the search, under the condition at hand.
func (e *Encoder) deferRule(c any) {
	rule := Deferred{Constraint: c}
	for _, excuse := range e.w.Condition() {
		rule.When = append(rule.When, e.views.HoldLit(-excuse))
	}
	e.Deferred = append(e.Deferred, rule)
	e.w.Poll(len(e.Deferred))
}

// deferSum leaves it to the search that a form is at most 0.
func (e *Encoder) deferSum(f sum.Form) {
	c := model.Linear{Terms: make([]model.Term, len(f.Terms)), Op: model.AtMost, Total: -f.Constant}
	for i, t := range f.Terms {
		if t.X != nil {
			c.Terms[i] = t.X.Hold().Times(t.Weight)
		} else {
			c.Terms[i] = e.views.HoldLit(t.Lit).Times(t.Weight)
		}
	}
	e.deferRule(c)
}

// deferProduct reports whether it has left z = x*y to the search. Bounds say little about
// the factors of a number, so two wide factors are left to their bits.
func (e *Encoder) deferProduct(x, y *integer.Integer, z model.Var) bool {
	const wideFactor = 1 << 16
	if !e.extras.OnDemand || min(x.Values.Len(), y.Values.Len()) > wideFactor || !multipliesSafely(x, y) {
		return false
	}
	// The propagator takes no negative factor, so there is one for each pair of signs.
	eachSign := func(x *integer.Integer, encode func(model.Term)) {
		e.w.When(x.AtLeast(0), func() { encode(x.Hold().Times(1)) })
		e.w.When(-x.AtLeast(0), func() { encode(x.Hold().Times(-1)) })
	}
	eachSign(x, func(a model.Term) {
		eachSign(y, func(b model.Term) {
			e.deferRule(model.Eq(model.Product{A: a, B: b}, e.views.Of(z).Hold().Times(a.Coefficient*b.Coefficient)))
		})
	})
	return true
}

// hold says that a propagator reads the variables, and returns them.
func (e *Encoder) hold(vars ...model.Var) []model.Var {
	for _, v := range vars {
		e.views.Of(v).Hold()
	}
	return vars
}

// holdValues returns for each of the values a Boolean that says v has it.
func (e *Encoder) holdValues(v model.Var, values model.Domain) (is []model.Var) {
	for value := range values.Values() {
		is = append(is, e.views.HoldLit(e.views.Is(v, value)))
	}
	return is
}

// isLargeChoice reports whether it takes many clauses to compare z with each option.
func (e *Encoder) isLargeChoice(options []model.Var, z model.Var) bool {
	if !e.extras.OnDemand {
		return false
	}
	clauses := 0
	for _, v := range options {
		clauses += min(e.domain(v).Len(), e.domain(z).Len(), maxListed)
	}
	const fewPerOption = 4
	return clauses > max(SmallChoice, fewPerOption*len(options)) || !e.allFitOrder(options) || !e.views.FitsOrder(z)
}

// deferElement reports whether it has left it to the search that z is the entry which the index
// names. There is an entry for each of the named values.
func (e *Encoder) deferElement(index model.Var, named model.Domain, entries []model.Var, z model.Var) bool {
	if len(entries) < 2 || !e.isLargeChoice(entries, z) {
		return false
	}
	chosen := e.holdValues(index, named)
	e.w.When(e.views.Of(index).Among(named, emit.Exact), func() {
		e.deferRule(Choice{e.hold(z)[0], e.hold(entries...), chosen, 1})
		e.deferRule(Choice{z, entries, chosen, -1})
	})
	return true
}

// deferTable reports whether it has left a table to the search. So many of its rows fit the domains.
func (e *Encoder) deferTable(c model.Table, rows int) bool {
	const fewValues = 64
	isListed := func(v model.Var) bool { return e.domain(v).Len() <= max(maxListed, rows) }
	if !e.extras.OnDemand || rows*len(c.Vars) <= SmallTable || !all(c.Vars, isListed) {
		return false
	}
	rule := Table{c, make([][]model.Var, len(c.Vars))}
	for i, v := range e.hold(c.Vars...) {
		if e.domain(v).Len() <= fewValues {
			rule.Is[i] = e.holdValues(v, e.domain(v))
		}
	}
	e.deferRule(rule)
	return true
}

// deferCumulative reports whether it has left a resource to the search.
func (e *Encoder) deferCumulative(c model.Cumulative) bool {
	clauses := 0 // for each task, one at each time
	for _, t := range c.Tasks {
		start := bounds.Of(e.domains(), t.Start)
		clauses += min(start.High-start.Low, maxListed) + 1
	}
	if clauses <= SmallSchedule {
		return false
	}
	held := func(part model.Expr, isSize bool) model.Var {
		e.require(hasValue(part), true)
		v := e.variableOf(part)
		if isSize {
			e.require(v.AtLeast(0), true)
		}
		return e.hold(v)[0]
	}
	rule := model.Cumulative{Capacity: held(c.Capacity, true)}
	for i, t := range c.Tasks {
		rule.Tasks = append(rule.Tasks, model.Interval{Start: held(t.Start, false), Length: held(t.Length, true)})
		rule.Demands = append(rule.Demands, held(c.Demands[i], true))
	}
	e.deferRule(rule)
	return true
}

// isLargeCircuit goes by the clauses. They bypass one node after another, and each such step may
// touch every arc.
func isLargeCircuit(c model.Circuit, domains []model.Domain) bool {
	const mostNodes = 46_000 // the propagator's note holds two of them
	n, arcs := len(c.Next), 0
	for _, v := range c.Next {
		arcs += min(domains[v].Len(), n)
	}
	return 1 < n && n <= mostNodes && float64(arcs)*float64(n) > float64(SmallCircuit)
}

// deferCircuit reports whether it has left it to the search to find short cycles.
func (e *Encoder) deferCircuit(c model.Circuit) bool {
	nodes := model.Between(c.First, c.First+len(c.Next)-1)
	isNode := func(v model.Var) bool { return e.domain(v).Minus(nodes).Len() == 0 } // presolve mostly sees to that
	if !isLargeCircuit(c, e.domains()) || !all(c.Next, isNode) {
		return false
	}
	e.differ(c.Next)
	rule := Circuit{Circuit: c}
	for i, v := range e.hold(c.Next...) {
		if rule.Is = append(rule.Is, e.holdValues(v, e.domain(v))); !c.Partial {
			e.w.Clause(-e.views.Is(v, c.First+i))
		}
	}
	e.deferRule(rule)
	return true
}

// deferRich reports whether it has left a rich constraint to the search.
func (e *Encoder) deferRich(constraint model.Constraint) bool {
	if !e.extras.OnDemand {
		return false
	}
	switch c := constraint.(type) {
	case model.Connected:
		if len(c.Chosen) > SmallRule {
			e.deferConnected(c)
			return true
		}
	case model.Circuit:
		return e.deferCircuit(c)
	case model.Cumulative:
		return e.deferCumulative(c)
	}
	return false
}

// holdSearched lets the search read the variables that the model has an order for.
func (e *Encoder) holdSearched() {
	if search := meta.Of(e.stated).Search; search != nil && e.extras.OnDemand && !e.extras.Selectors {
		e.Search = search
		for _, step := range search.Steps {
			for _, v := range step.Vars {
				e.views.Of(model.Var(v)).Hold()
			}
		}
	}
}

// DirectView has for each value of a variable the literal "it is this", or 0. It is nil if
// there is none at all.
func (e *Encoder) DirectView(v model.Var) []cnf.Lit { return e.views.Of(v).DirectView() }

// tieHeldBits says that an integer which has both bounds in the search and bits in the
// formula is the sum of those bits.
func (e *Encoder) tieHeldBits() {
	for x := range e.views.HeldInBinary() {
		f := sum.Of(x)
		for place, bit := range x.Bits() {
			f.AddLit(-x.SignOf(place)<<place, bit)
		}
		e.deferSum(f)
		e.deferSum(f.Times(-1, 0))
	}
}
