package integer

import (
	"iter"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/lists"
)

// A Group is some literals of which at most one holds. Groups are numbered from 1.
type Group int32

// Groups knows the groups that always bind, such as the direct view of an integer. A sum
// can take the members of one together.
type Groups struct {
	// complete has the size of each group of which one literal must hold, and 0 for the others.
	complete []int
	// of has the first groups of each literal: for a cell of a matrix, its row and column.
	of [][2]Group
}

// Add adds a group of that size, with those of its literals that exist so far.
func (g *Groups) Add(size int, exactlyOne bool, lits ...cnf.Lit) Group {
	if !exactlyOne {
		size = 0
	}
	g.complete = append(g.complete, size)
	for _, lit := range lits {
		g.join(Group(len(g.complete)), lit)
	}
	return Group(len(g.complete))
}

func (g *Groups) join(group Group, lit cnf.Lit) {
	if lit.Var() == emit.True.Var() {
		return
	}
	if missing := lists.Slot(lit) + 1 - len(g.of); missing > 0 {
		g.of = append(g.of, make([][2]Group, missing)...)
	}
	if own := &g.of[lists.Slot(lit)]; own[0] == 0 {
		own[0] = group
	} else if own[1] == 0 {
		own[1] = group
	}
}

// OneHolds reports whether one must hold among so many members of the group.
func (g *Groups) OneHolds(group Group, members int) bool { return g.complete[group-1] == members }

// Around yields the groups that have the literal or its negation, and which they have.
func (g *Groups) Around(lit cnf.Lit) iter.Seq2[Group, cnf.Lit] {
	return func(yield func(Group, cnf.Lit) bool) {
		for _, member := range [...]cnf.Lit{lit, -lit} {
			if lit == 0 || lists.Slot(member) >= len(g.of) {
				continue
			}
			for _, group := range g.of[lists.Slot(member)] {
				if group != 0 && !yield(group, member) {
					return
				}
			}
		}
	}
}
