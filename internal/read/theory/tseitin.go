package theory

import "github.com/clausal-sat/clausal/model"

// A tseitin gives each inner part of a formula a Boolean of its own (Tseitin, 1968). Left to
// itself, the encoder would name fewer parts, and define them in one direction only. That
// is smaller, but is not what a course teaches, and changes the number of models.
type tseitin struct {
	model *model.Model
	// parts has what each new Boolean stands for.
	parts []model.Constraint
	// rule gathers the definitions and the clauses of one statement. No statement uses
	// the Booleans of another, so that any of them can be left out of a core.
	rule model.And
}

func (t *tseitin) rewrite(formula model.Constraint) model.Constraint {
	t.rule = nil
	if t.require(signed{formula, true}); len(t.rule) == 1 {
		return t.rule[0]
	}
	return t.rule
}

// require names no part that is a clause already.
func (t *tseitin) require(s signed) {
	var flat model.Constraint
	switch shape, parts := s.split(); shape {
	case allOf:
		for _, part := range parts {
			t.require(part)
		}
		return
	case equivalence:
		flat = model.Iff{A: t.name(parts[0].constraint()), B: t.name(parts[1].constraint())}
	default:
		flat = t.appendOptions(nil, s)
	}
	t.rule = append(t.rule, flat)
}

func (t *tseitin) appendOptions(clause model.Or, s signed) model.Or {
	shape, parts := s.split()
	if shape != someOf {
		return append(clause, t.name(s.constraint()))
	}
	for _, part := range parts {
		clause = t.appendOptions(clause, part)
	}
	return clause
}

// name returns a literal that holds exactly when the part does.
func (t *tseitin) name(part model.Constraint) model.Constraint {
	flat := withParts(part, t.name)
	switch part.(type) {
	case model.Var, model.Not:
		return flat
	}
	v := t.model.NewBool("")
	t.parts = append(t.parts, part)
	t.rule = append(t.rule, model.Or{model.Not{Of: v}, flat}, model.Or{v, model.Not{Of: flat}})
	return v
}
