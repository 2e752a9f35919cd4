package grade

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// byNearness orders the atoms of a counter whose clauses and names are both shuffled.
// It starts at a far end, and always goes on to the nearest atom that is left, where
// two variables of one clause are neighbours.
func byNearness(part []cnf.Clause, own []cnf.Var) (order []cnf.Var) {
	if len(own) == 0 {
		return nil
	}
	with := map[cnf.Var][]cnf.Clause{}
	for _, clause := range part {
		for _, lit := range clause {
			with[lit.Var()] = append(with[lit.Var()], clause)
		}
	}
	left := map[cnf.Var]bool{}
	for _, atom := range own {
		left[atom] = true
	}
	// nearest lists up to so many of the atoms that are left, by a breadth-first search.
	nearest := func(start cnf.Var, wanted int) (found []cnf.Var) {
		seen := map[cnf.Var]bool{start: true}
		for queue := []cnf.Var{start}; len(queue) > 0 && len(found) < wanted; queue = queue[1:] {
			if left[queue[0]] {
				found = append(found, queue[0])
			}
			for _, lit := range slices.Concat(with[queue[0]]...) {
				if !seen[lit.Var()] {
					queue, seen[lit.Var()] = append(queue, lit.Var()), true
				}
			}
		}
		return found
	}
	for next := nearest(own[0], len(own))[len(own)-1:]; len(next) > 0; next = nearest(next[0], 1) {
		order = append(order, next[0])
		delete(left, next[0])
	}
	return order
}
