package encode

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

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
	before := e.newLadder(partials[0], nil, nil)
	for i, a := range s.addends {
		after := e.newLadder(partials[i+1], nil, func(value int) string { return e.describePartial(s, i+1, value) })
		rungs := e.orderOf(e.integer(a.Var)).mapped(a.Coefficient, 0).rungs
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
