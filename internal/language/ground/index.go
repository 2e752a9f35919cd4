package ground

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/model"
)

// noValue is an integer that makes the comparison around it false.
var noValue model.Expr = model.Element{Of: []model.Expr{model.Const(0)}, Index: model.Const(1)}

func (g *grounder) index(n *node) value {
	v := g.evaluate(n.args[0])
	for i, arg := range n.args[1:] {
		if !v.isSequence() {
			g.fail(arg, "%s takes %s, not %d", n.subject(), english.Count(i, "index"), len(n.args)-1)
		}
		if p, ok := v.ref.(*subfamily); ok && p.takesTuples {
			return g.withField(n, g.indexByTuples(n, v, n.args[i+1:]))
		}
		key := g.key(arg, v)
		if !key.isConstant() || arg.varies {
			keys := []value{key}
			inner := v
			for _, rest := range n.args[i+2:] {
				if inner.isSequence() && inner.length() > 0 {
					inner = g.item(inner, 0)
				}
				keys = append(keys, g.key(rest, inner))
			}
			v, _ = g.pick(n, v, keys)
			return v
		}
		place := g.place(arg, v, key)
		if place < 0 {
			g.outOfRange(n, arg, v, key)
		}
		v = g.item(v, place)
	}
	return g.withField(n, v)
}

// withField takes the cell of a row that an index has picked, as in staff[i].name. The index
// does that itself, since a variable can pick among cells and not among rows.
func (g *grounder) withField(index *node, picked value) value {
	if index.field == nil {
		return picked
	}
	return g.field(index.field, picked)
}

// subject names, for a message, what an OpApply indexes.
func (n *node) subject() string {
	if n.args[0].Op == language.OpName {
		return n.args[0].Name
	}
	return "this"
}

func (g *grounder) outOfRange(n, at *node, sequence, key value) {
	g.fail(at, "the index %s is out of range: %s has %s here", g.spell(key), n.subject(), g.spell(sequence.keys().value()))
}

// place returns where the item with that index stands, or -1.
func (g *grounder) place(n *node, sequence, key value) int {
	if p, ok := sequence.ref.(*subfamily); ok {
		if key.enum != 0 && p.axis.length > 0 {
			g.commonEnum(n, key, p.axis.item(0))
		}
		place, _ := p.axis.find(key)
		return place
	}
	if d := g.directoryOf(sequence, key.enum); d != nil {
		return g.placeByName(n, sequence, d, key)
	}
	if key.n >= sequence.length() {
		return -1
	}
	return max(key.n, -1)
}

// pick follows indices of which the first depends on variables. It reports false if
// they lead to no item, whatever the variables are.
func (g *grounder) pick(n *node, v value, keys []value) (picked value, exists bool) {
	if len(keys) == 0 {
		if v = g.withField(n, v); g.solution != nil && !v.isScalar() {
			return v, true
		}
		v = g.settle(n, v)
		return g.expect(n, v, v.isScalar() || g.solution != nil, "a variable index to pick an integer or a formula"), true
	}
	at := n.args[len(n.args)-len(keys)]
	if !v.isSequence() {
		g.fail(at, "%s takes %s, not %d", n.subject(), english.Count(len(n.args)-1-len(keys), "index"), len(n.args)-1)
	}
	if keys[0].isConstant() {
		if place := g.place(at, v, keys[0]); place >= 0 {
			return g.pick(n, g.item(v, place), keys[1:])
		}
		if v.kind == isSubfamily && !at.varies { // the rows of a list may differ in length
			g.outOfRange(n, at, v, keys[0])
		}
		return g.missingItem(v), false
	}
	if d := g.directoryOf(v, keys[0].enum); d != nil {
		v = g.inOrderOf(at, v, d, keys[0])
	}
	g.spend(n, budget{terms: min(v.length(), MaxSteps)})
	options, sample := make([]value, v.length()), g.missingItem(v)
	for i := range options {
		var found bool
		if options[i], found = g.pick(n, g.item(v, i), keys[1:]); found && (!exists || !options[i].isLogical()) {
			sample, exists = options[i], true
		}
	}
	if !exists {
		return sample, false
	}
	g.commonEnum(at, keys[0], v.keys().item(0))
	e := element(keys[0], v.keys(), options)
	withMinus := slices.MaxFunc(options, func(a, b value) int { return cmp.Compare(a.minus, b.minus) })
	if sample.isLogical() {
		return value{tag: tag{kind: isFormula, minus: withMinus.minus}, ref: model.Eq(e, model.Const(1))}, true
	}
	g.asNumber(withMinus)
	return value{tag: tag{kind: isInteger, enum: sample.enum}, ref: e}, true
}

// missingItem is the item of a sequence that is not there: false among formulas, and no
// value among integers.
func (g *grounder) missingItem(v value) value {
	for v.kind == isList && v.length() > 0 {
		v = g.item(v, 0)
	}
	if p, ok := v.ref.(*subfamily); v.isLogical() || ok && p.family.Atom {
		return truth(false)
	}
	return integer(noValue)
}

// element returns the option whose key the index is.
func element(index value, keys *list, options []value) model.Expr {
	e := model.Element{Index: index.expr(), First: keys.first.n}
	for _, option := range options {
		e.Of = append(e.Of, option.expr())
	}
	if !keys.isRange() { // then the index becomes the place of its key, from 1, or else 0
		place := model.Sum{}
		for i, key := range keys.items {
			place = append(place, model.Product{A: model.Const(i + 1), B: model.Truth{Of: model.Eq(e.Index, key.expr())}})
		}
		e.Index, e.First = place, 1
	}
	return e
}
