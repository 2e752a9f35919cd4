package encode

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A ladder is a number in the order encoding (Tamura and others, 2009): rung i
// says that it is at least values[i].
type ladder struct {
	values []int // rising
	// rungs starts with always, and has one more at the end: never.
	rungs []cnf.Lit
}

// constant returns the ladder of a number that is fixed.
func constant(value int) ladder { return ladder{[]int{value}, []cnf.Lit{always, never}} }

func (l ladder) atLeast(value int) cnf.Lit {
	i, _ := slices.BinarySearch(l.values, value)
	return l.rungs[i]
}

func (l ladder) most() int { return l.values[len(l.values)-1] }

// mapped returns the ladder of scale*l + offset, on the same Booleans. For a negative
// scale those are upside down.
func (l ladder) mapped(scale, offset int) ladder {
	m := ladder{make([]int, len(l.values)), l.rungs}
	for i, value := range l.values {
		m.values[i] = scale*value + offset
	}
	if scale < 0 {
		slices.Reverse(m.values)
		m.rungs = make([]cnf.Lit, len(l.rungs))
		for i, rung := range l.rungs {
			m.rungs[len(l.values)-i] = -rung
		}
	}
	return m
}

// newLadder adds the Booleans of a number that has one of the values. Some may exist already.
func (e *encoder) newLadder(values []int, marks map[int]cnf.Lit, meaning func(value int) string) ladder {
	rungs := append(make([]cnf.Lit, 0, len(values)+1), always)
	for i, value := range values[1:] {
		rung := marks[value]
		if rung == 0 {
			rung = e.fresh(nil)
		}
		rungs = append(rungs, rung)
		if meaning != nil {
			e.describe(rungs[i+1], func() string { return meaning(value) })
		}
		e.define(-rungs[i+1], rungs[i])
	}
	return ladder{values, append(rungs, never)}
}
