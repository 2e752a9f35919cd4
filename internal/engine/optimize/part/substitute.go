package part

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// This file restates a rule over the variables of a part. It puts in the values of the
// others, and works out all that those settle.

var always, never model.Constraint = model.And{}, model.Or{}

func settled(holds bool) model.Constraint {
	if holds {
		return always
	}
	return never
}

func truthOf(constraint model.Constraint) (holds, known bool) {
	switch c := constraint.(type) {
	case model.And:
		return true, len(c) == 0
	case model.Or:
		return false, len(c) == 0
	}
	return false, false
}

func not(c model.Constraint) model.Constraint {
	if holds, known := truthOf(c); known {
		return settled(!holds)
	}
	return model.Not{Of: c}
}

func isConst(e model.Expr) bool {
	_, ok := e.(model.Const)
	return ok
}

func (c *Cutter) constraint(constraint model.Constraint) model.Constraint {
	c.part.Work++
	switch x := constraint.(type) {
	case model.Var:
		if c.own[x] == none {
			return settled(c.values[x] != 0)
		}
		return c.own[x]
	case model.In:
		if c.own[x.Var] == none {
			return settled(x.Holds(c.values))
		}
		if verdict := bounds.Judge(bounds.Domains(c.Domains), constraint); verdict != bounds.Maybe && !c.Model.IsBool(x.Var) {
			return settled(verdict == bounds.Yes)
		}
		return model.In{Var: c.own[x.Var], Values: x.Values}
	case model.Not:
		return not(c.constraint(x.Of))
	case model.And:
		return c.junction(x, false)
	case model.Or:
		return c.junction(x, true)
	case model.AnyOf:
		return c.junction(lists.Map(x.Options, func(option model.In) model.Constraint { return option }), true)
	case model.If:
		return c.junction([]model.Constraint{model.Not{Of: x.When}, x.Then}, true)
	case model.Iff:
		return iff(c.constraint(x.A), c.constraint(x.B))
	case model.Linear:
		return c.linear(x)
	case model.Compare:
		if x.A, x.B = c.expr(x.A), c.expr(x.B); isConst(x.A) && isConst(x.B) {
			return settled(x.Holds(nil))
		}
		return x
	}
	scope := constraint.Scope()
	if c.part.Work += workPerItem * int64(len(scope)); !slices.ContainsFunc(scope, func(v model.Var) bool { return c.own[v] != none }) {
		return settled(constraint.Holds(c.values))
	}
	return c.global(constraint)
}

// junction restates an Or, which one true part decides, or an And, which one false part does.
func (c *Cutter) junction(parts []model.Constraint, decisive bool) model.Constraint {
	var open []model.Constraint
	for _, part := range parts {
		left := c.constraint(part)
		if holds, known := truthOf(left); !known {
			open = append(open, left)
		} else if holds == decisive {
			return left
		}
	}
	switch {
	case len(open) == 0:
		return settled(!decisive)
	case len(open) == 1:
		return open[0]
	case decisive:
		return model.Or(open)
	}
	return model.And(open)
}

func iff(a, b model.Constraint) model.Constraint {
	for range 2 {
		if holds, known := truthOf(a); known && holds {
			return b
		} else if known {
			return not(b)
		}
		a, b = b, a
	}
	return model.Iff{A: a, B: b}
}

func (c *Cutter) linear(x model.Linear) model.Constraint {
	left := model.Linear{Op: x.Op, Total: x.Total}
	for _, t := range x.Terms {
		if c.own[t.Var] == none {
			left.Total -= t.Coefficient * c.values[t.Var]
		} else {
			left.Terms = append(left.Terms, c.own[t.Var].Times(t.Coefficient))
		}
	}
	if c.part.Work += int64(len(x.Terms)/16 + workPerTerm*len(left.Terms)); len(left.Terms) == 0 {
		return settled(left.Holds(nil))
	}
	return left
}

const workPerTerm = 6

