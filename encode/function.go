package encode

import (
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// This file gives each expression that is not a sum a variable for its result. The
// clauses that tie it to the operands bind under no condition, and so can be shared:
// where the expression has no value, they leave the result free.

// result returns the variable for what e.key spells, which build makes the first time.
func (e *encoder) result(build func() model.Var) model.Var {
	v, ok := e.results[string(e.key)]
	if !ok {
		key := string(e.key)
		e.under(nil, func() { v = build() })
		if e.results == nil {
			e.results = map[string]model.Var{}
		}
		e.results[key] = v
	}
	return v
}

// variableOf returns a variable that equals the expression wherever that has a value.
func (e *encoder) variableOf(expr model.Expr) model.Var {
	if v, ok := expr.(model.Var); ok {
		return v
	}
	f := e.ofExpr(expr)
	if len(f.terms) == 1 && f.terms[0].x != nil && f.terms[0].weight == 1 && f.constant == 0 {
		return f.terms[0].x.v
	}
	e.key = f.appendKey(append(e.key[:0], 's'))
	return e.result(func() model.Var {
		if len(f.terms) == 1 {
			t := f.terms[0]
			source := e.integerOf(t)
			if image, ok := bounds.Image(source.values, t.weight, f.constant); ok && e.fitsOrder(source) {
				x := e.integer(e.newResult(expr, image))
				if t.x == nil {
					x.order = source.order.mapped(t.weight, f.constant)
				} else {
					x.alias = &alias{source: source, scale: t.weight, offset: f.constant}
				}
				return x.v
			}
		}
		v := e.newResult(expr, bounds.Between(f.span()))
		e.requireComparison(f.minus(e.ofVar(v)), model.Equal)
		return v
	})
}

func (e *encoder) newResult(expr model.Expr, values model.Domain) model.Var {
	name := ""
	if e.options.Describe {
		name = "(" + shortened(e.model.Describe(expr)) + ")"
	}
	if values.Len() == 0 {
		values = model.Of(0)
	}
	return e.newHelper(name, values)
}

// function returns the variable for the result of a function. If it has none yet and one
// is offered, that is taken.
func (e *encoder) function(expr model.Expr, offered model.Var) model.Var {
	// flat is the same function of variables alone, and state ties a result to those.
	var flat model.Expr
	var state func(result model.Var)
	key := fmt.Appendf(nil, "%T", expr)
	operands := func(exprs ...model.Expr) []model.Var {
		vars := make([]model.Var, len(exprs))
		for i, operand := range exprs {
			vars[i] = e.variableOf(operand)
			key = binary.AppendVarint(key, int64(vars[i]))
		}
		return vars
	}
	switch x := expr.(type) {
	case model.Product:
		v := operands(x.A, x.B)
		flat, state = model.Product{A: v[0], B: v[1]}, func(z model.Var) { e.times(v[0], v[1], z) }
	case model.Quotient:
		v := operands(x.A, x.B)
		x.A, x.B, key = v[0], v[1], strconv.AppendBool(key, x.Truncate)
		flat, state = x, func(z model.Var) { e.quotient(v[0], v[1], x.Truncate, z) }
	case model.Remainder:
		v := operands(x.A, x.B)
		x.A, x.B, key = v[0], v[1], strconv.AppendBool(key, x.Truncate)
		flat, state = x, func(z model.Var) { e.remainder(v[0], v[1], x.Truncate, z) }
	case model.Min:
		v := operands(x...)
		flat, state = model.Min(model.Exprs(v)), func(z model.Var) { e.extreme(v, -1, z) }
	case model.Max:
		v := operands(x...)
		flat, state = model.Max(model.Exprs(v)), func(z model.Var) { e.extreme(v, 1, z) }
	case model.Abs:
		v := operands(x.Of)
		flat, state = model.Abs{Of: v[0]}, func(z model.Var) { e.extreme([]model.Var{v[0], e.variableOf(v[0].Times(-1))}, 1, z) }
	case model.Element:
		index, entries := operands(x.Index)[0], operands(x.Of...)
		x.Index, x.Of, key = index, model.Exprs(entries), binary.AppendVarint(key, int64(x.First))
		flat, state = x, func(z model.Var) { e.element(index, x.First, entries, z) }
	default:
		must(fmt.Errorf("there is no encoding of a %T", expr))
	}
	e.key = append(e.key[:0], key...)
	return e.result(func() model.Var {
		if offered == noVar {
			offered = e.newResult(expr, bounds.Values((*bounds.Domains)(&e.domains), flat))
		}
		state(offered)
		return offered
	})
}

// extreme says that z is the greatest of the variables, or with the sign -1 the least.
func (e *encoder) extreme(vars []model.Var, sign int, z model.Var) {
	if len(vars) == 0 {
		return
	}
	gaps := make([]form, len(vars)) // by how much z passes each variable
	for i, v := range vars {
		gaps[i] = e.ofVar(z).minus(e.ofVar(v)).times(sign, 0)
		e.requireComparison(gaps[i], model.AtLeast)
	}
	options := make([]cnf.Lit, len(vars))
	if !e.allFitOrder(vars) || !e.fitsOrder(e.integer(z)) {
		for i, gap := range gaps {
			options[i] = e.comparison(gap, model.AtMost, sufficient)
		}
		e.clause(options...)
		return
	}
	reaches := func(v model.Var, value int) cnf.Lit {
		if sign < 0 {
			return -e.atLeast(e.integer(v), value+1)
		}
		return e.atLeast(e.integer(v), value)
	}
	for value := range e.domains[z].Values() {
		for i, v := range vars {
			options[i] = reaches(v, value)
		}
		e.implies(reaches(z, value), options...)
	}
}
