package integer

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// A Ladder is a number in the order encoding (Tamura and others, 2009): rung i
// says that it is at least Values[i].
type Ladder struct {
	Values []int // rising
	// Rungs starts with True, and has one more at the end: False.
	Rungs []cnf.Lit
}

// NewLadder returns a number that has one of the values. It asks for a Boolean for each
// value but the least, and says that each implies the one below.
func NewLadder(w *emit.Writer, values []int, newRung func(value int) cnf.Lit) Ladder {
	rungs := append(make([]cnf.Lit, 0, len(values)+1), emit.True)
	for i, value := range values[1:] {
		rungs = append(rungs, newRung(value))
		w.Define(-rungs[i+1], rungs[i])
	}
	return Ladder{values, append(rungs, emit.False)}
}

// Constant returns the ladder of a number that is fixed.
func Constant(value int) Ladder { return Ladder{[]int{value}, []cnf.Lit{emit.True, emit.False}} }

// ladderOf returns the ladder of a literal that counts as 0 or 1.
func ladderOf(lit cnf.Lit) Ladder { return Ladder{[]int{0, 1}, []cnf.Lit{emit.True, lit, emit.False}} }

// AtLeast returns the literal that says the number is no less than the value.
func (l Ladder) AtLeast(value int) cnf.Lit {
	i, _ := slices.BinarySearch(l.Values, value)
	return l.Rungs[i]
}

// Max returns the greatest value.
func (l Ladder) Max() int { return l.Values[len(l.Values)-1] }

// Mapped returns the ladder of scale*l + offset, on the same Booleans. For a negative
// scale those are upside down.
func (l Ladder) Mapped(scale, offset int) Ladder {
	m := Ladder{make([]int, len(l.Values)), l.Rungs}
	for i, value := range l.Values {
		m.Values[i] = scale*value + offset
	}
	if scale < 0 {
		slices.Reverse(m.Values)
		m.Rungs = make([]cnf.Lit, len(l.Rungs))
		for i, rung := range l.Rungs {
			m.Rungs[len(l.Values)-i] = -rung
		}
	}
	return m
}
