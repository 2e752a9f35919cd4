package ground

import "github.com/clausal-sat/clausal/internal/language"

// A where may be asked a hundred million times, mostly about sums and products of loop variables.
// This file works those out with plain ints, several times faster than evaluate, which gets the rest.

// small returns the value of such a node. It reports false for any other, and for a number
// so large that the next operation could overflow.
func (n *node) small() (result int, ok bool) {
	const largest = 1 << 31
	switch n.Op {
	case language.OpNumber:
		result, ok = n.Number, true
	case language.OpName:
		s := n.symbol
		result, ok = s.n, s.kind == isNumber && s.enum == 0 && s.body == nil
	case language.OpSubtract:
		result, ok = n.args[0].small()
		result = -result
	case language.OpAdd:
		for _, arg := range n.args {
			term, ok := arg.small()
			if !ok {
				return 0, false
			}
			result += term
		}
		ok = true
	case language.OpTimes:
		if result, ok = n.args[0].small(); ok {
			var factor int
			factor, ok = n.args[1].small()
			result *= factor
		}
	}
	return result, ok && -largest < result && result < largest
}

// holdsOfSmall tells a comparison of two small nodes, and reports false for any other condition.
func (n *node) holdsOfSmall() (result, ok bool) {
	if n.Op != language.OpCompare {
		return false, false
	}
	a, ok := n.args[0].small()
	if !ok {
		return false, false
	}
	b, ok := n.args[1].small()
	return holds(n.Name, a, b), ok
}

// known returns the value of a constant in an equation.
func (g *grounder) known(n *node) int {
	if result, ok := n.small(); ok {
		return result
	}
	return g.constant(n).n
}
