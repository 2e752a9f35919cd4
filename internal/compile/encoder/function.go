package encoder

import (
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// This file gives each expression that is not a sum a variable for its result. The
// clauses that tie it to the operands bind under no condition, and so can be shared:
// where the expression has no value, they leave the result free.

// noVar stands where a variable may be left out.
const noVar model.Var = -1

// result returns the variable for what the key spells, which build makes the first time.
func (e *Encoder) result(key []byte, build func() model.Var) model.Var {
	v, ok := e.results[string(key)]
	if !ok {
		e.w.Unless(nil, func() { v = build() })
		if e.results == nil {
			e.results = map[string]model.Var{}
		}
		e.results[string(key)] = v
	}
	return v
}

// variableOf returns a variable that equals the expression wherever that has a value.
func (e *Encoder) variableOf(expr model.Expr) model.Var {
	if v, ok := expr.(model.Var); ok {
		return v
	}
	f := e.ofExpr(expr)
	if len(f.Terms) == 1 && f.Terms[0].X != nil && f.Terms[0].Weight == 1 && f.Constant == 0 {
		return f.Terms[0].X.Var
	}
	return e.result(f.AppendKey([]byte{'s'}), func() model.Var {
		if len(f.Terms) == 1 {
			source, scale := e.sums.IntegerOf(f.Terms[0]), f.Terms[0].Weight
			if image, ok := bounds.Image(source.Values, scale, f.Constant); ok && source.FitsOrder() {
				if x := e.newResult(expr, image); x.AliasMultiple(source, scale, f.Constant) {
					return x.Var
				}
			}
		}
		x := e.newResult(expr, bounds.Between(f.Span()))
		e.sums.Require(f.Minus(sum.Of(x)), model.Equal)
		return x.Var
	})
}

func (e *Encoder) newResult(expr model.Expr, values model.Domain) *integer.Integer {
	if values.Len() == 0 {
		values = model.Of(0)
	}
	return e.views.NewHelper(values, func() string { return e.views.Model.Describe(expr) })
}

// function returns the variable for the result of a function. If it has none yet and one
// is offered, that is taken.
func (e *Encoder) function(expr model.Expr, offered model.Var) model.Var {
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
		abort.On(fmt.Errorf("there is no encoding of a %T", expr))
	}
	return e.result(key, func() model.Var {
		if offered == noVar {
			offered = e.newResult(expr, bounds.Values(e.domains(), flat)).Var
		}
		state(offered)
		return offered
	})
}

// extreme says that z is the greatest of the variables, or with the sign -1 the least.
func (e *Encoder) extreme(vars []model.Var, sign int, z model.Var) {
	if len(vars) == 0 {
		return
	}
	gaps := make([]sum.Form, len(vars)) // by how much z passes each variable
	for i, v := range vars {
		gaps[i] = e.ofVar(z).Minus(e.ofVar(v)).Times(sign, 0)
		e.sums.Require(gaps[i], model.AtLeast)
	}
	if e.isLargeChoice(vars, z) {
		e.deferRule(Choice{Result: e.hold(z)[0], Options: e.hold(vars...), Sign: -sign})
		return
	}
	options := make([]cnf.Lit, len(vars))
	if !e.allFitOrder(vars) || !e.views.Of(z).FitsOrder() {
		for i, gap := range gaps {
			options[i] = e.sums.Literal(gap, model.AtMost, emit.Sufficient)
		}
		e.w.Clause(options...)
		return
	}
	reaches := func(v model.Var, value int) cnf.Lit {
		if sign < 0 {
			return -e.views.Of(v).AtLeast(value + 1)
		}
		return e.views.Of(v).AtLeast(value)
	}
	for value := range e.domain(z).Values() {
		for i, v := range vars {
			options[i] = reaches(v, value)
		}
		e.w.Quietly(func() { e.w.Implies(reaches(z, value), options...) })
	}
}
