package search

import (
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/model"
)

// newAnnealer starts from a random filling of the domains of p. It returns nil
// if the model has rules that annealing cannot see, or no blocks.
func newAnnealer(m *model.Model, p *propagate.Propagator, random *seededRandom) *annealer {
	if slices.ContainsFunc(m.Rules(), unseen) {
		return nil
	}
	a := &annealer{cells: make([]cell, m.NumVars()), random: random}
	open := 0
	for v, set := range p.Sets() {
		if bitset.Several(set) {
			a.cells[v].allowed = set
			open++
		}
	}
	groups := make([][]*cell, len(p.Groups()))
	for i, vars := range p.Groups() {
		for _, v := range vars {
			if c := &a.cells[v]; c.allowed != 0 {
				groups[i] = append(groups[i], c)
			}
		}
	}
	first, end := findBlocks(groups, open)
	if first == end {
		return nil
	}
	a.blocks, a.groups = groups[first:end], slices.Concat(groups[:first], groups[end:])
	if !a.fill() {
		return nil
	}
	return a
}

func unseen(rule model.Rule) bool {
	switch rule.Constraint.(type) {
	case model.In, model.AllDifferent:
		return false
	}
	return !rule.Implied
}

// findBlocks returns a run of groups that have each open cell once, and as many
// values as cells. It takes the last such run: in a Sudoku that is the boxes,
// which anneal several times faster than the rows.
func findBlocks(groups [][]*cell, open int) (first, end int) {
	for end = len(groups); end > 0; end-- {
		housed := map[*cell]bool{}
		for first = end - 1; first >= 0 && addBlock(groups[first], housed); first-- {
			if len(housed) == open {
				return first, end
			}
		}
	}
	return 0, 0
}

// addBlock reports whether the group can be another block, and adds its cells.
func addBlock(group []*cell, housed map[*cell]bool) bool {
	var values uint64
	for _, c := range group {
		if housed[c] {
			return false
		}
		housed[c] = true
		values |= c.allowed
	}
	return bits.OnesCount64(values) == len(group)
}

// fill gives each block its values, and counts the clashes.
func (a *annealer) fill() bool {
	a.uses = make([]uint8, len(a.groups)*model.MaxSpan)
	for i, group := range a.groups {
		for _, c := range group {
			c.slots = append(c.slots, int32(i*model.MaxSpan))
		}
	}
	for i, block := range a.blocks {
		var holders [model.MaxSpan]*cell
		for _, c := range block {
			if c.block = int32(i); !a.assign(c, &holders, new(uint64)) {
				return false
			}
		}
		for _, c := range block {
			a.put(c, c.value)
		}
	}
	return true
}

// assign gives c a random value that has not been tried, and its holder another.
func (a *annealer) assign(c *cell, holders *[model.MaxSpan]*cell, tried *uint64) bool {
	for c.allowed&^*tried != 0 {
		bit := a.random.member(c.allowed &^ *tried)
		*tried |= bit
		if value := bits.TrailingZeros64(bit); holders[value] == nil || a.assign(holders[value], holders, tried) {
			holders[value], c.value = c, int32(value)
			return true
		}
	}
	return false
}