func (c *Cutter) expr(expr model.Expr) model.Expr {
	switch x := expr.(type) {
	case model.Const:
		return expr
	case model.Var:
		if c.own[x] == none {
			return model.Const(c.values[x])
		}
		return c.own[x]
	case model.Term:
		if c.own[x.Var] == none {
			return model.Const(x.Coefficient * c.values[x.Var])
		}
		return c.own[x.Var].Times(x.Coefficient)
	case model.Sum:
		return c.sum(x)
	case model.Truth:
		x.Of = c.constraint(x.Of)
		if _, known := truthOf(x.Of); known {
			value, _ := x.Value(nil)
			return model.Const(value)
		}
		return x
	case model.Element:
		if index, ok := c.expr(x.Index).(model.Const); ok && int(index) >= x.First && int(index) < x.First+len(x.Of) {
			return c.expr(x.Of[int(index)-x.First])
		}
	}
	isSettled := true
	expr = shape.WithOperands(expr, func(operand model.Expr) model.Expr {
		c.part.Work += workPerItem / 2
		operand = c.expr(operand)
		isSettled = isSettled && isConst(operand)
		return operand
	})
	if isSettled {
		if value, ok := expr.Value(nil); ok {
			return model.Const(value)
		}
	}
	c.part.Work += workPerItem
	return expr
}

func (c *Cutter) sum(parts model.Sum) model.Expr {
	var open model.Sum
	var constant model.Const
	for _, part := range parts {
		left := c.expr(part)
		if value, ok := left.(model.Const); ok {
			constant += value
		} else {
			open = append(open, left)
		}
	}
	if c.part.Work += workPerTerm * int64(len(open)); len(open) == 0 {
		return constant
	}
	if constant != 0 {
		open = append(open, constant)
	}
	return open
}

// variable returns the part's variable for v, which is a new one if v is fixed.
func (c *Cutter) variable(v model.Var) model.Var {
	if c.own[v] != none {
		return c.own[v]
	}
	c.fixed = append(c.fixed, c.values[v])
	return model.Var(len(c.part.free) + len(c.fixed) - 1)
}

// global restates a constraint that keeps all of its operands.
func (c *Cutter) global(constraint model.Constraint) model.Constraint {
	variables := func(vars []model.Var) []model.Var { return lists.Map(vars, c.variable) }
	interval := func(i model.Interval) model.Interval {
		return model.Interval{Start: c.expr(i.Start), Length: c.expr(i.Length)}
	}
	switch x := constraint.(type) {
	case model.Clauses:
		return c.constraint(x.Unpack())
	case model.Xor:
		return model.Xor(lists.Map(x, c.constraint))
	case model.Distinct:
		return model.Distinct(lists.Map(x, c.expr))
	case model.AllDifferent:
		return model.AllDifferent{Vars: variables(x.Vars)}
	case model.DistinctSum:
		return model.DistinctSum{Vars: variables(x.Vars), Total: x.Total}
	case model.Relation:
		return model.Relation{A: c.variable(x.A), B: c.variable(x.B), Allows: x.Allows}
	case model.Table:
		c.part.Work += int64(workPerTerm * len(x.Rows) * len(x.Vars))
		return model.Table{Vars: variables(x.Vars), Rows: x.Rows}
	case model.Automaton:
		x.Vars = variables(x.Vars)
		return x
	case model.Circuit:
		x.Next = variables(x.Next)
		return x
	case model.Inverse:
		x.A, x.B = variables(x.A), variables(x.B)
		return x
	case model.Connected:
		x.Chosen = lists.Map(x.Chosen, c.constraint)
		return x
	case model.Cumulative:
		return model.Cumulative{Tasks: lists.Map(x.Tasks, interval), Demands: lists.Map(x.Demands, c.expr), Capacity: c.expr(x.Capacity)}
	case model.NoOverlap:
		if x.X = lists.Map(x.X, interval); x.Y != nil {
			x.Y = lists.Map(x.Y, interval)
		}
		return x
	}
	panic("part: a constraint of an unknown kind")
}
