package atmostone

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// statedPairs remembers enough of the earlier groups to leave most repeated pairs out. In
// a Sudoku, the rows and columns have stated half of the pairs of a box.
type statedPairs struct {
	byVariable []memberships
	groups     int32
}

// The memberships of a variable are the first groups that it was in: for a Sudoku, those
// of its cell, its row and its column.
type memberships struct {
	groups [3]int32
	count  int32
}

func (m *memberships) shares(other *memberships) bool {
	return m.count > 1 && m.groups[1] == other.groups[1] || m.count > 2 && m.groups[2] == other.groups[2]
}

// add is pairwise, less the pairs that are known to be stated.
func (s *statedPairs) add(w *emit.Writer, lits []cnf.Lit) {
	if s.byVariable == nil {
		s.byVariable = make([]memberships, w.Variables+1)
	}
	if slices.ContainsFunc(lits, func(lit cnf.Lit) bool { return lit < 0 || int(lit) >= len(s.byVariable) }) {
		pairwise(w, lits)
		return
	}
	s.groups++
	for i, a := range lits {
		own := &s.byVariable[a]
		for _, b := range lits[i+1:] {
			if a == b || !own.shares(&s.byVariable[b]) {
				w.Define(-a, -b)
			}
		}
		if int(own.count) < len(own.groups) {
			own.groups[own.count] = s.groups
			own.count++
		}
	}
}
