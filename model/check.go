package model

import (
	"fmt"
	"slices"
)

// This file is the definition of what each rule means. It shares nothing with
// the encoder or the engines, so it can judge their answers.

// An Assignment gives every variable of a model a value. It is indexed by Var.
type Assignment []int

// A Violation says why an assignment is not a solution.
type Violation struct {
	// Rule names the broken rule, or the domain that a value is outside of.
	Rule string
	// Vars are the variables of that rule.
	Vars []Var
}

func (v *Violation) Error() string { return "the values break the rule " + v.Rule }

// Check returns nil if the values are a solution of m, and otherwise a
// *Violation for the first rule that they break.
func (m *Model) Check(values Assignment) error {
	if len(values) != len(m.domains) {
		return &Violation{Rule: fmt.Sprintf("that %d variables have a value each", len(m.domains))}
	}
	for v, domain := range m.domains {
		if !domain.Has(values[v]) {
			return &Violation{fmt.Sprintf("%s in %v", m.variables[v].name, domain), []Var{Var(v)}}
		}
	}
	for i := range m.rules {
		if rule := &m.rules[i]; !rule.Constraint.Holds(values) {
			return &Violation{rule.Name, rule.Constraint.Scope()}
		}
	}
	return nil
}

// Holds implements Constraint.
func (c In) Holds(values Assignment) bool { return c.Values.Has(values[c.Var]) }

// Holds implements Constraint.
func (c AnyOf) Holds(values Assignment) bool {
	return slices.ContainsFunc(c.Options, func(option In) bool { return option.Holds(values) })
}

// Holds implements Constraint.
func (c AllDifferent) Holds(values Assignment) bool {
	const few = 64 // up to here comparing each pair is faster than sorting
	if len(c.Vars) > few {
		return Distinct(Exprs(c.Vars)).Holds(values)
	}
	for i, a := range c.Vars {
		for _, b := range c.Vars[:i] {
			if values[a] == values[b] {
				return false
			}
		}
	}
	return true
}

// Holds implements Constraint.
func (c DistinctSum) Holds(values Assignment) bool {
	sum := 0
	for _, v := range c.Vars {
		sum += values[v]
	}
	return sum == c.Total && AllDifferent{c.Vars}.Holds(values)
}

// Holds implements Constraint.
func (c Linear) Holds(values Assignment) bool {
	sum := 0
	for _, term := range c.Terms {
		sum += term.Coefficient * values[term.Var]
	}
	return c.Op.holds(sum, c.Total)
}

// Holds implements Constraint.
func (c Relation) Holds(values Assignment) bool { return c.Allows(values[c.A], values[c.B]) }

// Holds implements Constraint.
func (c Table) Holds(values Assignment) bool {
	return slices.ContainsFunc(c.Rows, func(row []int) bool {
		return slices.EqualFunc(c.Vars, row, func(v Var, value int) bool { return values[v] == value })
	})
}

// Holds implements Constraint.
func (c Automaton) Holds(values Assignment) bool {
	state := c.Start
	for i, v := range c.Vars {
		var ok bool
		if state, ok = c.Step(state, i, values[v]); !ok {
			return false
		}
	}
	return c.Accepts(state)
}
