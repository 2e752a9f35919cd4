package encode

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// A ladder is a number in the order encoding (Tamura and others, 2009): rung i
// says that it is at least values[i].
type ladder struct {
	values []int // rising
	// rungs starts with always, and has one more at the end: never.
	rungs []cnf.Lit
}

func (l ladder) atLeast(value int) cnf.Lit {
	i, _ := slices.BinarySearch(l.values, value)
	return l.rungs[i]
}

// orderSum encodes a sum through a ladder for each partial sum. Unit propagation
// then narrows the bounds of every term.
func (e *encoder) orderSum(s sum) error {
	partials, err := s.partials()
	if err != nil {
		return err
	}
	if len(partials[0]) == 0 {
		e.clause()
		return nil
	}
	before := e.ladder(partials[0], nil)
	for i, a := range s.addends {
		after := e.ladder(partials[i+1], func(value int) string { return e.describePartial(s, i+1, value) })
		rungs := e.rungsOf(a)
		for p, partial := range before.values {
			for k, value := range a.values {
				next, _ := s.step(partial, i, value)
				// Where the weight before gave the same rung, its clause covers this one.
				if up := after.atLeast(next); k == 0 || up != after.atLeast(partial+a.weight(a.values[k-1])) {
					e.clause(-before.rungs[p], -rungs[k], up)
				}
				if down := after.atLeast(next + 1); k == len(a.values)-1 || down != after.atLeast(partial+a.weight(a.values[k+1])+1) {
					e.clause(before.rungs[p+1], rungs[k+1], -down)
				}
			}
		}
		before = after
	}
	return nil
}

// partials returns, for each i, the sums of the first i addends that are part of
// a solution.
func (s sum) partials() ([][]int, error) {
	partials := [][]int{{0}}
	steps := 0
	for i, a := range s.addends {
		if steps += len(partials[i]) * len(a.values); steps > maxClauses/8 {
			return nil, errTooManyClauses
		}
		var reached []int
		for _, partial := range partials[i] {
			for _, value := range a.values {
				if next, ok := s.step(partial, i, value); ok {
					reached = append(reached, next)
				}
			}
		}
		slices.Sort(reached)
		partials = append(partials, slices.Compact(reached))
	}
	for i, a := range slices.Backward(s.addends) {
		partials[i] = slices.DeleteFunc(partials[i], func(partial int) bool {
			return !slices.ContainsFunc(a.values, func(value int) bool {
				next, _ := s.step(partial, i, value)
				_, found := slices.BinarySearch(partials[i+1], next)
				return found
			})
		})
	}
	return partials, nil
}

// ladder adds the Booleans of a number that has one of the values.
func (e *encoder) ladder(values []int, meaning func(value int) string) ladder {
	rungs := []cnf.Lit{always}
	for i, value := range values[1:] {
		rungs = append(rungs, e.fresh(func() string { return meaning(value) }))
		e.clause(-rungs[i+1], rungs[i])
	}
	return ladder{values, append(rungs, never)}
}

// rungsOf returns the rungs for an addend's weights. Those of a negative term
// are its variable's, upside down.
func (e *encoder) rungsOf(a addend) []cnf.Lit {
	rungs := slices.Clone(e.ladderOf(a.Var).rungs)
	if a.Coefficient < 0 {
		slices.Reverse(rungs)
		for i := range rungs {
			rungs[i] = -rungs[i]
		}
	}
	return rungs
}

// ladderOf returns the ladder of a variable, which all sums share.
func (e *encoder) ladderOf(v model.Var) ladder {
	if l, ok := e.ladders[v]; ok {
		return l
	}
	l := e.ladder(slices.Collect(e.domains[v].Values()), func(value int) string {
		return fmt.Sprintf("%s>=%d", e.model.Name(v), value)
	})
	for i, value := range l.values {
		is := e.is(v, value)
		e.clause(-is, l.rungs[i])
		e.clause(-is, -l.rungs[i+1])
		e.clause(-l.rungs[i], l.rungs[i+1], is)
	}
	if e.ladders == nil {
		e.ladders = map[model.Var]ladder{}
	}
	e.ladders[v] = l
	return l
}

// describePartial spells "the first count addends come to at least value".
func (e *encoder) describePartial(s sum, count, value int) string {
	const spelled = 6 // terms
	text := ""
	for i, a := range s.addends[:count] {
		value += a.least
		if i < spelled || i == count-1 {
			text += e.describeTerm(a.Term, i == 0)
		} else if i == spelled {
			text += "+..."
		}
	}
	return fmt.Sprintf("%s>=%d", text, value)
}

func (e *encoder) describeTerm(t model.Term, first bool) string {
	sign, size := "+", t.Coefficient
	if size < 0 {
		sign, size = "-", -size
	} else if first {
		sign = ""
	}
	if size == 1 {
		return sign + e.model.Name(t.Var)
	}
	return fmt.Sprintf("%s%d*%s", sign, size, e.model.Name(t.Var))
}
