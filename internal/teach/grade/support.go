package grade

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A rule such as "steps follow edges" is mostly written as the pairs that it forbids. A
// solver does far better with the support encoding (Gent, 2002), which says what each
// atom leaves possible: "if v is at p, a neighbour of v is at p+1". It then finds a cycle
// through 50 vertices in a moment, where it would otherwise take many seconds.

// supports derives such clauses by resolution. There is one wherever the known clauses
// say that a group has a true atom, and that some other atom excludes most of the group.
func supports(ctx context.Context, known []cnf.Clause, atoms int) (derived []cnf.Clause) {
	var groups []cnf.Clause
	groupsOf, excluded := make([][]int, atoms+1), make([][]cnf.Lit, atoms+1)
	for _, clause := range known {
		if len(clause) < 2 {
			continue
		}
		switch low, high := slices.Min(clause), slices.Max(clause); {
		case len(clause) == 2 && high < 0 && int(-low) <= atoms:
			excluded[-low], excluded[-high] = append(excluded[-low], -high), append(excluded[-high], -low)
		case len(clause) > 2 && low > 0 && int(high) <= atoms:
			for _, atom := range clause {
				groupsOf[atom] = append(groupsOf[atom], len(groups))
			}
			groups = append(groups, clause)
		}
	}
	lost, excludedBy := make([]int, len(groups)), make([]cnf.Lit, atoms+1)
	for atom := cnf.Lit(1); int(atom) <= atoms && ctx.Err() == nil; atom++ {
		var touched []int
		for _, other := range excluded[atom] {
			excludedBy[other] = atom
			for _, group := range groupsOf[other] {
				if lost[group]++; lost[group] == 1 {
					touched = append(touched, group)
				}
			}
		}
		for _, group := range touched {
			if 2*lost[group] > len(groups[group]) && !slices.Contains(groups[group], atom) {
				left := slices.DeleteFunc(slices.Clone(groups[group]), func(other cnf.Lit) bool { return excludedBy[other] == atom })
				derived = append(derived, append(left, -atom))
			}
			lost[group] = 0
		}
	}
	return derived
}

// provedBySupports goes from supports to forbidden pairs. The claim "not a or not b" holds if
// a known clause lists the supports of a, and b excludes them all. There may be a hundred
// thousand such claims, which the solver would prove one by one.
func (q *search) provedBySupports(claims []cnf.Clause) (proved []cnf.Clause) {
	const mostTried = 4 // a step has supports before it and after it, and seldom more
	isNegative := func(lit cnf.Lit) bool { return lit < 0 }
	supportsOf := map[cnf.Lit][]cnf.Clause{}
	for _, clause := range q.proved {
		i := slices.IndexFunc(clause, isNegative)
		if i >= 0 && !slices.ContainsFunc(clause[i+1:], isNegative) && len(supportsOf[clause[i]]) < mostTried {
			supportsOf[clause[i]] = append(supportsOf[clause[i]], clause)
		}
	}
	follows := func(a, b cnf.Lit) bool {
		return slices.ContainsFunc(supportsOf[a], func(clause cnf.Clause) bool {
			return !slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return lit != a && !q.known.hasPair(-lit, b) })
		})
	}
	for _, claim := range claims {
		if len(claim) == 2 && (follows(claim[0], claim[1]) || follows(claim[1], claim[0])) {
			proved = append(proved, claim)
		}
	}
	return proved
}
