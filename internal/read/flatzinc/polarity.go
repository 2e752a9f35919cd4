package flatzinc

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// FlatZinc names each part of a formula by a Boolean that is true exactly when the part
// holds. If the rules only ever gain from that Boolean being true, it is enough that it
// implies the part, which takes half the clauses (Plaisted and Greenbaum, 1986).

// A polarity says which values of a Boolean some rule may rely on.
type polarity uint8

const (
	whenTrue polarity = 1 << iota
	whenFalse
	bothWays = whenTrue | whenFalse
)

func (p polarity) flipped() polarity { return p>>1 | p&whenTrue<<1 }

// eachUse visits the variables of c, with how it relies on each if it is relied on as p says.
// For an integer, true stands for high and false for low.
func eachUse(c model.Constraint, p polarity, visit func(model.Var, polarity)) {
	parts := func(list []model.Constraint) {
		for _, part := range list {
			eachUse(part, p, visit)
		}
	}
	switch c := c.(type) {
	case model.Var:
		visit(c, p)
	case model.Not:
		eachUse(c.Of, p.flipped(), visit)
	case model.And:
		parts(c)
	case model.Or:
		parts(c)
	case model.If:
		eachUse(c.When, p.flipped(), visit)
		eachUse(c.Then, p, visit)
	case model.Linear:
		for _, term := range c.Terms {
			switch {
			case c.Op == model.Equal:
				visit(term.Var, bothWays)
			case term.Coefficient > 0:
				visit(term.Var, p.flipped())
			default:
				visit(term.Var, p)
			}
		}
	default:
		for _, v := range c.Scope() {
			visit(v, bothWays)
		}
	}
}

// halveDefinitions takes a definition after all those that use its Boolean. So
// definitions that depend on each other in a ring are never taken, and stay whole.
func (t *translator) halveDefinitions(objective model.Var) {
	relied := make([]polarity, len(t.drafts))
	users := make([]int32, len(t.drafts))
	definition := make([]*rule, len(t.drafts))
	for i := range t.rules {
		r := &t.rules[i]
		if v := t.hiddenNameIn(r.Constraint); v != none && v != objective && definition[v] == nil {
			definition[v] = r
			eachUse(r.Constraint.(model.Iff).B, bothWays, func(part model.Var, _ polarity) { users[part]++ })
		} else {
			eachUse(r.Constraint, whenTrue, func(part model.Var, p polarity) { relied[part] |= p })
		}
	}
	var ready []model.Var
	for v := range definition {
		if definition[v] != nil && users[v] == 0 {
			ready = append(ready, model.Var(v))
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		v := ready[0]
		meaning := definition[v].Constraint.(model.Iff).B
		if isLiteral(meaning) {
			relied[v] = bothWays // the encoder makes it a second name, for nothing
		}
		eachUse(meaning, relied[v], func(part model.Var, p polarity) {
			relied[part] |= p
			if users[part]--; users[part] == 0 && definition[part] != nil {
				ready = append(ready, part)
			}
		})
		switch relied[v] {
		case whenTrue:
			definition[v].Constraint = model.If{When: v, Then: meaning}
		case whenFalse:
			definition[v].Constraint = model.If{When: model.Not{Of: v}, Then: model.Not{Of: meaning}}
		case 0:
			definition[v].Constraint = nil
		}
	}
	t.rules = slices.DeleteFunc(t.rules, func(r rule) bool { return r.Constraint == nil })
}

// hiddenNameIn returns the Boolean that c defines, if it is open and no solution shows it.
func (t *translator) hiddenNameIn(c model.Constraint) model.Var {
	if iff, ok := c.(model.Iff); ok {
		if v, ok := iff.A.(model.Var); ok && !t.drafts[v].shown && t.drafts[v].domain == model.Range(0, 1) {
			return v
		}
	}
	return none
}

func isLiteral(c model.Constraint) bool {
	switch c := c.(type) {
	case model.Not:
		return isLiteral(c.Of)
	case model.Var, model.In:
		return true
	}
	return false
}
