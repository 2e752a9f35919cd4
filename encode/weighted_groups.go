package encode

import (
	"iter"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// Literals of which at most one holds can enter a sum as one integer. That makes the
// sum smaller, and its bounds tighter (Bofill and others, 2019).

// A groupIndex knows the at-most-one groups that always bind. They are numbered from 1.
type groupIndex struct {
	all []group
	// of has the first groups of each literal: for a cell of a matrix, its row and column.
	of [][2]int32
}

type group struct {
	size int
	// exactlyOne is set if one of the literals must hold.
	exactlyOne bool
}

func slot(lit cnf.Lit) int { return 2*int(lit.Var()) + int(uint32(lit)>>31) }

func (g *groupIndex) add(size int, exactlyOne bool, lits ...cnf.Lit) int32 {
	g.all = append(g.all, group{size, exactlyOne})
	for _, lit := range lits {
		g.join(int32(len(g.all)), lit)
	}
	return int32(len(g.all))
}

func (g *groupIndex) join(number int32, lit cnf.Lit) {
	if lit.Var() == always.Var() {
		return
	}
	if missing := slot(lit) + 1 - len(g.of); missing > 0 {
		g.of = append(g.of, make([][2]int32, missing)...)
	}
	if own := &g.of[slot(lit)]; own[0] == 0 {
		own[0] = number
	} else if own[1] == 0 {
		own[1] = number
	}
}

// around yields the groups that have the literal or its negation, and which they have.
func (g *groupIndex) around(lit cnf.Lit) iter.Seq2[int32, cnf.Lit] {
	return func(yield func(int32, cnf.Lit) bool) {
		for _, member := range [...]cnf.Lit{lit, -lit} {
			if lit == 0 || slot(member) >= len(g.of) {
				continue
			}
			for _, number := range g.of[slot(member)] {
				if number != 0 && !yield(number, member) {
					return
				}
			}
		}
	}
}

// withGroups returns a form with the same value, in which each literal has joined the
// group that has the most of the form's literals.
func (e *encoder) withGroups(f form) form {
	if e.options.Encoding != Compact || len(f.terms) <= 2 {
		return f
	}
	present := map[int32]int{}
	for _, t := range f.terms {
		for number := range e.groups.around(t.lit) {
			present[number]++
		}
	}
	grouped, members := form{constant: f.constant}, map[int32][]term{}
	for _, t := range f.terms {
		best, lit := int32(0), t.lit
		for number, member := range e.groups.around(t.lit) {
			if present[number] > max(1, present[best]) {
				best, lit = number, member
			}
		}
		if best == 0 {
			grouped.terms = append(grouped.terms, t)
			continue
		}
		if lit != t.lit {
			grouped.constant += t.weight
			t = term{weight: -t.weight, lit: lit}
		}
		members[best] = append(members[best], t)
	}
	for _, number := range slices.Sorted(maps.Keys(members)) {
		g := e.groups.all[number-1]
		e.addGroup(&grouped, members[number], g.exactlyOne && len(members[number]) == g.size)
	}
	return grouped.tidied()
}

// addGroup adds the weight of the member that holds, or 0 if none does.
func (e *encoder) addGroup(f *form, members []term, oneHolds bool) {
	e.key = form{terms: members}.appendKey(append(e.key[:0], 'g'))
	v := e.result(func() model.Var {
		byWeight, all := map[int][]cnf.Lit{}, []cnf.Lit(nil)
		for _, t := range members {
			byWeight[t.weight], all = append(byWeight[t.weight], t.lit), append(all, t.lit)
		}
		if !oneHolds {
			byWeight[0] = []cnf.Lit{-e.or(exact, all...)}
		}
		weights := slices.Sorted(maps.Keys(byWeight))
		x := e.integer(e.newHelper("", model.Among(weights...)))
		for _, weight := range weights {
			x.direct = append(x.direct, e.or(exact, byWeight[weight]...))
		}
		x.isOneHot = true
		return x.v
	})
	e.addVar(f, 1, v)
}
