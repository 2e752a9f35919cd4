package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
)

// This file lets a loop skip the values that cannot pass its condition. In
// "l in R where j = l or abs(j-l) = k-i" only three can, and solving for l finds them
// without trying all of R.

func (l *loop) findEquation() {
	for i, t := range l.tests {
		if l.isTuple || t.any((*node).mayFail) || !t.solvableFor(l.symbols[0]) {
			continue
		}
		l.equation = t.node
		if !t.any(func(n *node) bool { return n.Op == language.OpAnd }) { // then every root passes
			l.others = slices.Delete(slices.Clone(l.tests), i, i+1)
		} else {
			l.others = l.tests
		}
		return
	}
}

// solvableFor reports whether the condition is an equation in which the unknown stands
// once, among sums and abs; or an "or" of such; or an "and" with one.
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

// invertibleFor reports whether the unknown stands once in the node, under nothing but sums
// and abs, and marks the operands that lead to it.
func (n *node) invertibleFor(unknown *symbol) bool {
	has := func(arg *node) bool { return arg.mentions(unknown) }
	if n.unknown = slices.IndexFunc(n.args, has); n.unknown < 0 || slices.ContainsFunc(n.args[n.unknown+1:], has) {
		return false
	}
	switch arg := n.args[n.unknown]; arg.Op {
	case language.OpName:
		return true
	case language.OpAdd, language.OpSubtract, language.OpMinus, language.OpApply: // only abs cannot fail
		return arg.invertibleFor(unknown)
	default:
		return false
	}
}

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
	over := g.sequence(l.over)
	l.wasEmpty = l.wasEmpty || over.length() == 0
	r, ok := over.ref.(*list)
	if l.equation == nil || !ok || !r.isRange() || r.length == 0 {
		return pass{over, over.length(), nil, l.tests}
	}
	l.roots = g.solve(l.equation, l.roots[:0])
	slices.Sort(l.roots)
	places := l.roots[:0]
	for _, root := range slices.Compact(l.roots) {
		if place := root - r.first.n; root >= r.first.n && uint(place) < uint(r.length) {
			places = append(places, place)
		}
	}
	return pass{over, len(places), places, l.others}
}

func (g *grounder) solve(n *node, roots []int) []int {
	switch n.Op {
	case language.OpAnd:
		return g.solve(n.args[n.unknown], roots)
	case language.OpOr:
		for _, part := range n.args {
			roots = g.solve(part, roots)
		}
		return roots
	default:
		return g.invert(n.args[n.unknown], g.constant(n.args[1-n.unknown]).n, roots)
	}
}

// invert appends the values of the unknown at which the node comes to the target.
func (g *grounder) invert(n *node, target int, roots []int) []int {
	switch n.Op {
	case language.OpName:
		return append(roots, target)
	case language.OpApply:
		if target < 0 {
			return roots
		}
		return g.invert(n.args[0], -target, g.invert(n.args[0], target, roots))
	case language.OpAdd:
		for i, term := range n.args {
			if i != n.unknown {
				target = g.plus(n, target, -g.constant(term).n)
			}
		}
		return g.invert(n.args[n.unknown], target, roots)
	default:
		return g.invert(n.args[0], -target, roots)
	}
}
