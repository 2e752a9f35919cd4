package grade

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/model"
)

// HasConditions reports whether the options ask anything of how a file is written.
func (o Options) HasConditions() bool { return o.MaxClauses > 0 || o.ClausesOnly }

func (r *Report) checkConditions(t *theory.Theory, o Options) {
	if !o.HasConditions() {
		return
	}
	if r.isShortEnough = o.MaxClauses <= 0 || r.Clauses <= o.MaxClauses; !r.isShortEnough {
		r.warn("the file has %d clauses, and at most %d are allowed", r.Clauses, o.MaxClauses)
	}
	if r.hasOnlyClauses = !o.ClausesOnly || firstFormula(t) == ""; !r.hasOnlyClauses {
		r.warn("only clauses are allowed, and %s is none", firstFormula(t))
	}
	if r.ConditionsMet = new(r.isShortEnough && r.hasOnlyClauses); !*r.ConditionsMet && r.caveat == "" {
		r.caveat = ", but a condition is not met"
	}
}

// firstFormula quotes the first statement that is not written as a clause, or returns "".
func firstFormula(t *theory.Theory) string {
	if p := t.Problem; p != nil {
		m, _ := p.Model() // a Problem is well formed
		if !p.HasOnlyAtoms() {
			return "the declaration of a var"
		}
		for _, rule := range m.Rules() {
			if !isClause(rule.Constraint) {
				return fmt.Sprintf("line %d, %q,", p.RuleAt(rule.Clues[0]).Line, rule.Name)
			}
		}
		return ""
	}
	for _, s := range t.Statements {
		if s.Formula != nil && !language.IsClause(s.Text) {
			return fmt.Sprintf("line %d, %q,", s.At.Line, s.Text)
		}
	}
	return ""
}

func isClause(c model.Constraint) bool {
	switch c := c.(type) {
	case model.Or:
		return !slices.ContainsFunc(c, func(part model.Constraint) bool { return !isClause(part) })
	case model.Not:
		_, isAtom := c.Of.(model.Var)
		return isAtom
	}
	_, isAtom := c.(model.Var)
	return isAtom
}
