package flatzinc

import (
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

func init() {
	register("bool2int", equal, boolVar, intVar)
	register("int_eq", equal, intVar, intVar)
	register("int_ne", negated(equal), intVar, intVar)
	register("int_le", atMost, intVar, intVar)
	register("int_lt", negated(swapped(atMost)), intVar, intVar)
	register("int_ge", swapped(atMost), intVar, intVar)
	register("int_gt", negated(atMost), intVar, intVar)

	register("int_lin_eq", linear(model.Equal), intPars, intVars, intPar)
	register("int_lin_ne", negated(linear(model.Equal)), intPars, intVars, intPar)
	register("int_lin_le", linear(model.AtMost), intPars, intVars, intPar)
	register("bool_lin_eq", linear(model.Equal), intPars, boolVars, intVar)
	register("bool_lin_le", linear(model.AtMost), intPars, boolVars, intVar)
	register("int_plus", func(t *translator, args []value) model.Constraint {
		v := lists.Map(args, func(arg value) model.Var { return t.variable(arg.term) })
		return model.Linear{Terms: []model.Term{v[0].Times(1), v[1].Times(1), v[2].Times(-1)}}
	}, intVar, intVar, intVar)

	operator := func(name string, apply func(a, b model.Expr) model.Expr) {
		register(name, func(t *translator, args []value) model.Constraint {
			return model.Eq(apply(t.expr(args[0].term), t.expr(args[1].term)), t.expr(args[2].term))
		}, intVar, intVar, intVar)
	}
	operator("int_times", func(a, b model.Expr) model.Expr { return model.Product{A: a, B: b} })
	operator("int_div", func(a, b model.Expr) model.Expr { return model.Quotient{A: a, B: b, Truncate: true} })
	operator("int_mod", func(a, b model.Expr) model.Expr { return model.Remainder{A: a, B: b, Truncate: true} })
	operator("int_min", func(a, b model.Expr) model.Expr { return model.Min{a, b} })
	operator("int_max", func(a, b model.Expr) model.Expr { return model.Max{a, b} })
	register("int_pow int_pow_fixed", power, intVar, intVar, intVar)
	register("int_abs", func(t *translator, args []value) model.Constraint {
		return model.Eq(model.Abs{Of: t.expr(args[0].term)}, t.expr(args[1].term))
	}, intVar, intVar)
	register("array_int_minimum", func(t *translator, args []value) model.Constraint {
		return model.Eq(model.Min(lists.Map(args[1].items, t.expr)), t.expr(args[0].term))
	}, intVar, intVars)
	register("array_int_maximum", func(t *translator, args []value) model.Constraint {
		return model.Eq(model.Max(lists.Map(args[1].items, t.expr)), t.expr(args[0].term))
	}, intVar, intVars)

	register("array_int_element array_var_int_element array_var_int_element_nonshifted", element, intVar, intVars, intVar)
	register("array_bool_element array_var_bool_element array_var_bool_element_nonshifted", element, intVar, boolVars, boolVar)
	register("clausal_int_element2d", element2d, intVar, setPar, intVar, setPar, intVars, intVar)
	register("clausal_bool_element2d", element2d, intVar, setPar, intVar, setPar, boolVars, boolVar)
}

func equal(t *translator, args []value) model.Constraint {
	a, b := args[0].term, args[1].term
	switch {
	case !b.isVar:
		return t.variable(a).Is(b.n)
	case !a.isVar:
		return t.variable(b).Is(a.n)
	}
	return t.difference(a, model.Equal, b)
}

func atMost(t *translator, args []value) model.Constraint {
	a, b := args[0].term, args[1].term
	switch {
	case !b.isVar:
		return t.variable(a).AtMost(b.n)
	case !a.isVar:
		return t.variable(b).AtLeast(a.n)
	}
	return t.difference(a, model.AtMost, b)
}

func (t *translator) difference(a term, op model.Op, b term) model.Linear {
	return model.Linear{Terms: []model.Term{t.variable(a).Times(1), t.variable(b).Times(-1)}, Op: op}
}

func linear(op model.Op) statement {
	return func(t *translator, args []value) model.Constraint {
		weights, items, total := args[0], args[1], args[2]
		t.sameLength(weights, items)
		c := model.Linear{Terms: make([]model.Term, len(items.items)), Op: op}
		for i, item := range items.items {
			c.Terms[i] = t.variable(item).Times(weights.items[i].n)
		}
		if total.isVar {
			c.Terms = append(c.Terms, t.variable(total.term).Times(-1))
		} else {
			c.Total = total.n
		}
		return c
	}
}

func element(t *translator, args []value) model.Constraint {
	entry := model.Element{Of: lists.Map(args[1].items, t.expr), Index: t.expr(args[0].term), First: 1}
	return model.Eq(entry, t.expr(args[2].term))
}

// element2d picks a row, and an entry in it.
func element2d(t *translator, args []value) model.Constraint {
	rows, columns, entries := t.sets[args[1].n], t.sets[args[3].n], lists.Map(args[4].items, t.expr)
	if max(rows.Len(), columns.Len()) > len(entries) || rows.Len()*columns.Len() != len(entries) {
		fail(t.current.at, "the array of %s does not have %d rows of %d entries", t.current.name, rows.Len(), columns.Len())
	}
	row := model.Element{Index: t.expr(args[0].term), First: rows.Min()}
	for ; len(entries) > 0; entries = entries[columns.Len():] {
		row.Of = append(row.Of, model.Element{Of: entries[:columns.Len()], Index: t.expr(args[2].term), First: columns.Min()})
	}
	return model.Eq(row, t.expr(args[5].term))
}
