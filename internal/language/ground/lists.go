package ground

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// lexicographic compares two lists by the first items in which they differ. A list comes
// before a longer one that starts with it.
func (g *grounder) lexicographic(n *node, sign string, a, b value) value {
	if sign[0] == '>' {
		sign, a, b = strings.Replace(sign, ">", "<", 1), b, a
	}
	var pairs [][2]value
	tie := g.pairUp(n, a, b, &pairs)
	rest := truth(holds(sign, tie, 0))
	for _, pair := range slices.Backward(pairs) {
		x, y := g.asNumber(pair[0]), g.asNumber(pair[1])
		atMost, less := g.compare(n, "<=", x, y), g.compare(n, "<", x, y)
		if x.isLogical() && y.isLogical() {
			atMost, less = implies(x, y), all(not(x), y)
		}
		switch {
		case rest.kind != isTruth:
			rest = all(atMost, some(less, rest))
		case rest.n == 1:
			rest = atMost
		default:
			rest = less
		}
	}
	return all(rest, g.hasValues(n, a), g.hasValues(n, b))
}

// pairUp lists the integers that stand opposite each other, until one list, or a list
// within it, ends before the other. It returns how the lengths of those compare, or 0.
func (g *grounder) pairUp(n *node, a, b value, pairs *[][2]value) (order int) {
	if !a.isSequence() || !b.isSequence() {
		const termsPerPair = 4
		g.spend(n, budget{terms: termsPerPair})
		*pairs = append(*pairs, [2]value{a, b})
		return 0
	}
	for i := 0; i < min(a.length(), b.length()) && order == 0; i++ {
		g.spend(n, budget{steps: 1})
		order = g.pairUp(n, g.item(a, i), g.item(b, i), pairs)
	}
	return cmp.Or(order, cmp.Compare(a.length(), b.length()))
}

// subsets lists the ways to take k items, in lexicographic order of their places.
func (g *grounder) subsets(n *node) value {
	terms := g.used.terms
	from, k := g.sequence(n.args[0]), g.constant(n.args[1]).n
	if k < 0 {
		g.fail(n.args[1], "a subset has 0 items or more, not %d", k)
	}
	if k > from.length() {
		return listOf([]value{})
	}
	count, itemSize := 1.0, max(1, (g.used.terms-terms)/max(from.length(), 1))
	for i := 0; i < min(k, from.length()-k) && count <= MaxTerms; i++ {
		count = count * float64(from.length()-i) / float64(i+1)
	}
	g.spend(n, budget{terms: int(min(count*(float64(k)*float64(itemSize)+2), MaxSteps))})
	places, subsets := make([]int, k), make([]value, 0, int(count))
	for moved := 0; moved >= 0; {
		items := make([]value, k)
		for i := range items {
			if i > moved {
				places[i] = places[i-1] + 1
			}
			items[i] = g.item(from, places[i])
		}
		g.spend(n, budget{steps: 1})
		subsets = append(subsets, listOf(items))
		// The last item that has room moves on, and those after it follow closely.
		for moved = k - 1; moved >= 0 && places[moved] == from.length()-k+moved; {
			moved--
		}
		if moved >= 0 {
			places[moved]++
		}
	}
	return listOf(subsets)
}

func (g *grounder) sqrt(n *node) value {
	square := g.constant(n.args[0]).n
	if square < 0 {
		g.fail(n, "%d has no square root", square)
	}
	root := int(math.Sqrt(float64(square))) + 1 // a float has too few digits to be exact
	for root > 0 && root > square/root {
		root--
	}
	return number(root)
}
