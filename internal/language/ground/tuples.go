package ground

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/model"
)

// This file lets an index of a family run over a list of tuples, as in "atom on(edges)".

// holdsTuples reports whether the items of an index are tuples.
func (l *list) holdsTuples() bool { return len(l.items) > 0 && l.items[0].kind == isList }

// checkTuples fails unless the items of an index are constant tuples of one shape.
func (g *grounder) checkTuples(n *node, tuples *list) {
	for _, tuple := range tuples.items {
		if _, ok := appendKey(nil, tuple); !ok || !g.sameShape(n, tuple, tuple) {
			g.fail(n, "expected a tuple of 1 to %d numbers, members of an enum or tuples, found %s", longestTuple, g.describe(tuple))
		}
		if !g.sameShape(n, tuple, tuples.items[0]) {
			g.fail(n, "the tuples of an index must have one shape, and %s is unlike %s", g.spell(tuple), g.spell(tuples.items[0]))
		}
	}
}

// sameShape reports whether two values are integers, or tuples of the same shape. It fails
// where they mix two enums.
func (g *grounder) sameShape(n *node, a, b value) bool {
	if !a.isSequence() || !b.isSequence() {
		g.commonEnum(n, g.asNumber(a), b)
		return a.isScalar() && b.isScalar()
	}
	same := a.length() == b.length() && a.length() > 0
	for i := 0; same && i < a.length(); i++ {
		same = g.sameShape(n, g.item(a, i), g.item(b, i))
	}
	return same
}

// label spells the value of an index as it stands in a variable's name: the items of a
// tuple go without brackets, as in on(1,2).
func (g *grounder) label(index value) string {
	if index.kind != isList {
		return g.spell(index)
	}
	text := g.appendValue(nil, g.spelledOut(index), math.MaxInt)
	return string(text[1 : len(text)-1])
}

// spelledOut turns the ranges within a tuple into lists of their items.
func (g *grounder) spelledOut(v value) value {
	if !v.isSequence() {
		return v
	}
	items := make([]value, v.length())
	for i := range items {
		items[i] = g.spelledOut(g.item(v, i))
	}
	return listOf(items)
}

// depth is 0 for an integer, 1 for a tuple of integers, and so on.
func (g *grounder) depth(v value) (depth int) {
	for ; v.isSequence() && v.length() > 0; depth++ {
		v = g.item(v, 0)
	}
	return depth
}

// A tupleKey is the value of one index, which may take up several arguments.
type tupleKey struct {
	value
	at     *node
	varies bool
}

// indexByTuples is index for a subfamily that takes tuples. A tuple is given whole, as in
// on(e), or item by item, as in on(a, b).
func (g *grounder) indexByTuples(n *node, v value, args []*node) value {
	var keys []tupleKey
	for p := v.ref.(*subfamily); len(args) > 0; p = p.inner {
		if p == nil {
			g.fail(args[0], "%s takes %s, not %d", n.subject(), english.Count(len(n.args)-1-len(args), "index"), len(n.args)-1)
		}
		key, sample, taken := g.evaluate(args[0]), number(0), 1
		if p.axis.length > 0 {
			sample = p.axis.item(0)
		}
		if g.depth(key) < g.depth(sample) {
			items := []value{key}
			for ; taken < min(sample.length(), len(args)); taken++ {
				items = append(items, g.evaluate(args[taken]))
			}
			key = listOf(items)
		}
		if key = g.read(args[0], key, sample); !g.sameShape(args[0], key, sample) {
			g.fail(args[0], "%s takes an index such as %s here, not %s", n.subject(), g.spell(sample), g.spell(key))
		}
		keys = append(keys, tupleKey{key, args[0], slices.ContainsFunc(args[:taken], func(arg *node) bool { return arg.varies })})
		args = args[taken:]
	}
	return g.follow(n, v, keys)
}

// follow returns the member or the subfamily that the keys lead to.
func (g *grounder) follow(n *node, v value, keys []tupleKey) value {
	if len(keys) == 0 {
		return v
	}
	key, axis := keys[0], v.keys()
	switch place, known := axis.find(key.value); {
	case place >= 0:
		return g.follow(n, g.item(v, place), keys[1:])
	case known && !key.varies:
		g.refuseReversed(n, key, axis)
		g.outOfRange(n, key.at, v, key.value)
	case known || axis.length == 0:
		return g.missingItem(v)
	}
	g.spend(n, budget{terms: min(axis.length, MaxSteps) * 2})
	var (
		option  value
		anyOf   = junction{isOr: true}
		element = model.Element{First: 1}
		place   model.Sum
	)
	for i := range axis.length {
		option = g.follow(n, g.item(v, i), keys[1:])
		g.expect(n, option, option.isScalar(), "a variable index to pick an integer or a formula")
		if isPicked := g.compare(key.at, "=", key.value, axis.item(i)); option.isLogical() {
			anyOf.add(all(isPicked, option))
		} else {
			element.Of, place = append(element.Of, option.expr()), append(place, model.Product{A: model.Const(i + 1), B: isPicked.expr()})
		}
	}
	if option.isLogical() {
		return anyOf.value()
	}
	element.Index = place
	return value{tag: tag{kind: isInteger, enum: option.enum}, ref: element}
}

// refuseReversed explains on(b, a), where the list has only (a, b).
func (g *grounder) refuseReversed(n *node, key tupleKey, axis *list) {
	if !key.isSequence() || key.length() != 2 {
		return
	}
	reversed := listOf([]value{g.item(key.value, 1), g.item(key.value, 0)})
	if place, _ := axis.find(reversed); place >= 0 {
		g.fail(key.at, "the index %s is out of range: %s has this pair only as %s", g.spell(key.value), n.subject(), g.spell(axis.item(place)))
	}
}
