package count

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
)

// clauses are a formula under a partial assignment.
type clauses struct {
	// pairs has, by literal, the other literal of each clause of two that it is in.
	pairs [][]cnf.Lit
	// long has the longer clauses, and in has, by literal, the indices of those with it.
	long []cnf.Clause
	in   [][]int32

	value []int8 // by literal: 1 for true, -1 for false
	trail []cnf.Lit
}

func (c *clauses) numVars() int { return len(c.value)/2 - 1 }

func (c *clauses) isOpen(v cnf.Var) bool { return c.value[2*v] == 0 }

// assumeUnits takes in the formula, and reports false if unit propagation refutes it.
func (c *clauses) assumeUnits(f *cnf.Formula) bool {
	n := 2*f.NumVars() + 2
	c.pairs, c.in, c.value = make([][]cnf.Lit, n), make([][]int32, n), make([]int8, n)
	var units []cnf.Lit
	for _, clause := range f.Clauses() {
		clause = slices.Compact(slices.SortedFunc(slices.Values(clause), func(a, b cnf.Lit) int { return lists.Slot(a) - lists.Slot(b) }))
		switch {
		case isTautology(clause):
		case len(clause) == 0:
			return false
		case len(clause) == 1:
			units = append(units, clause[0])
		case len(clause) == 2:
			for i, lit := range clause {
				c.pairs[lists.Slot(lit)] = append(c.pairs[lists.Slot(lit)], clause[1-i])
			}
		default:
			for _, lit := range clause {
				c.in[lists.Slot(lit)] = append(c.in[lists.Slot(lit)], int32(len(c.long)))
			}
			c.long = append(c.long, clause)
		}
	}
	return !slices.ContainsFunc(units, func(lit cnf.Lit) bool { return !c.assume(lit) })
}

func isTautology(sorted cnf.Clause) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == -sorted[i-1] {
			return true
		}
	}
	return false
}

// assume makes the literal true, and propagates. It reports false on a conflict.
func (c *clauses) assume(lit cnf.Lit) bool {
	next := len(c.trail)
	if !c.assign(lit) {
		return false
	}
	for ; next < len(c.trail); next++ {
		falsified := lists.Slot(-c.trail[next])
		for _, other := range c.pairs[falsified] {
			if !c.assign(other) {
				return false
			}
		}
		for _, id := range c.in[falsified] {
			if last, left := c.notFalse(c.long[id]); left == 0 || left == 1 && !c.assign(last) {
				return false
			}
		}
	}
	return true
}

// notFalse counts such literals up to two, and returns the last that it met.
func (c *clauses) notFalse(clause cnf.Clause) (last cnf.Lit, count int) {
	for _, lit := range clause {
		if c.value[lists.Slot(lit)] >= 0 {
			if last, count = lit, count+1; count == 2 {
				break
			}
		}
	}
	return last, count
}

// assign reports false if the literal is false already.
func (c *clauses) assign(lit cnf.Lit) bool {
	i := lists.Slot(lit)
	if c.value[i] == 0 {
		c.value[i], c.value[i^1], c.trail = 1, -1, append(c.trail, lit)
	}
	return c.value[i] > 0
}

func (c *clauses) undo(length int) {
	for _, lit := range c.trail[length:] {
		c.value[lists.Slot(lit)], c.value[lists.Slot(-lit)] = 0, 0
	}
	c.trail = c.trail[:length]
}

// openLength returns how many literals of a clause are open, or 0 if one is true.
func (c *clauses) openLength(clause cnf.Clause) (length int) {
	for _, lit := range clause {
		switch c.value[lists.Slot(lit)] {
		case 1:
			return 0
		case 0:
			length++
		}
	}
	return length
}
