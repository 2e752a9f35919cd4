package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
)

// This file spares a loop the values that cannot pass its condition. In
// "l in R where j = l or abs(j-l) = k-i" only three can, and solving for l finds them
// without trying all of R. The condition is still tested on each, so a value too
// many does no harm.

func (l *loop) findEquation() {
	for _, t := range l.tests {
		if !l.isTuple && !t.any((*node).mayFail) && t.solvableFor(l.symbols[0]) {
			l.equation = t.node
			return
		}
	}
}

// solvableFor reports whether the condition is an equation in which the unknown stands
// once, among sums and abs; or an "or" of such; or an "and" with one.
func (n *node) solvableFor(unknown *symbol) bool {
	solvable := func(part *node) bool { return part.solvableFor(unknown) }
	switch {
	case n.Op == language.OpAnd:
		n.unknown = slices.IndexFunc(n.args, solvable)
		return n.unknown >= 0
	case n.Op == language.OpOr:
		return !slices.ContainsFunc(n.args, func(part *node) bool { return !solvable(part) })
	}
	return n.Op == language.OpCompare && n.Name == "=" && n.invertibleFor(unknown)
}

// invertibleFor notes the way down to the unknown.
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

// solutions appends the places in a range that the loop's equation leaves, in order.
// It reports false if the loop must try them all.
func (g *grounder) solutions(l *loop, over value, places []int) ([]int, bool) {
	r, ok := over.ref.(*list)
	if l.equation == nil || !ok || !r.isRange() || r.length == 0 {
		return nil, false
	}
	roots := g.solve(l.equation, places)
	slices.Sort(roots)
	for _, root := range slices.Compact(roots) {
		if place, _ := r.find(number(root)); place >= 0 {
			places = append(places, place)
		}
	}
	return places, true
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
		return g.invert(n.args[0], -target, g.invert(n.args[0], target, roots))
	case language.OpAdd:
		for i, term := range n.args {
			if i != n.unknown {
				target -= g.constant(term).n
			}
		}
		return g.invert(n.args[n.unknown], target, roots)
	default:
		return g.invert(n.args[0], -target, roots)
	}
}
