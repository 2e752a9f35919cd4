package linear

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// A Meaning says that a Boolean of the rows, or its negation, holds exactly when a variable has one of some values.
type Meaning struct {
	Boolean   model.Var
	IsNegated bool
	model.In
}

// Meanings returns those for the stated variables. Call it after Rows.
func (c *Collector) Meanings() (meanings []Meaning) {
	for x := range c.views.WithOwnLiterals() {
		add := func(lit cnf.Lit, values model.Domain) {
			if v, ok := c.held[column{boolean: lit.Var()}]; ok && int(x.Var) < len(c.views.Map) {
				meanings = append(meanings, Meaning{v, lit < 0, model.In{Var: x.Var, Values: values}})
			}
		}
		rungs, values := x.Literals()
		for _, l := range rungs {
			add(l.Lit, model.Between(l.Value, x.Values.Max()))
		}
		for _, l := range values {
			add(l.Lit, model.Of(l.Value))
		}
	}
	return meanings
}

// tie relates an integer and those of its literals that some row has. The rungs among them cut
// its values into stretches. It is in a stretch if it is on the rung before and not on the rung
// after, and then it has at most one of the values there.
func (c *Collector) tie(x *integer.Integer) {
	isUnused := func(l integer.Literal) bool { return !c.used[column{boolean: l.Lit.Var()}] }
	rungs, values := x.Literals()
	rungs, values = slices.DeleteFunc(rungs, isUnused), slices.DeleteFunc(values, isUnused)
	if n := len(rungs) + len(values); n == 0 || n == 1 && !c.used[column{x: x}] {
		return
	}
	var low, high form
	from := integer.Literal{Lit: emit.True, Value: x.Values.Min()}
	for _, to := range append(rungs, integer.Literal{Lit: emit.False, Value: x.Values.Max() + 1}) {
		// The form other is 1 if x is in the stretch, with none of the values that have a literal.
		other, named := count([]cnf.Lit{from.Lit, -to.Lit}, 1, -1), []int(nil)
		for ; len(values) > 0 && values[0].Value < to.Value; values = values[1:] {
			other.addLit(-1, values[0].Lit)
			low.addLit(values[0].Value, values[0].Lit)
			high.addLit(values[0].Value, values[0].Lit)
			named = append(named, values[0].Value)
		}
		rest := x.Values.Intersect(model.Between(from.Value, to.Value-1)).Minus(model.Among(named...))
		if c.state(other.negated(), rest.Len() == 0); rest.Len() > 0 {
			low, high = low.plus(rest.Min(), other), high.plus(rest.Max(), other)
		}
		from = to
	}
	if c.used[column{x: x}] {
		c.between(formOf(sum.Of(x)), low, high)
	}
}
