package tabulate

import "github.com/clausal-sat/clausal/model"

// This file turns each kind of constraint and expression into a function.

func truth(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func and(x, y int) int { return x & y }
func or(x, y int) int  { return x | y }
func xor(x, y int) int { return x ^ y }

// strict makes an operation give no value where an operand has none.
func strict(op func(x, y int) int) func(x, y int) int {
	return func(x, y int) int {
		if x == none || y == none {
			return none
		}
		return op(x, y)
	}
}

var plus = strict(func(x, y int) int { return x + y })

// fold combines the functions of the parts, from the left.
func fold[T any](f *forest, start int, parts []T, translate func(T) function, op func(x, y int) int) function {
	result := f.constant(start)
	for _, part := range parts {
		if f.work < 0 {
			break
		}
		result = f.combine(result, translate(part), op)
	}
	return result
}

func (f *forest) apply(a function, op func(x int) int) function {
	return f.combine(a, a, func(x, _ int) int { return op(x) })
}

func (f *forest) constraint(c model.Constraint) function {
	switch c := c.(type) {
	case model.Var:
		return f.apply(f.variable(c), func(x int) int { return truth(x != 0) })
	case model.In:
		return f.apply(f.variable(c.Var), func(x int) int { return truth(c.Values.Has(x)) })
	case model.Not:
		return f.apply(f.constraint(c.Of), func(x int) int { return 1 - x })
	case model.And:
		return fold(f, 1, c, f.constraint, and)
	case model.Or:
		return fold(f, 0, c, f.constraint, or)
	case model.AnyOf:
		return fold(f, 0, c.Options, func(option model.In) function { return f.constraint(option) }, or)
	case model.Xor:
		return fold(f, 0, c, f.constraint, xor)
	case model.If:
		return f.constraint(model.Or{model.Not{Of: c.When}, c.Then})
	case model.Iff:
		return fold(f, 1, []model.Constraint{c.A, c.B}, f.constraint, xor)
	case model.Compare:
		return f.combine(f.expr(c.A), f.expr(c.B), func(x, y int) int {
			return truth(x != none && y != none && model.Compare{A: model.Const(x), Op: c.Op, B: model.Const(y)}.Holds(nil))
		})
	case model.Linear:
		return f.constraint(model.Compare{A: model.Sum(model.Exprs(c.Terms)), Op: c.Op, B: model.Const(c.Total)})
	case model.AllDifferent:
		return f.distinct(model.Exprs(c.Vars))
	case model.Distinct:
		return f.distinct(c)
	case model.Table:
		return fold(f, 0, c.Rows, func(row []int) function { return f.row(c.Vars, row) }, or)
	case model.Automaton:
		return f.automaton(c)
	}
	f.work = -1
	return f.constant(0)
}

func (f *forest) row(vars []model.Var, values []int) function {
	row := make(model.And, len(vars))
	for i, v := range vars {
		row[i] = v.Is(values[i])
	}
	return f.constraint(row)
}

func (f *forest) distinct(parts []model.Expr) function {
	var pairs model.And
	for i, part := range parts {
		pairs = append(pairs, model.Eq(part, part)) // it has a value
		for _, earlier := range parts[:i] {
			pairs = append(pairs, model.Ne(earlier, part))
		}
	}
	return f.constraint(pairs)
}

// automaton follows the function that gives the state after each variable.
func (f *forest) automaton(a model.Automaton) function {
	state := f.constant(a.Start)
	for i, v := range a.Vars {
		state = f.combine(state, f.variable(v), strict(func(state, value int) int {
			if next, ok := a.Step(state, i, value); ok {
				return next
			}
			return none
		}))
	}
	return f.apply(state, func(state int) int { return truth(f.work >= 0 && state != none && a.Accepts(state)) })
}

func (f *forest) expr(e model.Expr) function {
	switch e := e.(type) {
	case model.Var:
		return f.variable(e)
	case model.Const:
		return f.constant(int(e))
	case model.Term:
		return f.apply(f.variable(e.Var), func(x int) int { return e.Coefficient * x })
	case model.Truth:
		return f.constraint(e.Of)
	case model.Sum:
		return fold(f, 0, e, f.expr, plus)
	case model.Product:
		return f.combine(f.expr(e.A), f.expr(e.B), strict(func(x, y int) int { return x * y }))
	case model.Quotient:
		return f.operation(e.A, e.B, func(x, y model.Const) model.Expr { return model.Quotient{A: x, B: y, Truncate: e.Truncate} })
	case model.Remainder:
		return f.operation(e.A, e.B, func(x, y model.Const) model.Expr { return model.Remainder{A: x, B: y, Truncate: e.Truncate} })
	case model.Abs:
		return f.operation(e.Of, model.Const(0), func(x, _ model.Const) model.Expr { return model.Abs{Of: x} })
	case model.Min:
		return f.extreme(e, func(x, y int) int { return min(x, y) })
	case model.Max:
		return f.extreme(e, func(x, y int) int { return max(x, y) })
	case model.Element:
		return f.element(e)
	}
	f.work = -1
	return f.constant(0)
}

// operation leaves the arithmetic to the model, which defines it.
func (f *forest) operation(a, b model.Expr, of func(x, y model.Const) model.Expr) function {
	return f.combine(f.expr(a), f.expr(b), strict(func(x, y int) int {
		if value, ok := of(model.Const(x), model.Const(y)).Value(nil); ok {
			return value
		}
		return none
	}))
}

func (f *forest) extreme(parts []model.Expr, pick func(x, y int) int) function {
	result := f.constant(none)
	for i, part := range parts {
		if i == 0 {
			result = f.expr(part)
		} else {
			result = f.combine(result, f.expr(part), strict(pick))
		}
	}
	return result
}

// element has each entry give its value where the index names it, and none elsewhere.
// As none is the least integer, the greatest of those is the entry's.
func (f *forest) element(e model.Element) function {
	index, result := f.expr(e.Index), f.constant(none)
	for i, entry := range e.Of {
		if f.work < 0 {
			break
		}
		named := f.combine(index, f.expr(entry), func(index, value int) int {
			if index == e.First+i {
				return value
			}
			return none
		})
		result = f.combine(result, named, func(x, y int) int { return max(x, y) })
	}
	return result
}
