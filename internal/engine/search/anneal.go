package search

import (
	"context"
	"math"
	"sync"

	"github.com/clausal-sat/clausal/model"
)

// An annealer is a local search for models of all-different rules. Some groups,
// the blocks, divide the cells among them and always hold each of their values
// once. A move swaps two values within a block, to mend a clash in another group.
// It fills large, sparse grids that defeat backtracking, but proves nothing.
type annealer struct {
	cells  []cell // by variable
	blocks [][]*cell
	groups [][]*cell
	// uses counts the cells at each slot: a group's number times 64, plus a value.
	uses []uint8
	// clashes lists the slots with several cells, and some that no longer have.
	clashes []int32
	random  *seededRandom
}

type cell struct {
	allowed uint64 // 0 if the variable is fixed
	value   int32  // a bit number
	block   int32
	slots   []int32 // the first slot of each of its other groups
}

// Costs are in thousandths of a clash, and so are temperatures.
const (
	clashCost = 1000
	// stayCost makes a cell in a clash move on even if that mends nothing.
	stayCost         = 350
	hottest, coldest = 320, 180
	// movesPerPoll is well under a millisecond's work.
	movesPerPoll = 256
)

// gumbel holds evenly spread quantiles of the noise that turns "take the cheapest
// move" into a Boltzmann choice, at a temperature of one clash.
var gumbel = sync.OnceValue(func() *[256]int32 {
	var noise [256]int32
	for i := range noise {
		noise[i] = int32(clashCost * math.Log(-math.Log((float64(i)+0.5)/float64(len(noise)))))
	}
	return &noise
})

// cool makes up to so many moves while the temperature falls, and reports
// whether no clash is left.
func (a *annealer) cool(ctx context.Context, moves int) bool {
	rounds := moves/movesPerPoll + 1
	var noise [256]int32
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		temperature := int32(hottest - (hottest-coldest)*round/rounds)
		for i, n := range gumbel() {
			noise[i] = n * temperature / clashCost
		}
		for range movesPerPoll {
			c := a.clashing()
			if c == nil {
				return true
			}
			a.move(c, &noise)
		}
	}
	return false
}

// clashing returns a random cell that is in a clash, or nil.
func (a *annealer) clashing() *cell {
	for len(a.clashes) > 0 {
		i, last := a.random.below(len(a.clashes)), len(a.clashes)-1
		slot := a.clashes[i]
		if a.uses[slot] < 2 {
			a.clashes[i], a.clashes = a.clashes[last], a.clashes[:last]
			continue
		}
		skip := a.random.below(int(a.uses[slot]))
		for _, c := range a.groups[slot/model.MaxSpan] {
			if c.value == slot%model.MaxSpan {
				if skip--; skip < 0 {
					return c
				}
			}
		}
	}
	return nil
}

// move swaps c with the cell of its block that is best after noise, or stays.
func (a *annealer) move(c *cell, noise *[256]int32) {
	roll := a.random.Uint64()
	partner, least := c, stayCost+noise[uint8(roll)]
	a.add(c, -1)
	for _, other := range a.blocks[c.block] {
		if c.allowed>>(other.value&63)&(other.allowed>>(c.value&63))&1 == 0 || other == c {
			continue
		}
		a.add(other, -1)
		cost := a.change(c, other.value) + a.change(other, c.value)
		a.add(other, 1)
		roll *= 0xd1342543de82ef95 // a cheap step to the next random byte
		if cost = cost*clashCost + noise[roll>>56]; cost < least {
			partner, least = other, cost
		}
	}
	if partner == c {
		a.add(c, 1)
		return
	}
	a.add(partner, -1)
	value := c.value
	a.put(c, partner.value)
	a.put(partner, value)
}

// change returns how many more clashes c, which is not counted in uses, would
// have with another value.
func (a *annealer) change(c *cell, value int32) (more int32) {
	for _, first := range c.slots {
		more += a.taken(first+value) - a.taken(first+c.value)
	}
	return more
}

// taken returns 1 if a cell is at the slot, and 0 if not, without a branch.
func (a *annealer) taken(slot int32) int32 { return (int32(a.uses[slot]) + math.MaxUint8) >> 8 }

func (a *annealer) add(c *cell, n int8) {
	for _, first := range c.slots {
		a.uses[first+c.value] += uint8(n)
	}
}

// put gives a value to a cell that is not counted in uses.
func (a *annealer) put(c *cell, value int32) {
	c.value = value
	for _, first := range c.slots {
		if a.uses[first+value]++; a.uses[first+value] == 2 {
			a.clashes = append(a.clashes, first+value)
		}
	}
}

// copyTo writes the value of each open variable into sets.
func (a *annealer) copyTo(sets []uint64) {
	for v, c := range a.cells {
		sets[v] = c.allowed & (1 << c.value)
	}
}
