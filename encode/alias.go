package encode

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// findAliases looks for rules that only give something a second name: a Boolean for a
// condition, or a variable for a multiple of another. Both names then use the same
// Booleans. It is for rules that always bind.
func (e *encoder) findAliases() {
	for i, rule := range e.stated.Rules() {
		if e.isSwitched(rule) {
			continue
		}
		switch c := rule.Constraint.(type) {
		case model.Iff:
			_ = e.aliasCondition(c.A, c.B, i) || e.aliasCondition(c.B, c.A, i)
		case model.Linear:
			if c.Op == model.Equal && len(c.Terms) == 2 {
				_ = e.aliasMultiple(c.Terms[0], c.Terms[1], c.Total) || e.aliasMultiple(c.Terms[1], c.Terms[0], c.Total)
			}
		}
	}
}

func (e *encoder) aliasCondition(name, condition model.Constraint, rule int) bool {
	v, ok := name.(model.Var)
	if !ok || e.domains[v] != model.Range(0, 1) || e.integer(v).hasView() {
		return false
	}
	e.integer(v).alias = &alias{condition: condition, rule: rule}
	return true
}

// adoptCondition encodes the rule that defines x, now that its literal is needed.
func (e *encoder) adoptCondition(x *integer) {
	x.alias.started = true
	e.within(x.alias.rule, noVar, func() {
		lit := e.literal(x.alias.condition, exact)
		if x.hasOrder() { // the condition led back to x, which got a Boolean on the way
			e.same(x.order.rungs[1], lit)
			return
		}
		x.order = ladder{[]int{0, 1}, []cnf.Lit{always, lit, never}}
		e.describe(lit, func() string { return e.name(x) })
	})
}

// definedBy returns the Boolean that the rule is the alias of, or nil.
func (e *encoder) definedBy(rule int, c model.Iff) *integer {
	for _, side := range [...]model.Constraint{c.A, c.B} {
		if v, ok := side.(model.Var); ok {
			if x := e.integer(v); x.alias != nil && x.alias.condition != nil && x.alias.rule == rule {
				return x
			}
		}
	}
	return nil
}

// aliasMultiple takes the rule own + other = total. The rule then comes to nothing,
// because a form counts an alias as its source.
func (e *encoder) aliasMultiple(own, other model.Term, total int) bool {
	x, source := e.integer(own.Var), e.integer(other.Var)
	sign := own.Coefficient
	if sign != 1 && sign != -1 || x.hasView() || x.values.Len() < 2 || !e.fitsOrder(source) {
		return false
	}
	for s := source; s.isScaled(); s = s.alias.source {
		if s.alias.source == x {
			return false
		}
	}
	image, ok := bounds.Image(source.values, -sign*other.Coefficient, sign*total)
	if ok = ok && image == x.values; ok {
		x.alias = &alias{source: source, scale: -sign * other.Coefficient, offset: sign * total}
	}
	return ok
}
