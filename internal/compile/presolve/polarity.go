package presolve

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// A model may name a part of a formula by a helper Boolean that is true exactly when the
// part holds. FlatZinc names every part so. If the rules only ever gain from that Boolean
// being true, it is enough that it implies the part, which takes half the clauses (Plaisted
// and Greenbaum, 1986). A solver may then leave it false though the part holds, so its
// value is worked out afresh from the solution.

// eachUse visits the variables of c, with how it relies on each if it is relied on as p says.
// A rule that may rely on a Boolean being true needs it to be Sufficient for its part.
// For an integer, true stands for high and false for low.
func eachUse(c model.Constraint, p emit.Polarity, visit func(model.Var, emit.Polarity)) {
	parts := func(list []model.Constraint) {
		for _, part := range list {
			eachUse(part, p, visit)
		}
	}
	switch c := c.(type) {
	case model.Var:
		visit(c, p)
	case model.Not:
		eachUse(c.Of, p.Flipped(), visit)
	case model.And:
		parts(c)
	case model.Or:
		parts(c)
	case model.If:
		eachUse(c.When, p.Flipped(), visit)
		eachUse(c.Then, p, visit)
	case model.Linear:
		for _, term := range c.Terms {
			switch {
			case c.Op == model.Equal:
				visit(term.Var, emit.Exact)
			case term.Coefficient > 0:
				visit(term.Var, p.Flipped())
			default:
				visit(term.Var, p)
			}
		}
	default:
		for _, v := range c.Scope() {
			visit(v, emit.Exact)
		}
	}
}

// Definitions are the rules of a model that each define a helper Boolean. Each comes before
// those of the Booleans that it uses. Any that depend on each other in a ring are left out,
// as are the definitions that they use.
type Definitions []definition

type definition struct {
	name    model.Var
	meaning model.Constraint
	rule    int
}

// DefinitionsOf returns the definitions of a model that has not been presolved.
func DefinitionsOf(m *model.Model) (ordered Definitions) {
	var byName []definition
	var users []int32
	rules := m.Rules()
	for i := range rules {
		v, meaning := namedIn(rules[i].Constraint)
		if meaning == nil || rules[i].Implied || !m.IsHelper(v) || !m.IsBool(v) {
			continue
		}
		if byName == nil {
			byName, users = make([]definition, m.NumVars()), make([]int32, m.NumVars())
		}
		if byName[v].meaning == nil {
			byName[v] = definition{v, meaning, i}
			eachUse(meaning, emit.Exact, func(part model.Var, _ emit.Polarity) { users[part]++ })
		}
	}
	takeIfReady := func(v model.Var) {
		if users[v] == 0 && byName[v].meaning != nil {
			ordered = append(ordered, byName[v])
		}
	}
	for v := range byName {
		takeIfReady(model.Var(v))
	}
	for i := 0; i < len(ordered); i++ {
		eachUse(ordered[i].meaning, emit.Exact, func(part model.Var, _ emit.Polarity) {
			users[part]--
			takeIfReady(part)
		})
	}
	return ordered
}

// namedIn returns the two sides of an Iff that has a variable on one of them.
func namedIn(c model.Constraint) (name model.Var, meaning model.Constraint) {
	iff, _ := c.(model.Iff)
	if v, isVar := iff.A.(model.Var); isVar {
		return v, iff.B
	}
	if v, isVar := iff.B.(model.Var); isVar {
		return v, iff.A
	}
	return 0, nil
}

// Restore turns a solution of the presolved model into one of the model. It changes only
// the defined Booleans, and leaves a solution of the model as it is.
func (definitions Definitions) Restore(values model.Assignment) {
	for _, d := range slices.Backward(definitions) {
		values[d.name], _ = model.Truth{Of: d.meaning}.Value(values)
	}
}

// halveDefinitions keeps of each definition only the directions that some rule relies on.
func halveDefinitions(ctx context.Context, m *model.Model) (*model.Model, error) {
	definitions := DefinitionsOf(m)
	if len(definitions) == 0 || slices.Contains(m.Domains(), model.Domain{}) {
		return m, nil
	}
	relied, defines := make([]emit.Polarity, m.NumVars()), make([]bool, len(m.Rules()))
	rely := func(v model.Var, p emit.Polarity) { relied[v] |= p }
	for _, d := range definitions {
		defines[d.rule] = true
	}
	for i, rule := range m.Rules() {
		if !defines[i] {
			eachUse(rule.Constraint, emit.Sufficient, rely)
		}
	}
	if objective := m.Objective().Expr; objective != nil {
		for _, v := range objective.Scope() {
			rely(v, emit.Exact)
		}
	}
	var changes []restatement
	for _, d := range definitions {
		p := relied[d.name]
		switch domain := m.Domains()[d.name]; {
		case !domain.Has(0):
			p = emit.Sufficient
		case !domain.Has(1):
			p = emit.Necessary
		case isLiteral(d.meaning):
			p = emit.Exact // the encoder uses one Boolean for both, which costs no clause
		}
		eachUse(d.meaning, p, rely)
		switch p {
		case emit.Sufficient:
			changes = append(changes, restatement{d.rule, model.If{When: d.name, Then: d.meaning}})
		case emit.Necessary:
			changes = append(changes, restatement{d.rule, model.If{When: model.Not{Of: d.name}, Then: model.Not{Of: d.meaning}}})
		case 0:
			changes = append(changes, restatement{d.rule, model.And{}})
		}
	}
	return restated(ctx, m, changes)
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
