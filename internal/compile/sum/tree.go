package sum

import (
	"cmp"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/integer"
)

// This file adds numbers in the order encoding, two at a time, up a tree. Over literals
// of weight 1 that is the totalizer (Bailleux and Boufkhad, 2003), and otherwise the
// generalised totalizer (Joshi and others, 2015). A tree that leans to one side is the
// sequential counter (Sinz, 2005), and one that adds by merging is a sorting network
// (Asín and others, 2011).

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
func planTree(f Form, method Cardinality) tree {
	shapes, total, limit := shapesOf(f)
	t := tree{total: total, limit: limit}
	waiting := make([]int, len(shapes))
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
		sum := shapes[a].plus(shapes[b], total, limit)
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
	inputs := float64((min(a.most, limit)+min(b.most, limit))/bounds.GCD(a.step, b.step) + 2)
	pairs, merges := a.size*b.size, 3*inputs*math.Log2(inputs)
	if method == SortingNetwork || method == "" && merges < pairs {
		return merges, true
	}
	return pairs, false
}

// totalize says that the form is at most 0, or is 0, by its plan.
func (e *Encoder) totalize(f Form, t tree, equal bool) {
	numbers := e.operands(f)
	for _, step := range t.additions {
		// Below the floor, the rest of the sum cannot reach the limit.
		floor := max(0, t.limit-(t.total-step.sum.most))
		sum := e.add(numbers[step.a], numbers[step.b], window{floor, t.limit, equal}, step.byMerges)
		if len(sum.Values) == 0 {
			e.w.Clause()
			return
		}
		numbers = append(numbers, sum)
	}
	last := [3]integer.Ladder{integer.Constant(0), integer.Constant(0), integer.Constant(0)}
	for i, number := range t.root {
		last[3-len(t.root)+i] = numbers[number].Ladder
	}
	e.sumIs(last[0], last[1], last[2].Mapped(-1, t.limit), equal, e.w.Clause)
}

// Counter returns a literal for each count from 1 to len(lits), which must hold if at least
// that many of the literals do.
func (e *Encoder) Counter(lits []cnf.Lit) []cnf.Lit {
	var count func(lits []cnf.Lit) operand
	count = func(lits []cnf.Lit) operand {
		if len(lits) == 1 {
			return e.operands(Form{Terms: []Term{{Weight: 1, Lit: lits[0]}}})[0]
		}
		half, method := len(lits)/2, e.options.Cardinality
		if method == SequentialCounter {
			half = len(lits) - 1
		}
		a, b := count(lits[:half]), count(lits[half:])
		shapeOf := func(o operand) shape { return shape{float64(len(o.Values)), o.Max(), 1} }
		_, byMerges := additionCost(shapeOf(a), shapeOf(b), len(lits), method)
		return e.add(a, b, window{limit: len(lits)}, byMerges)
	}
	return count(lits).Rungs[1 : len(lits)+1]
}

// A window has the values of a partial sum that matter. A sum above the limit breaks the
// rule at hand. So does one below the floor of an equation; in an inequality it counts
// as the floor.
type window struct {
	floor, limit int
	equal        bool
}

// add returns a + b, with no value if it cannot be in the window.
func (e *Encoder) add(a, b operand, in window, byMerges bool) operand {
	if byMerges {
		return e.addByMerges(a, b, in)
	}
	var values []int
	for _, x := range a.Values {
		for _, y := range b.Values {
			if x+y <= in.limit && (x+y >= in.floor || !in.equal) {
				values = append(values, max(x+y, in.floor))
			}
		}
	}
	if len(values) == 0 {
		return operand{}
	}
	slices.Sort(values)
	sum := joined(a, b)
	sum.Ladder = integer.NewLadder(e.w, slices.Clone(slices.Compact(values)), func(value int) cnf.Lit {
		return e.w.NewLit(e.saysAtLeast(sum, value))
	})
	e.sumIs(a.Ladder, b.Ladder, sum.Ladder, in.equal, e.w.Define)
	return sum
}

// sumIs says that a + b is at most the target, or equal to it. The clauses that push the
// target along its values go to add. Those that it cannot meet are the rule's own.
func (e *Encoder) sumIs(a, b, target integer.Ladder, equal bool, add func(...cnf.Lit)) {
	e.sumAtMost(a, b, target, add)
	if equal {
		e.sumAtMost(a.Mapped(-1, 0), b.Mapped(-1, 0), target.Mapped(-1, 0), add)
	}
}

func (e *Encoder) sumAtMost(a, b, target integer.Ladder, add func(...cnf.Lit)) {
	// A pair needs no clause if a smaller one has reached the same rung.
	reached, clause := make([]int, len(b.Values)), make([]cnf.Lit, 3)
	for i, x := range a.Values {
		for j := range reached {
			rung, _ := slices.BinarySearch(target.Values, x+b.Values[j])
			isNew := rung > reached[j] && (j == 0 || rung > reached[j-1])
			if reached[j] = rung; rung == len(target.Values) {
				e.w.Clause(-a.Rungs[i], -b.Rungs[j])
				reached = reached[:j]
				break
			}
			if isNew {
				add(append(clause[:0], -a.Rungs[i], -b.Rungs[j], target.Rungs[rung])...)
			}
		}
	}
}
