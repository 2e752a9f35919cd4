package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

var comparisons = map[string]model.Op{
	"=": model.Equal, "!=": model.NotEqual, "<": model.Less, "<=": model.AtMost, ">": model.Greater, ">=": model.AtLeast,
}

func holds(sign string, a, b int) bool {
	switch sign {
	case "=":
		return a == b
	case "!=":
		return a != b
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	}
	return a >= b
}

// compare states a comparison in the plainest form that a model has for it.
func (g *grounder) compare(n *node, sign string, a, b value) value {
	if a.isSequence() && b.isSequence() {
		switch sign {
		case "=":
			return g.sameItems(n, a, b)
		case "!=":
			return all(not(g.sameItems(n, a, b)), g.hasValues(n, a), g.hasValues(n, b))
		}
		return g.lexicographic(n, sign, a, b)
	}
	if a.isTextual() && b.isTextual() {
		return g.compareTexts(n, sign, a, b)
	}
	if e := &g.enums[max(a.enum, b.enum)]; e.goesBackInTime && sign != "=" && sign != "!=" && (a.isTextual() || b.isTextual()) {
		g.fail(n, "%s goes by the order of the members of %s, which is not that of time; sort them, or write %[2]s(...) around the text if that order is meant", sign, e.name)
	}
	if a.isTextual() || b.isTextual() || a.enum != b.enum {
		a, b = g.read(n, a, b), g.read(n, b, a)
	}
	if !a.isLogical() || !b.isLogical() || sign != "=" && sign != "!=" {
		a, b = g.asNumber(a), g.asNumber(b)
	}
	g.commonEnum(n, g.expect(n, a, a.isScalar(), "an integer"), g.expect(n, b, b.isScalar(), "an integer"))
	switch {
	case a.isConstant() && b.isConstant():
		return truth(holds(sign, a.n, b.n))
	case sign != "=" && sign != "!=":
	case a.isLogical() && b.isLogical():
		return iff(truth(sign == "="), iff(a, b))
	case a.isConstant():
		return g.compare(n, sign, b, a)
	case b.isConstant() && max(b.n, -b.n) <= model.MaxValue:
		if variable, ok := a.ref.(model.Var); ok {
			return iff(truth(sign == "="), formula(variable.Is(b.n)))
		}
	}
	return formula(model.Compare{A: a.expr(), Op: comparisons[sign], B: b.expr()})
}

func (g *grounder) sameItems(n *node, a, b value) value {
	same := junction{settled: a.length() != b.length()}
	for i := 0; i < a.length() && !same.settled; i++ {
		g.spend(n, budget{steps: 1})
		same.add(g.compare(n, "=", g.item(a, i), g.item(b, i)))
	}
	return same.value()
}

// isIn says that the item, which may be a tuple, is in the sequence.
func (g *grounder) isIn(n *node, item, sequence value) value {
	if sequence.length() == 0 {
		return truth(false)
	}
	first := g.item(sequence, 0)
	g.commonEnum(n, item, first)
	if item.isSequence() != first.isSequence() {
		g.fail(n, "this looks for %s among items such as %s", g.describe(item), g.spell(first))
	}
	l, isAligned := sequence.ref.(*list)
	if isAligned && l.isRange() && first.enum != 0 && item.isTextual() && l.length == len(g.enums[first.enum].members) {
		return truth(slices.Contains(g.enumsWith(item), first.enum)) // whether it is a member at all
	}
	if isAligned {
		if item, l, isAligned = g.align(n, item, l); l.length == 0 {
			return truth(false)
		}
		sequence = l.value()
	}
	if isAligned {
		if !first.isLogical() {
			g.asNumber(item)
		}
		if place, known := l.find(item); known {
			return truth(place >= 0)
		}
		if c, ok := g.membership(n, item, l); ok {
			return formula(c)
		}
	}
	g.spend(n, budget{terms: min(sequence.length(), MaxSteps)})
	some := junction{isOr: true}
	for i := range sequence.length() {
		some.add(g.compare(n, "=", item, g.item(sequence, i)))
	}
	return all(some.value(), g.hasValues(n, sequence))
}

// membership reports false unless one constraint says that the item is in the list.
func (g *grounder) membership(n *node, item value, l *list) (model.Constraint, bool) {
	variable, isVariable := item.ref.(model.Var)
	switch {
	case l.isRange() && isVariable:
		return model.In{Var: variable, Values: model.Between(l.first.n, l.item(l.length-1).n)}, true
	case l.isRange() && item.isScalar():
		return model.And{model.Ge(item.expr(), l.first.expr()), model.Le(item.expr(), l.item(l.length-1).expr())}, true
	case isVariable && !item.isLogical():
		values, ok := g.numbers(n, l.value())
		return model.In{Var: variable, Values: model.Among(values...)}, ok
	case item.isSequence():
		return g.table(n, item, l)
	}
	return nil, false
}

func (g *grounder) table(n *node, tuple value, rows *list) (t model.Table, ok bool) {
	for i := range tuple.length() {
		variable, ok := g.item(tuple, i).ref.(model.Var)
		if !ok {
			return t, false
		}
		t.Vars = append(t.Vars, variable)
	}
	g.spend(n, budget{steps: min(rows.length, MaxSteps)}) // the model looks at each row
	t.Rows, ok = g.constantRows(n, rows, len(t.Vars))
	return t, ok
}

// constantRows reports whether each item of the list is a list of so many constants.
func (g *grounder) constantRows(n *node, l *list, width int) (rows [][]int, ok bool) {
	if l.rows != nil {
		return l.rows, len(l.rows[0]) == width
	}
	for i := range l.length {
		row, ok := g.numbers(n, l.item(i))
		if !ok || len(row) != width {
			return nil, false
		}
		rows = append(rows, row)
	}
	l.rows = rows
	return rows, true
}

// numbers returns the items of a list, and reports whether it is one of constants.
func (g *grounder) numbers(n *node, v value) (values []int, ok bool) {
	if v.kind != isList {
		return nil, false
	}
	g.spend(n, budget{terms: min(v.length(), MaxSteps)})
	for i := range v.length() {
		item := g.settle(n, g.item(v, i))
		if !item.isConstant() {
			return nil, false
		}
		values = append(values, g.asNumber(item).n)
	}
	return values, true
}
