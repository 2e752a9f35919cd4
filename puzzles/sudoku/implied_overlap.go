package sudoku

import (
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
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
	// maxCombinations is how many are stated. Each costs time at every step of a search.
	maxCombinations = 2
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
		weights := lists.Map(unit.vars, func(v model.Var) int { return w.weights[v] })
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

// combine starts with all the sums, and again and again drops the one that leaves the least
// slack. It returns the combinations on that way which are much tighter than their parts.
func combine(parts []weighted, units []block) (tight []combined) {
	whole := weighted{weights: make([]int, len(parts[0].weights))}
	for _, part := range parts {
		whole = whole.plus(1, part)
	}
	for len(parts) >= 2 {
		c, apart := combined{whole, units, whole.slack(units)}, 0
		without := make([]int, len(parts))
		for i, part := range parts {
			without[i] = whole.plus(-1, part).slack(units)
			apart, c.clues = apart+part.slack(units), append(c.clues, part.clues...)
		}
		if c.slack <= maxSlack && 4*c.slack < apart {
			tight = append(tight, c)
		}
		i := slices.Index(without, slices.Min(without))
		whole, parts = whole.plus(-1, parts[i]), slices.Concat(parts[:i], parts[i+1:])
	}
	return tight
}

// implyCombined adds the tightest combinations that it finds, by regions, rows or columns.
func (b *builder) implyCombined() {
	if len(b.sums) < 2 || len(b.sums) > maxCombined || b.size() > maxCombinedSize || b.board.Samurai {
		return
	}
	var tight []combined
	for units := range slices.Chunk(slices.Concat(b.regions, b.lines), b.size()) {
		tight = append(tight, combine(b.sums, units)...)
	}
	slices.SortStableFunc(tight, func(x, y combined) int { return x.slack - y.slack })
	for _, c := range tight[:min(len(tight), maxCombinations)] {
		b.m.AddRule(meta.With(
			model.Rule{Name: "total of several sums", Implied: true, Constraint: c.automaton(b.size()), Clues: c.clues},
			meta.Rule{Label: "the total of several sums", Role: meta.RoleAlgebra},
		))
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
