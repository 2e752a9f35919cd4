package encoder

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/model"
)

// findAliases looks for rules that only give something a second name: a Boolean for a
// condition, or a variable for a multiple of another. Both names then use the same
// Booleans. It is for rules that always bind.
func (e *Encoder) findAliases() {
	rules := e.stated.Rules()
	for i := range rules {
		if e.hasSelector(&rules[i]) {
			continue
		}
		switch c := rules[i].Constraint.(type) {
		case model.Iff:
			_ = e.aliasCondition(c.A, c.B, i) || e.aliasCondition(c.B, c.A, i)
		case model.Linear:
			if c.Op == model.Equal && len(c.Terms) == 2 {
				_ = e.aliasMultiple(c.Terms[0], c.Terms[1], c.Total) || e.aliasMultiple(c.Terms[1], c.Terms[0], c.Total)
			}
		}
	}
}

func (e *Encoder) aliasCondition(name, condition model.Constraint, rule int) bool {
	v, ok := name.(model.Var)
	if !ok || e.domain(v) != model.Range(0, 1) || e.views.Of(v).HasView() {
		return false
	}
	if e.defines == nil {
		e.defines = map[int]*integer.Integer{}
	}
	e.defines[rule] = e.views.Of(v)
	e.views.Of(v).AliasCondition(emit.Origin{Kind: emit.ForRule, Number: int32(rule)}, func() cnf.Lit {
		// Another rule may be half way through its own group.
		defer func(group []cnf.Lit) { e.group = group }(e.group)
		e.group = nil
		return e.literal(condition, emit.Exact)
	})
	return true
}

// aliasMultiple takes the rule own + other = total. The rule then comes to nothing,
// because a sum counts an alias as its source.
func (e *Encoder) aliasMultiple(own, other model.Term, total int) bool {
	sign := own.Coefficient
	return (sign == 1 || sign == -1) && e.views.Of(own.Var).AliasMultiple(e.views.Of(other.Var), -sign*other.Coefficient, sign*total)
}
