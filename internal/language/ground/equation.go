package ground

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
)

// This file lets a loop skip the values that cannot pass its condition. In
// "l in R where j = l or abs(j-l) = k-i" only three can, and solving for l finds them
// without trying all of R.

func (l *loop) findEquation() {
	for i, t := range l.tests {
		if l.isTuple || !t.solvableFor(l.symbols[0]) {
			continue
		}
		l.equation, l.equationMayFail = t.node, t.any((*node).mayFail)
		if !t.any(func(n *node) bool { return n.Op == language.OpAnd }) { // then every root passes
			l.others = slices.Delete(slices.Clone(l.tests), i, i+1)
		} else {
			l.others = l.tests
		}
		return
	}
}

// solvableFor reports whether the condition is an equation in which the unknown stands
// once, among sums, products, squares and abs; or an "or" of such; or an "and" with one.
func (n *node) solvableFor(unknown *symbol) bool {
	solvable := func(part *node) bool { return part.solvableFor(unknown) }
	switch n.Op {
	case language.OpAnd:
		n.unknown = slices.IndexFunc(n.args, solvable)
		return n.unknown >= 0
	case language.OpOr:
		return !slices.ContainsFunc(n.args, func(part *node) bool { return !solvable(part) })
	}
	return n.Op == language.OpCompare && n.Name == "=" && n.invertibleFor(unknown)
}

// invertibleFor reports whether the unknown stands once in the node, under nothing but sums,
// products, squares and abs, and marks the operands that lead to it.
func (n *node) invertibleFor(unknown *symbol) bool {
	has := func(arg *node) bool { return arg.mentions(unknown) }
	if n.isSquareOf(unknown) {
		n.unknown = squared
		return true
	}
	if n.unknown = slices.IndexFunc(n.args, has); n.unknown < 0 || slices.ContainsFunc(n.args[n.unknown+1:], has) {
		return false
	}
	switch arg := n.args[n.unknown]; arg.Op {
	case language.OpName:
		return true
	case language.OpAdd, language.OpSubtract, language.OpMinus, language.OpTimes:
		return arg.invertibleFor(unknown)
	case language.OpApply:
		return arg.function != nil && (arg.function.name == "abs" || arg.isSquareOf(unknown)) && arg.invertibleFor(unknown)
	default:
		return false
	}
}

// squared marks a node that is the square of the unknown.
const squared = -2

func (n *node) isSquareOf(unknown *symbol) bool {
	isIt := func(arg *node) bool { return arg.Op == language.OpName && arg.symbol == unknown }
	if n.function != nil && n.function.name == "pow" {
		return isIt(n.args[0]) && n.args[1].Op == language.OpNumber && n.args[1].Number == 2
	}
	return n.Op == language.OpTimes && isIt(n.args[0]) && isIt(n.args[1])
}

// anyValue among the roots says that the equation does not narrow the loop. No constant is so low.
const anyValue = math.MinInt

// A pass is what one run of a loop goes through.
type pass struct {
	over value
	// It has count items: those at the places, or if that is nil, all.
	count  int
	places []int
	// tests are what each must still meet.
	tests []test
}

// begin evaluates what a loop runs over. Of a range, it keeps only the roots of the loop's equation.
func (g *grounder) begin(l *loop) pass {
	var over value
	if l.over.Op == language.OpRange {
		over = g.span(l.over, &l.span)
	} else {
		over = g.sequence(l.over)
	}
	l.wasEmpty = l.wasEmpty || over.length() == 0
	r, ok := over.ref.(*list)
	if ok && !r.isRange() {
		return g.joined(l, r)
	}
	if l.equation == nil || !ok || !r.isRange() || r.length == 0 {
		return pass{over, over.length(), nil, l.tests}
	}
	if l.equationMayFail { // then a test that stands before it may guard it
		l.roots = append(l.roots[:0], anyValue)
		g.attempt(func() { l.roots = g.solve(l.equation, r.first, l.roots[1:]) })
	} else {
		l.roots = g.solve(l.equation, r.first, l.roots[:0])
	}
	if slices.Sort(l.roots); len(l.roots) > 0 && l.roots[0] == anyValue {
		return pass{over, r.length, nil, l.tests}
	}
	places := l.roots[:0]
	for _, root := range slices.Compact(l.roots) {
		if place := root - r.first.n; root >= r.first.n && uint(place) < uint(r.length) {
			places = append(places, place)
		}
	}
	return pass{over, len(places), places, l.others}
}

// solve appends the roots of an equation, whose unknown is of the same sort as the sample.
func (g *grounder) solve(n *node, sample value, roots []int) []int {
	switch n.Op {
	case language.OpAnd:
		return g.solve(n.args[n.unknown], sample, roots)
	case language.OpOr:
		for _, part := range n.args {
			roots = g.solve(part, sample, roots)
		}
		return roots
	default:
		side, other := n.args[n.unknown], n.args[1-n.unknown]
		if side.Op != language.OpName {
			return g.invert(side, g.known(other), roots)
		}
		v := g.read(other, g.evaluate(other), sample)
		if g.enums[v.enum].hasNumbers && sample.enum == 0 { // each value is then read by itself
			return append(roots, anyValue)
		}
		return append(roots, g.expect(other, g.asNumber(v), v.isConstant(), "a constant number").n)
	}
}

// invert appends the values of the unknown at which the node comes to the target.
func (g *grounder) invert(n *node, target int, roots []int) []int {
	if n.unknown == squared {
		root := int(math.Round(math.Sqrt(float64(max(target, 0)))))
		if root*root == target {
			roots = append(roots, -root, root)
		}
		return roots
	}
	switch n.Op {
	case language.OpName:
		return append(roots, target)
	case language.OpTimes:
		switch factor := g.known(n.args[1-n.unknown]); {
		case factor == 0 && target == 0:
			return append(roots, anyValue)
		case factor == 0 || target%factor != 0:
			return roots
		default:
			return g.invert(n.args[n.unknown], target/factor, roots)
		}
	case language.OpApply:
		if target < 0 {
			return roots
		}
		return g.invert(n.args[0], -target, g.invert(n.args[0], target, roots))
	case language.OpAdd:
		for i, term := range n.args {
			if i != n.unknown {
				target = g.plus(n, target, -g.known(term))
			}
		}
		return g.invert(n.args[n.unknown], target, roots)
	default:
		return g.invert(n.args[0], -target, roots)
	}
}
