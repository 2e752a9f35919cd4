package theory

import (
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// This file takes formulas apart. A formula is a model.Constraint of atoms and connectives,
// in which model.Var 0 is variable 1. True is an empty "and", and false an empty "or".

// withParts returns the formula with each of its operands replaced, from left to right.
func withParts(formula model.Constraint, replace func(model.Constraint) model.Constraint) model.Constraint {
	switch c := formula.(type) {
	case model.Not:
		return model.Not{Of: replace(c.Of)}
	case model.And:
		return model.And(lists.Map(c, replace))
	case model.Or:
		return model.Or(lists.Map(c, replace))
	case model.If:
		return model.If{When: replace(c.When), Then: replace(c.Then)}
	case model.Iff:
		return model.Iff{A: replace(c.A), B: replace(c.B)}
	}
	return formula
}

func conjunction(clauses []cnf.Clause) model.And { return lists.Map(clauses, Disjunction) }

// Disjunction states a clause as a constraint, in which model.Var 0 is variable 1.
func Disjunction(clause cnf.Clause) model.Constraint {
	return model.Or(lists.Map(clause, func(lit cnf.Lit) model.Constraint { return signed{model.Var(lit.Var() - 1), lit > 0}.constraint() }))
}

// A signed is a formula or its negation.
type signed struct {
	formula  model.Constraint
	positive bool
}

func (s signed) not() signed { return signed{s.formula, !s.positive} }

func (s signed) constraint() model.Constraint {
	if s.positive {
		return s.formula
	}
	return model.Not{Of: s.formula}
}

// A shape says how a formula depends on its parts.
type shape int

const (
	literal     shape = iota // the one part is an atom
	allOf                    // every part holds
	someOf                   // at least one does
	equivalence              // both of two hold, or neither
)

// split moves the sign one level in, by De Morgan's laws.
func (s signed) split() (shape, []signed) {
	withSign := func(part model.Constraint) signed { return signed{part, s.positive} }
	and, or := allOf, someOf
	if !s.positive {
		and, or = or, and
	}
	switch c := s.formula.(type) {
	case model.Not:
		return withSign(c.Of).not().split()
	case model.And:
		return and, lists.Map(c, withSign)
	case model.Or:
		return or, lists.Map(c, withSign)
	case model.If:
		return or, []signed{withSign(c.When).not(), withSign(c.Then)}
	case model.Iff:
		return equivalence, []signed{{c.A, true}, withSign(c.B)}
	}
	return literal, []signed{s}
}

// A part is spelt to this depth, and by this many operands at each.
const spelledDepth, spelledWidth = 3, 6

// meanings explains the variables after the atoms, which stand for these parts.
func (t *Theory) meanings(parts []model.Constraint) func(cnf.Var) string {
	return func(v cnf.Var) string {
		if i := int(v) - len(t.Atoms) - 1; i < len(parts) {
			return t.spell(parts[i], 0)
		}
		return "a contradiction" // which is how the encoder writes the empty clause
	}
}

func (t *Theory) spell(formula model.Constraint, depth int) string {
	var sign string
	var operands []model.Constraint
	switch c := formula.(type) {
	case model.Var:
		return t.Atoms[c]
	case model.Not:
		return "¬" + t.spell(c.Of, depth)
	case model.And:
		sign, operands = " ∧ ", c
	case model.Or:
		sign, operands = " ∨ ", c
	case model.If:
		sign, operands = " → ", []model.Constraint{c.When, c.Then}
	case model.Iff:
		sign, operands = " ↔ ", []model.Constraint{c.A, c.B}
	}
	if len(operands) == 0 {
		return strconv.FormatBool(formula.Holds(nil))
	} else if depth == spelledDepth {
		return "(…)"
	}
	texts := lists.Map(operands[:min(len(operands), spelledWidth)], func(operand model.Constraint) string { return t.spell(operand, depth+1) })
	if len(operands) > spelledWidth {
		texts = append(texts, "…")
	}
	if depth == 0 {
		return strings.Join(texts, sign)
	}
	return "(" + strings.Join(texts, sign) + ")"
}
