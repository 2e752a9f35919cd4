package relax

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/linear"
)

// This file merges at-most-ones. If no two of a, b and c may both hold, the three rows for the
// pairs allow each to be a half, where the one row for all three does not. So each pair grows
// into a clique, which then stands in for all the pairs within it.

// A literal is twice the number of a column that is 0 or 1, plus one for its negation.
type literal = int

// maxCliqueTicks is the most work that goes into it.
const maxCliqueTicks = 10_000_000

// atMostOne returns the literals of which a side of a row allows one, or nil.
func (r *Relaxation) atMostOne(row *row, sign int) (literals []literal) {
	if !row.has(-sign) {
		return nil
	}
	allowed := sign * row.side(-sign)
	for _, t := range row.terms {
		if c := r.columns[t.column]; c.low != 0 || c.high != 1 || magnitude(t.weight) != 1 {
			return nil
		}
		isNegated := max(0, -sign*t.weight)
		literals, allowed = append(literals, 2*t.column+isNegated), allowed+isNegated
	}
	if allowed != 1 {
		return nil
	}
	return literals
}

// mergePairs replaces the rows that forbid a pair by those of cliques.
func (r *Relaxation) mergePairs() {
	g := conflicts{groups: make([][][]literal, 2*len(r.columns)), seen: make([]int, 2*len(r.columns))}
	var pairs [][2]literal
	isOpen := map[[2]literal]bool{}
	r.waiting = slices.DeleteFunc(r.waiting, func(row *row) (isPair bool) {
		for _, sign := range [...]int{1, -1} {
			group := r.atMostOne(row, sign)
			for _, l := range group {
				g.groups[l] = append(g.groups[l], group)
			}
			if len(group) == 2 && !row.has(sign) {
				pair := [2]literal{slices.Min(group), slices.Max(group)}
				pairs, isOpen[pair], isPair = append(pairs, pair), true, true
			}
		}
		return isPair
	})
	for _, pair := range pairs {
		if !isOpen[pair] {
			continue
		}
		clique, merged := g.grow(pair), &row{low: -linear.Unbounded, high: 1}
		slices.Sort(clique)
		for i, l := range clique {
			merged.terms, merged.high = append(merged.terms, term{l / 2, 1 - 2*(l&1)}), merged.high-l&1
			for _, before := range clique[:i] {
				delete(isOpen, [2]literal{before, l})
			}
		}
		r.waiting = append(r.waiting, merged)
	}
}

// conflicts knows which literals exclude each other.
type conflicts struct {
	// groups has the at-most-ones of each literal.
	groups [][][]literal
	// seen has the time at which each literal was last found beside another.
	seen        []int
	time, ticks int
}

// grow adds to a pair, one by one, literals that exclude all so far.
func (g *conflicts) grow(pair [2]literal) []literal {
	clique := pair[:]
	if g.ticks > maxCliqueTicks {
		return clique
	}
	candidates := g.excludedBy(pair[1], g.excludedBy(pair[0], slices.Concat(g.groups[pair[0]]...)))
	for len(candidates) > 0 && g.ticks <= maxCliqueTicks {
		clique = append(clique, candidates[0])
		candidates = g.excludedBy(candidates[0], candidates)
	}
	return clique
}

// excludedBy keeps those candidates of other columns that cannot hold together with the literal.
func (g *conflicts) excludedBy(l literal, candidates []literal) []literal {
	g.time++
	for _, group := range g.groups[l] {
		for _, other := range group {
			g.seen[other] = g.time
		}
		g.ticks += len(group)
	}
	return slices.DeleteFunc(candidates, func(other literal) bool { return g.seen[other] != g.time || other/2 == l/2 })
}
