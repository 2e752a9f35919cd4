package count

import (
	"context"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// maxWidth is the most neighbours that a variable may have when it is eliminated. The
// work of counting is bounded by 2 to this power, so a larger width gives no useful order.
const maxWidth = 32

// ranks orders the variables so that branching splits the formula early.
//
// Two variables are neighbours if they share a clause. In each round, variables with
// the fewest neighbours are eliminated, and their neighbours become neighbours of each
// other. Those that stay the longest hold the formula together, and rank highest. No
// two neighbours go in one round, so a chain is cut in the middle and not at an end.
func ranks(ctx context.Context, c *clauses) []int32 {
	rank := slices.Repeat([]int32{math.MaxInt32}, c.numVars()+1)
	neighbours, left := neighbourLists(c)
	touched := make([]int32, len(rank)) // the last round in which a neighbour went
	for round := int32(1); len(left) > 0 && limit.Check(ctx) == nil; round++ {
		fewest := len(neighbours[slices.MinFunc(left, func(a, b cnf.Var) int { return len(neighbours[a]) - len(neighbours[b]) })])
		if fewest > maxWidth {
			break
		}
		left = slices.DeleteFunc(left, func(v cnf.Var) bool {
			if touched[v] == round || len(neighbours[v]) > 2*fewest || len(neighbours[v]) > maxWidth {
				return false
			}
			for _, u := range neighbours[v] {
				if touched[u] = round; neighbours[u] != nil {
					neighbours[u] = slices.DeleteFunc(union(neighbours[u], neighbours[v]), func(w cnf.Var) bool { return w == u || w == v })
				}
			}
			rank[v] = round
			return true
		})
	}
	return rank
}

// crowd is the number of neighbours at which a variable is never eliminated, and its
// list is no longer kept.
const crowd = 8 * maxWidth

// neighbourLists returns the lists, and the open variables that have one.
func neighbourLists(c *clauses) (neighbours [][]cnf.Var, listed []cnf.Var) {
	neighbours = make([][]cnf.Var, c.numVars()+1)
	seenBy := make([]cnf.Var, len(neighbours))
	for v := cnf.Var(1); int(v) <= c.numVars(); v++ {
		if !c.isOpen(v) {
			continue
		}
		var list []cnf.Var
		meet := func(lits []cnf.Lit) {
			for i := 0; i < len(lits) && len(list) < crowd; i++ {
				if u := lits[i].Var(); u != v && c.isOpen(u) && seenBy[u] != v {
					seenBy[u], list = v, append(list, u)
				}
			}
		}
		for literal := 2 * v; literal <= 2*v+1; literal++ {
			meet(c.pairs[literal])
			for _, id := range c.in[literal] {
				if clause := c.long[id]; len(clause) >= crowd || c.openLength(clause) > 0 {
					meet(clause)
				}
			}
		}
		if len(list) > 0 && len(list) < crowd {
			neighbours[v], listed = list, append(listed, v)
		}
	}
	return neighbours, listed
}

func union(a, b []cnf.Var) []cnf.Var {
	a = append(a, b...)
	slices.Sort(a)
	return slices.Compact(a)
}
