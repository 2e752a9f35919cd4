package encode

import (
	"cmp"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// This file adds numbers in the order encoding, two at a time, up a tree. Over literals
// of weight 1 that is the totalizer, and otherwise the generalised totalizer (Joshi and
// others, 2015). A tree that leans to one side is the sequential counter, and one that
// adds by merging is a sorting network.

// A tree is the plan of a sum. Its numbers are the operands, and then the results of
// its additions.
type tree struct {
	additions []addition
	// root has the numbers that are left. The last is the one with the most values.
	root         []int
	total, limit int
	cost         float64
}

type addition struct {
	a, b     int
	sum      shape
	byMerges bool
}

// planTree always adds the two smallest numbers next, which keeps partial sums few.
func planTree(operands []shape, limit int, method Cardinality) tree {
	t := tree{total: totalOf(operands), limit: limit}
	shapes := slices.Clone(operands)
	waiting := make([]int, len(operands))
	for i := range waiting {
		waiting[i] = i
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(shapes[a].most, shapes[b].most) })
	var sums []int // these come out in rising order too
	next := func() (number int) {
		from := &sums
		if len(sums) == 0 || len(waiting) > 0 && method != SequentialCounter && shapes[waiting[0]].most <= shapes[sums[0]].most {
			from = &waiting
		}
		number, *from = (*from)[0], (*from)[1:]
		return number
	}
	add := func(a, b int) int {
		sum := shapes[a].plus(shapes[b], t.total, limit)
		cost, byMerges := additionCost(shapes[a], shapes[b], limit, method)
		t.additions, t.cost = append(t.additions, addition{a, b, sum, byMerges}), t.cost+cost+sum.size
		shapes = append(shapes, sum)
		return len(shapes) - 1
	}
	for len(waiting)+len(sums) > 3 {
		sum := add(next(), next())
		sums = append(sums, sum)
	}
	t.root = slices.Concat(sums, waiting)
	slices.SortStableFunc(t.root, func(a, b int) int { return cmp.Compare(shapes[a].size, shapes[b].size) })
	if len(t.root) == 3 {
		cost, byMerges := additionCost(shapes[t.root[0]], shapes[t.root[1]], limit, method)
		if !byMerges {
			t.cost += cost
			return t
		}
		t.root = []int{add(t.root[0], t.root[1]), t.root[2]}
	}
	if len(t.root) > 0 {
		t.cost += shapes[t.root[0]].size
	}
	return t
}

// additionCost also says whether to add by merging. That has more variables than a
// clause for each pair of values, so it has to save about half the clauses.
func additionCost(a, b shape, limit int, method Cardinality) (clauses float64, byMerges bool) {
	inputs := float64((min(a.most, limit)+min(b.most, limit))/gcd(a.step, b.step) + 2)
	pairs, merges := a.size*b.size, 3*inputs*math.Log2(inputs)
	if method == SortingNetwork || method == "" && merges < pairs {
		return merges, true
	}
	return pairs, false
}

// totalize says that the operands add up to at most the limit of the tree, or to just that.
func (e *encoder) totalize(numbers []ladder, t tree, equal bool) {
	for _, step := range t.additions {
		add := e.addByPairs
		if step.byMerges {
			add = e.addByMerges
		}
		// Below the floor, the rest of the sum cannot reach the limit.
		floor := max(0, t.limit-(t.total-step.sum.most))
		sum := add(numbers[step.a], numbers[step.b], floor, t.limit, equal)
		if len(sum.values) == 0 {
			e.clause()
			return
		}
		numbers = append(numbers, sum)
	}
	last := [3]ladder{constant(0), constant(0), constant(0)}
	for i, number := range t.root {
		last[3-len(t.root)+i] = numbers[number]
	}
	e.sumIs(last[0], last[1], last[2].mapped(-1, t.limit), equal, e.clause)
}

// addByPairs returns a + b, where a sum below the floor counts as the floor. A sum above
// the limit breaks the rule at hand, and so does one below the floor of an equation.
func (e *encoder) addByPairs(a, b ladder, floor, limit int, equal bool) ladder {
	var values []int
	for _, x := range a.values {
		for _, y := range b.values {
			if x+y <= limit && (x+y >= floor || !equal) {
				values = append(values, max(x+y, floor))
			}
		}
	}
	if len(values) == 0 {
		return ladder{}
	}
	slices.Sort(values)
	sum := e.newLadder(slices.Clone(slices.Compact(values)), nil, nil)
	e.sumIs(a, b, sum, equal, e.define)
	return sum
}

// sumIs says that a + b is at most the target, or equal to it. The clauses that push the
// target along its values go to add. Those that it cannot meet are the rule's own.
func (e *encoder) sumIs(a, b, target ladder, equal bool, add func(...cnf.Lit)) {
	e.sumAtMost(a, b, target, add)
	if equal {
		e.sumAtMost(a.mapped(-1, 0), b.mapped(-1, 0), target.mapped(-1, 0), add)
	}
}

func (e *encoder) sumAtMost(a, b, target ladder, add func(...cnf.Lit)) {
	// A pair needs no clause if a smaller one has reached the same rung.
	reached, clause := make([]int, len(b.values)), make([]cnf.Lit, 3)
	for i, x := range a.values {
		for j := range reached {
			rung, _ := slices.BinarySearch(target.values, x+b.values[j])
			isNew := rung > reached[j] && (j == 0 || rung > reached[j-1])
			if reached[j] = rung; rung == len(target.values) {
				e.clause(-a.rungs[i], -b.rungs[j])
				reached = reached[:j]
				break
			}
			if isNew {
				add(append(clause[:0], -a.rungs[i], -b.rungs[j], target.rungs[rung])...)
			}
		}
	}
}
