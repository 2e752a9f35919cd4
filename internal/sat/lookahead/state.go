package lookahead

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
)

// A state is a formula under a partial assignment. Where a CDCL solver watches two literals,
// this counts them all, because it must know how short each clause has become.
type state struct {
	// formula has no repeated literal, and no clause that always holds.
	formula     cnf.Formula
	occurrences [][]int32 // by slot: the clauses that have the literal
	counts      []count   // by clause
	values      []int8    // by slot: 1 for true, -1 for false, 0 for open
	trail       []cnf.Lit
	// pressure says by slot how much the open clauses need the literal.
	pressure []float64
}

// A count says how many literals of a clause are not false, and how many are true.
type count struct{ left, satisfying int32 }

func newState(ctx context.Context, f *cnf.Formula) (*state, error) {
	const bytesPerSlot = 48
	slots := 2*f.NumVars() + 2
	if err := limit.Reserve(ctx, slots, bytesPerSlot); err != nil {
		return nil, err
	}
	s := &state{occurrences: make([][]int32, slots), values: make([]int8, slots), pressure: make([]float64, slots)}
	var lits []cnf.Lit
	for i, clause := range f.Clauses() {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		lits = append(lits[:0], clause...)
		slices.Sort(lits)
		lits = slices.Compact(lits)
		if slices.ContainsFunc(lits, func(lit cnf.Lit) bool { _, has := slices.BinarySearch(lits, -lit); return has }) {
			continue
		}
		for _, lit := range lits {
			s.occurrences[lists.Slot(lit)] = append(s.occurrences[lists.Slot(lit)], int32(len(s.counts)))
		}
		s.formula.Add(lits...)
		s.counts = append(s.counts, count{left: int32(len(lits))})
	}
	return s, nil
}

func (s *state) value(lit cnf.Lit) int8 { return s.values[lists.Slot(lit)] }

// assignUnits assigns the clauses of one literal, and reports false if that refutes the formula.
func (s *state) assignUnits() bool {
	for _, clause := range s.formula.Clauses() {
		if len(clause) == 0 || len(clause) == 1 && !s.assign(clause[0]) {
			return false
		}
	}
	return true
}

// assign makes the literals true, with all that they force, and reports false at a conflict.
func (s *state) assign(lits ...cnf.Lit) bool {
	next, ok := len(s.trail), true
	for _, lit := range lits {
		if ok = ok && s.value(lit) >= 0; s.value(lit) == 0 {
			s.push(lit)
		}
	}
	// After a conflict the trail grows no more, but what it has is counted, for undo's sake.
	for ; next < len(s.trail); next++ {
		lit := s.trail[next]
		for _, c := range s.occurrences[lists.Slot(lit)] {
			s.counts[c].satisfying++
		}
		for _, c := range s.occurrences[lists.Slot(-lit)] {
			n := &s.counts[c]
			if n.left--; n.left <= 1 && n.satisfying == 0 && ok {
				ok = s.pushLast(s.formula.Clause(int(c)))
			}
		}
	}
	return ok
}

// pushLast makes the one literal of a clause true that is not false, or reports that all are.
func (s *state) pushLast(clause cnf.Clause) bool {
	for _, lit := range clause {
		if s.value(lit) == 0 {
			s.push(lit)
		}
		if s.value(lit) > 0 {
			return true
		}
	}
	return false
}

func (s *state) push(lit cnf.Lit) {
	s.values[lists.Slot(lit)], s.values[lists.Slot(-lit)] = 1, -1
	s.trail = append(s.trail, lit)
}

// undo cuts the trail back to that length.
func (s *state) undo(length int) {
	for _, lit := range s.trail[length:] {
		s.values[lists.Slot(lit)], s.values[lists.Slot(-lit)] = 0, 0
		for _, c := range s.occurrences[lists.Slot(lit)] {
			s.counts[c].satisfying--
		}
		for _, c := range s.occurrences[lists.Slot(-lit)] {
			s.counts[c].left++
		}
	}
	s.trail = s.trail[:length]
}
