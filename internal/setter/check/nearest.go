package check

import (
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// nearestFirst orders the other clues so that each is the one most tightly bound to the
// centre and to those before it. The minimiser drops clues from the end, and so keeps a
// conflict that lies close together, which is quicker to prove and easier to see.
func nearestFirst(m *model.Model, centre, others []model.Clue) (ordered []model.Clue) {
	n := newNeighbourhood(m)
	for _, clue := range centre {
		n.include(Scope(m, clue))
	}
	scopes := lists.Map(others, func(clue model.Clue) []model.Var { return Scope(m, clue) })
	taken := make([]bool, len(others))
	for range others {
		best, tightest := 0, -1.0
		for i, scope := range scopes {
			if bond := n.bond(scope); !taken[i] && bond > tightest {
				best, tightest = i, bond
			}
		}
		taken[best], ordered = true, append(ordered, others[best])
		n.include(scopes[best])
	}
	return ordered
}

// A neighbourhood is a growing set of variables, seen through the rules that rest on no
// clue, such as a grid's rows.
type neighbourhood struct {
	rulesOf [][]int // by variable
	members []int   // by rule: how many of its variables are in the set
}

func newNeighbourhood(m *model.Model) neighbourhood {
	n := neighbourhood{make([][]int, m.NumVars()), make([]int, len(m.Rules()))}
	for i, rule := range m.Rules() {
		if len(rule.Clues) == 0 && !rule.Implied {
			for _, v := range rule.Constraint.Scope() {
				n.rulesOf[v] = append(n.rulesOf[v], i)
			}
		}
	}
	return n
}

func (n neighbourhood) include(vars []model.Var) {
	for _, v := range vars {
		for _, rule := range n.rulesOf[v] {
			n.members[rule]++
		}
	}
}

// bond returns how many members of the set each variable meets in its rules, on average.
func (n neighbourhood) bond(vars []model.Var) float64 {
	met := 0
	for _, v := range vars {
		for _, rule := range n.rulesOf[v] {
			met += n.members[rule]
		}
	}
	return float64(met) / float64(max(1, len(vars)))
}
