package optimize

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// An objective is mostly a sum, whose terms may be sums again. This file finds the equations
// that define them, for two purposes. Cores want the terms at the very bottom. And where
// nothing else reads a total, it is enough to say that it is no better than its sum. That
// takes half the clauses, and a solver that has guessed the total need not hit it exactly.

// A total is a variable that a rule makes equal to a sum.
type total struct {
	v    model.Var
	sum  model.Expr
	rule int
	// wantsLow is set if the objective gains when v falls.
	wantsLow bool
}

// A goal is the variable that equals the objective, for bounds to act on.
type goal struct {
	model.Var
	// loose are the totals that a formula need only bound, each before those in its sum.
	loose []total
}

// rules returns the equations of the loose totals.
func (g goal) rules() []int { return lists.Map(g.loose, func(t total) int { return t.rule }) }

// withGoal returns the model with a goal, and with the objective spelled out in as many
// terms as can be found.
func withGoal(stated *model.Model) (*model.Model, goal) {
	m, objective := stated.Extend(), stated.Objective()
	v, ok := objective.Expr.(model.Var)
	if !ok {
		v = m.NewHelper("the objective", bounds.Of(bounds.Domains(m.Domains()), objective.Expr).Domain())
		m.Require("the objective", model.Eq(objective.Expr, v))
		return m, goal{v, []total{{v, objective.Expr, len(m.Rules()) - 1, !objective.Maximize}}}
	}
	terms, totals := spellOut(m, v)
	if objective.Maximize {
		m.Maximize(terms)
	} else {
		m.Minimize(terms)
	}
	return m, goal{v, looseAmong(m, totals)}
}

// spellOut returns an expression that equals the goal, by putting in the equation that
// defines it, and then those that define the terms. It also returns what it has put in.
func spellOut(m *model.Model, goal model.Var) (model.Expr, []total) {
	rules, definitions := m.Rules(), definitionsIn(m, goal)
	var terms model.Sum
	var totals []total
	size := 0.0
	for open := []model.Term{goal.Times(1)}; len(open) > 0; open = open[1:] {
		t := open[0]
		rule, defined := definitions[t.Var]
		delete(definitions, t.Var) // so that no equation is used twice
		var c model.Linear
		if defined {
			c = rules[rule].Constraint.(model.Linear)
		}
		if size += math.Abs(float64(t.Coefficient)) * sizeOf(m, c, t.Var); size > model.MaxValue/2 {
			return goal, nil
		}
		if !defined {
			terms = append(terms, t)
			continue
		}
		sum := shape.SolvedFor(c, t.Var)
		terms = append(terms, model.Const(t.Coefficient)*sum[0].(model.Const))
		for _, part := range sum[1:] {
			other := part.(model.Term)
			open = append(open, other.Var.Times(other.Coefficient*t.Coefficient))
		}
		totals = append(totals, total{t.Var, sum, rule, t.Coefficient > 0 != m.Objective().Maximize})
	}
	return terms, totals
}

// definitionsIn returns, for each variable that equations seem to define, the longest.
func definitionsIn(m *model.Model, goal model.Var) map[model.Var]int {
	definitions, lengths := map[model.Var]int{}, map[model.Var]int{}
	for i, rule := range m.Rules() {
		if c, ok := rule.Constraint.(model.Linear); ok && c.Op == model.Equal {
			if v, ok := totalOf(m, c, goal); ok && len(c.Terms) > lengths[v] {
				definitions[v], lengths[v] = i, len(c.Terms)
			}
		}
	}
	return definitions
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

// looseAmong returns the totals that need only a bound. If such a total is worse than its sum,
// it can be set to that sum: its domain has every value on the way, and no other rule reads
// it but the equation of an earlier loose total, which is then set in turn.
func looseAmong(m *model.Model, totals []total) (loose []total) {
	if len(totals) == 0 {
		return nil
	}
	readers := make([]int, m.NumVars())
	for _, rule := range m.Rules() {
		for _, v := range rule.Constraint.Scope() {
			readers[v]++
		}
	}
	inLoose := make([]int, m.NumVars())
	for _, t := range totals {
		domain, reach := m.Domains()[t.v], bounds.Of(bounds.Domains(m.Domains()), t.sum)
		way := model.Between(domain.Min(), reach.High)
		if t.wantsLow {
			way = model.Between(reach.Low, domain.Max())
		}
		if parts := t.sum.Scope(); readers[t.v] == 1+inLoose[t.v] && inLoose[t.v] <= 1 && way.Minus(domain).Len() == 0 {
			loose = append(loose, t)
			for _, v := range parts {
				inLoose[v]++
			}
		}
	}
	return loose
}

// loosened returns m with a bound in the place of the equation of each loose total.
func (g goal) loosened(m *model.Model) *model.Model {
	if len(g.loose) == 0 || slices.Contains(m.Domains(), model.Domain{}) {
		return m
	}
	loose := m.Without() // a copy with a list of rules of its own
	meta.Of(loose).Base = nil
	for _, t := range g.loose {
		rule := &loose.Rules()[t.rule]
		if rule.Constraint = model.Ge(t.sum, t.v); t.wantsLow {
			rule.Constraint = model.Le(t.sum, t.v)
		}
	}
	return loose
}

// settle turns a solution of the loosened model into one of the model, which is no worse.
func (g goal) settle(values model.Assignment) {
	for _, t := range slices.Backward(g.loose) {
		values[t.v], _ = t.sum.Value(values) // its bound holds, so it has a value
	}
}
