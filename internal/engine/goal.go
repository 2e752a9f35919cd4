package engine

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// withGoal returns the model with a variable that equals its objective, for bounds to act
// on. The objective itself is spelled out in as many terms as can be found, for cores.
func withGoal(stated *model.Model) (*model.Model, model.Var) {
	m, objective := stated.Extend(), stated.Objective()
	goal, ok := objective.Expr.(model.Var)
	if !ok {
		goal = m.NewHelper("the objective", bounds.Of(bounds.Domains(m.Domains()), objective.Expr).Domain())
		m.Require("the objective", model.Eq(objective.Expr, goal))
		return m, goal
	}
	if terms := spelledOut(m, goal); objective.Maximize {
		m.Maximize(terms)
	} else {
		m.Minimize(terms)
	}
	return m, goal
}

// spelledOut returns an expression that equals the variable, by putting in the equations
// that define it as a sum, and then those that define the terms.
func spelledOut(m *model.Model, goal model.Var) model.Expr {
	equations := map[model.Var]model.Linear{}
	for _, rule := range m.Rules() {
		if c, ok := rule.Constraint.(model.Linear); ok && c.Op == model.Equal {
			if v, ok := totalOf(m, c, goal); ok && len(c.Terms) > len(equations[v].Terms) {
				equations[v] = c
			}
		}
	}
	var sum model.Sum
	size := 0.0
	for open := []model.Term{goal.Times(1)}; len(open) > 0; open = open[1:] {
		t := open[0]
		c, defined := equations[t.Var]
		delete(equations, t.Var) // so that no equation is used twice
		if size += math.Abs(float64(t.Coefficient)) * sizeOf(m, c, t.Var); size > model.MaxValue/2 {
			return goal
		}
		if !defined {
			sum = append(sum, t)
			continue
		}
		factor := t.Coefficient * c.Terms[slices.IndexFunc(c.Terms, func(own model.Term) bool { return own.Var == t.Var })].Coefficient
		sum = append(sum, model.Const(factor*c.Total))
		for _, other := range c.Terms {
			if other.Var != t.Var {
				open = append(open, other.Var.Times(-factor*other.Coefficient))
			}
		}
	}
	return sum
}

// totalOf returns the variable that an equation seems to define: the goal, or else the term
// with the widest range. It must have the coefficient 1 or -1.
func totalOf(m *model.Model, c model.Linear, goal model.Var) (v model.Var, ok bool) {
	widest := 1 // a Boolean defines nothing
	for _, t := range c.Terms {
		isUnit := t.Coefficient == 1 || t.Coefficient == -1
		if t.Var == goal {
			return goal, isUnit
		}
		if span := bounds.Of(bounds.Domains(m.Domains()), t); span.High-span.Low > widest {
			v, ok, widest = t.Var, isUnit, span.High-span.Low
		}
	}
	return v, ok
}

// sizeOf bounds the numbers that v and its equation can bring into a sum.
func sizeOf(m *model.Model, c model.Linear, v model.Var) float64 {
	size := math.Abs(float64(c.Total))
	for _, t := range append(slices.Clip(c.Terms), v.Times(1)) {
		domain := m.Domains()[t.Var]
		size += math.Abs(float64(t.Coefficient)) * float64(max(1, domain.Max(), -domain.Min()))
	}
	return size
}
