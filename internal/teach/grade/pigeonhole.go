package grade

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/model"
)

// A pigeonhole is one set of atoms cut into the same number of groups in two
// ways: a row's atoms by cell and by value, say. Counting the true atoms both ways
// proves at a glance what takes a SAT solver seconds for each clause.
type pigeonhole [2][]cnf.Clause

// pigeonholes finds them in the model's units, which are its all-different rules
// with no value to spare.
func pigeonholes(m *model.Model, blocks encode.Map) []pigeonhole {
	var found []pigeonhole
	// A cover is a run of units that holds every variable once, as the rows do.
	var covers [][][]cnf.Clause // by cover, unit and value
	var cover [][]cnf.Clause
	covered := map[model.Var]bool{}
	for _, rule := range m.Rules() {
		unit, ok := rule.Constraint.(model.AllDifferent)
		if !ok || !isUnit(unit.Vars, blocks) {
			continue
		}
		byVariable, byValue := make([]cnf.Clause, len(unit.Vars)), make([]cnf.Clause, len(unit.Vars))
		for i, v := range unit.Vars {
			for k := range unit.Vars {
				lit := blocks[v].First.Lit() + cnf.Lit(k)
				byVariable[i], byValue[k] = append(byVariable[i], lit), append(byValue[k], lit)
			}
			if covered[v] {
				cover, covered = nil, map[model.Var]bool{}
			}
		}
		found, cover = append(found, pigeonhole{byVariable, byValue}), append(cover, byValue)
		for _, v := range unit.Vars {
			covered[v] = true
		}
		if len(covered) == len(blocks) && !slices.ContainsFunc(blocks, func(b encode.Block) bool { return b.Values != blocks[0].Values }) {
			covers = append(covers, cover)
		}
	}
	for i, a := range covers {
		for _, b := range covers[:i] {
			for value := range a[0] {
				found = append(found, pigeonhole{column(a, value), column(b, value)})
			}
		}
	}
	return found
}

func isUnit(vars []model.Var, blocks encode.Map) bool {
	return len(vars) > 0 && !slices.ContainsFunc(vars, func(v model.Var) bool {
		return int(v) >= len(blocks) || blocks[v].Values != blocks[vars[0]].Values || blocks[v].Values.Len() != len(vars)
	})
}

func column(table [][]cnf.Clause, i int) (groups []cnf.Clause) {
	for _, row := range table {
		groups = append(groups, row[i])
	}
	return groups
}

// consequences returns the clauses that follow from the known ones by counting.
// If each of n groups has at most one true atom, there are at most n; so a group
// of the other cut has at most one if its fellows have at least one each. The
// same holds with "most" and "least" exchanged.
func (p pigeonhole) consequences(known clauseSet) (clauses []cnf.Clause) {
	atLeastOne := func(group cnf.Clause) []cnf.Clause { return []cnf.Clause{group} }
	for _, bounds := range [][2]func(cnf.Clause) []cnf.Clause{{atMostOne, atLeastOne}, {atLeastOne, atMostOne}} {
		bound, opposite := bounds[0], bounds[1]
		for cut := range p {
			if len(unproved(p[cut], bound, known)) > 0 {
				continue
			}
			groups := p[1-cut]
			if open := unproved(groups, opposite, known); len(open) > 1 {
				continue
			} else if len(open) == 1 {
				groups = open
			}
			for _, group := range groups {
				clauses = append(clauses, bound(group)...)
			}
		}
	}
	return clauses
}

// unproved returns the groups for which the bound is not known.
func unproved(groups []cnf.Clause, bound func(cnf.Clause) []cnf.Clause, known clauseSet) []cnf.Clause {
	return slices.DeleteFunc(slices.Clone(groups), func(group cnf.Clause) bool {
		return !slices.ContainsFunc(bound(group), func(clause cnf.Clause) bool { return !known.has(clause) })
	})
}

func atMostOne(group cnf.Clause) (pairs []cnf.Clause) {
	for i, a := range group {
		for _, b := range group[:i] {
			pairs = append(pairs, cnf.Clause{-a, -b})
		}
	}
	return pairs
}
