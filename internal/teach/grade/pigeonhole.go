package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/partition"
)

// A pigeonhole is one set of atoms, split into groups in two ways: say, the atoms of a row
// by cell and by value. Counting the true atoms both ways proves at once what takes a SAT
// solver seconds for each clause.
type pigeonhole [2][]cnf.Clause

// A layer is groups of one size that share no atom, as the rows of a board are.
type layer struct {
	groups  []cnf.Clause
	groupOf []int // by atom, from 1; 0 for none
}

// maxLayers is twice what a Sudoku with diagonals and extra regions has.
const maxLayers = 16

// pigeonholes finds them among the groups that either side says have a true atom, and
// among the rows and columns of families. These are only candidates: nothing is taken
// to hold of a group until it has been proved.
func (e *Exercise) pigeonholes(sides ...*projection) (found []pigeonhole) {
	var layers []*layer
	seen := newClauseSet()
	add := func(group cnf.Clause) {
		if len(group) < 3 || slices.Min(group) < 0 || !seen.add(group) {
			return
		}
		group = normal(group)
		i := slices.IndexFunc(layers, func(l *layer) bool {
			return len(l.groups[0]) == len(group) && !slices.ContainsFunc(group, func(lit cnf.Lit) bool { return l.groupOf[lit] > 0 })
		})
		if i < 0 && len(layers) == maxLayers {
			return
		} else if i < 0 {
			i, layers = len(layers), append(layers, &layer{groupOf: make([]int, len(e.atoms)+1)})
		}
		layers[i].groups = append(layers[i].groups, group)
		for _, lit := range group {
			layers[i].groupOf[lit] = len(layers[i].groups)
		}
	}
	for _, group := range e.lines() {
		add(group)
	}
	for _, side := range sides {
		for _, clause := range side.clauses {
			add(clause)
		}
	}
	for _, l := range layers {
		for i := 0; i < len(l.groups) && len(l.groups) == len(l.groups[0]); i++ {
			add(lists.Map(l.groups, func(row cnf.Clause) cnf.Lit { return row[i] }))
		}
	}
	for i, a := range layers {
		for _, b := range layers[:i] {
			found = append(found, pigeonholesOf(a, b)...)
		}
	}
	return found
}

// lines returns the groups of atoms whose names, such as at(3,4), differ in one index.
func (e *Exercise) lines() (groups []cnf.Clause) {
	const mostIndices = 4
	for axis := 1; axis <= mostIndices; axis++ {
		groupOf := map[string]int{}
		for i, a := range e.atoms {
			words := strings.FieldsFunc(a.name, func(r rune) bool { return strings.ContainsRune("([,])=", r) })
			if axis >= len(words) || !strings.ContainsAny(a.name, "([") {
				continue
			}
			words[axis] = ""
			rest := fmt.Sprint(words)
			if _, known := groupOf[rest]; !known {
				groupOf[rest], groups = len(groups), append(groups, nil)
			}
			groups[groupOf[rest]] = append(groups[groupOf[rest]], cnf.Lit(i+1))
		}
	}
	return groups
}

// pigeonholesOf returns the smallest sets of atoms that both layers split into whole groups.
func pigeonholesOf(a, b *layer) (found []pigeonhole) {
	const outside = 0 // the set of the groups that have an atom which the other layer lacks
	number := func(l *layer, group int) int {
		if l == b && group != outside {
			return len(a.groups) + group
		}
		return group
	}
	sets := partition.New(1 + len(a.groups) + len(b.groups))
	for atom := range a.groupOf {
		sets.Join(number(a, a.groupOf[atom]), number(b, b.groupOf[atom]))
	}
	found = make([]pigeonhole, len(sets))
	for split, l := range []*layer{a, b} {
		for i, group := range l.groups {
			if set := sets.Leader(number(l, i+1)); set != sets.Leader(outside) {
				found[set][split] = append(found[set][split], group)
			}
		}
	}
	return slices.DeleteFunc(found, func(p pigeonhole) bool { return len(p[0]) == 0 })
}

// A bound says of a group that it has at most one true atom, or at least one.
type bound bool

const most, least bound = true, false

func (b bound) clauses(group cnf.Clause) []cnf.Clause {
	if b == most {
		return atMostOne(group)
	}
	return []cnf.Clause{group}
}

func (b bound) isKnown(group cnf.Clause, known clauseSet) bool {
	if b == least {
		return known.has(group)
	}
	for i, x := range group {
		if slices.ContainsFunc(group[:i], func(y cnf.Lit) bool { return !known.hasPair(-x, -y) }) {
			return false
		}
	}
	return true
}

// consequences returns the clauses that follow from the known ones by counting.
// If each of n groups has at most one true atom, there are at most n; so a group
// of the other split has at most one if all the rest have at least one each. The
// same holds with "most" and "least" exchanged. If the other split has more than n groups,
// they cannot all have one, and the consequence is the empty clause.
func (p pigeonhole) consequences(known clauseSet) (clauses []cnf.Clause) {
	open := map[bound][2][]cnf.Clause{}
	for _, b := range []bound{most, least} {
		open[b] = [2][]cnf.Clause{unproved(p[0], b, known), unproved(p[1], b, known)}
	}
	for split := range p {
		if len(p[split]) < len(p[1-split]) && len(open[most][split]) == 0 && len(open[least][1-split]) == 0 {
			return []cnf.Clause{{}}
		}
	}
	if len(p[0]) != len(p[1]) {
		return nil
	}
	for _, b := range []bound{most, least} {
		for split := range p {
			others := open[!b][1-split]
			if len(open[b][split]) > 0 || len(others) > 1 {
				continue
			}
			for _, group := range open[b][1-split] {
				if len(others) == 0 || slices.Equal(others[0], group) {
					clauses = append(clauses, b.clauses(group)...)
				}
			}
		}
	}
	return clauses
}

// unproved returns the groups for which the bound is not known.
func unproved(groups []cnf.Clause, b bound, known clauseSet) []cnf.Clause {
	return slices.DeleteFunc(slices.Clone(groups), func(group cnf.Clause) bool { return b.isKnown(group, known) })
}

func atMostOne(group cnf.Clause) (pairs []cnf.Clause) {
	for i, a := range group {
		for _, b := range group[:i] {
			pairs = append(pairs, cnf.Clause{-a, -b})
		}
	}
	return pairs
}
