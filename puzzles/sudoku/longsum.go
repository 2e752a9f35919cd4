package sudoku

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// maxShortSum is the most cells that a solver adds up well one by one.
const maxShortSum = 9

// addends returns variables that add up to the same as the cells. A long sum is
// split into parts that each lie in one unit, with a helper for each part's
// total. Its bounds say what no solver sees in good time: six different values
// make at least 21.
func (b *builder) addends(cells []Cell) []model.Var {
	vars := b.varsAt(cells)
	if len(vars) <= maxShortSum {
		return vars
	}
	var addends []model.Var
	for i, part := range b.partition(vars) {
		least, most := totalsOfDistinct(len(part), b.size())
		if len(part) == 1 || most-least >= model.MaxSpan {
			addends = append(addends, part...)
			continue
		}
		total := b.m.NewHelper(fmt.Sprintf("part %d of the sum from %v", i+1, cells[0]), model.Range(least, most))
		b.require(model.Linear{Terms: append(times(1, part), model.Term{Coefficient: -1, Var: total})})
		addends = append(addends, total)
	}
	return addends
}

// totalsOfDistinct returns the bounds of a sum of n different values from 1 to size.
func totalsOfDistinct(n, size int) (least, most int) {
	least = n * (n + 1) / 2
	return least, n*(size+1) - least
}

// partition tries a few kinds of units, and keeps the split with the tightest bounds.
func (s *shape) partition(vars []model.Var) (best [][]model.Var) {
	tightest := 0
	for _, units := range append([][]block{s.units, s.regions}, slices.Collect(slices.Chunk(s.lines, len(s.lines)/2))...) {
		parts, bound := s.splitGreedily(vars, units), 0
		for _, part := range parts {
			least, _ := totalsOfDistinct(len(part), s.board.Size)
			bound += least
		}
		if bound > tightest {
			best, tightest = parts, bound
		}
	}
	return best
}

// splitGreedily takes the largest part that lies in a unit, again and again.
func (s *shape) splitGreedily(vars []model.Var, units []block) (parts [][]model.Var) {
	left := make([]int, s.base.NumVars()) // a sum may hold a cell more than once
	for _, v := range vars {
		left[v]++
	}
	for _, v := range vars {
		for left[v] > 0 {
			largest := []model.Var{v}
			for _, unit := range units {
				if part := slices.DeleteFunc(slices.Clone(unit.vars), func(w model.Var) bool { return left[w] == 0 }); len(part) > len(largest) {
					largest = part
				}
			}
			for _, w := range largest {
				left[w]--
			}
			parts = append(parts, largest)
		}
	}
	return parts
}
