package sudoku

import (
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// Sums that overlap, or that run through the same units, compete for the same values.
// Eight little killers may each be easy to meet alone, while together they want more
// than the boxes can give. Added up, with a cell counted once for each sum that it is
// in, they make one sum whose bounds show that at once.

const (
	// maxCombined bounds the sums that are weighed against each other, at a cubic cost.
	maxCombined = 40
	// The automaton remembers the values of a unit and the slack, so both must be few.
	maxCombinedSize = 12
	maxSlack        = 8
)

// A weighted is a sum of cells, each times its weight, with the clues that it rests on.
type weighted struct {
	weights []int // by variable
	total   int
	clues   []model.Clue
}

func (w weighted) plus(sign int, other weighted) weighted {
	sum := weighted{slices.Clone(w.weights), w.total + sign*other.total, nil}
	for v, weight := range other.weights {
		sum.weights[v] += sign * weight
	}
	return sum
}

// noteSum records a sum for implyCombined, turned so that its total is above the average.
func (b *builder) noteSum(vars []model.Var, total int) {
	sign, w := 1, weighted{weights: make([]int, b.base.NumVars()), clues: b.rule.Clues}
	if 2*total < len(vars)*(b.size()+1) {
		sign = -1
	}
	for _, v := range vars {
		w.weights[v] += sign
	}
	w.total = sign * total
	b.sums = append(b.sums, w)
}

// slack returns by how much the sum could exceed its total, if all that mattered were
// that the units hold different values. In each, the heaviest cell gets the greatest value.
func (w weighted) slack(units []block) int {
	slack := -w.total
	for _, unit := range units {
		weights := make([]int, len(unit.vars))
		for i, v := range unit.vars {
			weights[i] = w.weights[v]
		}
		slices.Sort(weights)
		for i, weight := range weights {
			slack += (i + 1) * weight
		}
	}
	return slack
}

// A combined is a sum of sums, with its slack in the units of one kind.
type combined struct {
	weighted
	units []block
	slack int
}

// combine starts with all the sums, and drops one for as long as that lowers the slack.
// It reports false unless the whole is much tighter than its parts are one by one.
func combine(parts []weighted, units []block) (_ combined, worthwhile bool) {
	whole := weighted{weights: make([]int, len(parts[0].weights))}
	for _, part := range parts {
		whole = whole.plus(1, part)
	}
	for len(parts) > 2 {
		slacks := make([]int, len(parts))
		for i, part := range parts {
			slacks[i] = whole.plus(-1, part).slack(units)
		}
		i := slices.Index(slacks, slices.Min(slacks))
		if slacks[i] >= whole.slack(units) {
			break
		}
		whole, parts = whole.plus(-1, parts[i]), slices.Concat(parts[:i], parts[i+1:])
	}
	apart := 0
	for _, part := range parts {
		apart, whole.clues = apart+part.slack(units), append(whole.clues, part.clues...)
	}
	c := combined{whole, units, whole.slack(units)}
	return c, c.slack <= maxSlack && 4*c.slack < apart
}

// implyCombined adds the tightest combination that it finds, by regions, rows or columns.
func (b *builder) implyCombined() {
	if len(b.sums) < 2 || len(b.sums) > maxCombined || b.size() > maxCombinedSize || b.board.Samurai {
		return
	}
	var best *combined
	for units := range slices.Chunk(slices.Concat(b.regions, b.lines), b.size()) {
		if c, worthwhile := combine(b.sums, units); worthwhile && (best == nil || c.slack < best.slack) {
			best = &c
		}
	}
	if best != nil {
		b.m.AddRule(model.Rule{
			Name: "total of several sums", Label: "the total of several sums", Role: model.RoleAlgebra, Implied: true,
			Constraint: best.automaton(b.size()), Clues: best.clues,
		})
	}
}

// automaton reads the weighted cells unit by unit, the heaviest first. Each value that is
// not the best for its cell loses some of the slack, and in the end all must be lost. The
// state is the loss so far, above a bit for each value that the unit has used.
func (c combined) automaton(size int) model.Automaton {
	var vars []model.Var
	var ahead [][]int // for each cell, its weight and those of the rest of its unit
	for _, unit := range c.units {
		cells := slices.DeleteFunc(slices.Clone(unit.vars), func(v model.Var) bool { return c.weights[v] == 0 })
		slices.SortStableFunc(cells, func(v, w model.Var) int { return c.weights[w] - c.weights[v] })
		weights := make([]int, len(cells))
		for i, v := range cells {
			weights[i], vars, ahead = c.weights[v], append(vars, v), append(ahead, weights[i:])
		}
	}
	return model.Automaton{
		Vars: vars,
		Step: func(state, index, value int) (int, bool) {
			loss, used, weights := state>>size, uint(state)&(1<<size-1), ahead[index]
			next := used | 1<<(value-1)
			if next == used {
				return 0, false
			}
			loss += most(weights, used, size) - weights[0]*value - most(weights[1:], next, size)
			if len(weights) == 1 {
				next = 0
			}
			return loss<<size | int(next), loss <= c.slack
		},
		Accepts: func(state int) bool { return state>>size == c.slack },
	}
}

// most returns the greatest sum that falling weights make with different unused values:
// the positive ones take the greatest values, and the negative ones the least.
func most(weights []int, used uint, size int) (sum int) {
	free := ^used & (1<<size - 1)
	for _, weight := range weights {
		if weight > 0 {
			value := bits.Len(free)
			sum, free = sum+weight*value, free&^(1<<(value-1))
		}
	}
	for _, weight := range slices.Backward(weights) {
		if weight < 0 {
			sum, free = sum+weight*(bits.TrailingZeros(free)+1), free&(free-1)
		}
	}
	return sum
}
