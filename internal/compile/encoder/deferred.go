package encoder

import (
	"iter"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// This file hands large rules over to the search, where package lazy enforces them. Each
// rule is judged by its own size, at the place that would spell its clauses.

// A Deferred is a rule that has no clauses. Every part of its constraint is a variable,
// which may be a helper of the encoder's. A Linear is an upper bound, a Compare says
// that a product equals a variable, and an And is what follows from a Connected and its size.
type Deferred struct {
	Constraint model.Constraint
	// When are Booleans. The rule binds only if all of them hold.
	When []model.Var
}

// SmallRule is the most vertices, nodes or tasks of a rule that keeps its clauses. Tests
// lower it.
var SmallRule = 8

// HasLargeRule reports whether Extras.OnDemand is sure to defer a rule that would take very many clauses.
func HasLargeRule(m *model.Model) bool {
	var isLarge func(model.Constraint) bool
	isLarge = func(constraint model.Constraint) bool {
		switch c := constraint.(type) {
		case model.And:
			return !all(c, func(part model.Constraint) bool { return !isLarge(part) })
		case model.Connected:
			return len(c.Chosen) > SmallRule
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

// deferRule leaves a constraint to the search, under the condition at hand.
func (e *Encoder) deferRule(c model.Constraint) {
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
	if !e.extras.OnDemand || x.Values.Min() < 0 || y.Values.Min() < 0 || min(x.Values.Len(), y.Values.Len()) > wideFactor || !multipliesSafely(x, y) {
		return false
	}
	e.deferRule(model.Eq(model.Product{A: x.Hold(), B: y.Hold()}, e.views.Of(z).Hold()))
	return true
}

// deferRich reports whether it has left a rich constraint to the search.
func (e *Encoder) deferRich(constraint model.Constraint) bool {
	c, ok := constraint.(model.Connected)
	if !ok || !e.extras.OnDemand || len(c.Chosen) <= SmallRule {
		return false
	}
	e.deferConnected(c)
	return true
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
