package generate

import (
	"context"
	"maps"
	"math"
	"slices"
)

// Digging, which blanks givens one by one while the puzzle stays unique, leaves a 9x9 with
// about 24 givens. This file gets below that, by trading givens for others.

// maxIdleWork is how much work a 9x9 may take without progress before another
// attempt has the better chance.
const maxIdleWork = 20_000

// fewest completes a template with as few givens as it can find.
func (d *draft) fewest(ctx context.Context) {
	const listable = 5000
	d.givens = d.fixed.clone()
	if all := d.allSolutions(ctx, d.givens, listable); all != nil {
		d.singleOut(all)
	} else {
		d.givens = d.solution.clone()
	}
	d.dig(ctx)
	// A single added given is the fewest possible, since digging has shown that the template
	// needs one.
	d.localSearch(ctx, d.fixed.givens()+1, 5*maxIdleWork)
}

// localSearch moves from puzzle to puzzle, never to one with more givens, until it
// has no more than enough or has long made no progress. A move blanks one or two
// orbits, and gives whatever singles out one of the solutions that this opens.
func (d *draft) localSearch(ctx context.Context, enough, maxIdleWork int) {
	const listable = 400
	maxIdleWork = maxIdleWork * 81 / max(81, len(d.cells))
	limit := d.work + maxIdleWork
	for d.givens.givens() > enough && d.work < limit && d.err == nil {
		givens, solution := d.givens.clone(), d.solution
		given := shuffled(d.random, d.orbitsWhere(true))
		for _, o := range given[:min(len(given), 1+d.random.IntN(4)/3)] {
			d.givens.clear(o)
		}
		all := d.allSolutions(ctx, d.givens, listable)
		if all != nil {
			d.singleOut(all)
			d.dig(ctx)
		}
		switch n := d.givens.givens(); {
		case all == nil || n > givens.givens() || n < d.target:
			d.givens, d.solution = givens, solution
		case n < givens.givens():
			limit = d.work + maxIdleWork
		}
	}
}

// singleOut adds givens until one of the puzzle's solutions is left, each time
// those that leave the fewest.
func (d *draft) singleOut(solutions []grid) {
	for len(solutions) > 1 {
		o, values := d.rarest(solutions)
		solutions = slices.DeleteFunc(solutions, func(s grid) bool { return pack(s, o) != values })
		d.givens.copyFrom(solutions[0], o)
	}
	d.solution = solutions[0]
}

// rarest returns a blank orbit and the values for it that the fewest of the
// solutions have. Among equals it picks at random.
func (d *draft) rarest(solutions []grid) (best orbit, values uint32) {
	least := math.MaxInt
	tally := map[uint32]int{}
	for _, o := range shuffled(d.random, d.orbitsWhere(false)) {
		clear(tally)
		for _, s := range solutions {
			tally[pack(s, o)]++
		}
		for _, packed := range shuffled(d.random, slices.Sorted(maps.Keys(tally))) {
			if tally[packed] < least {
				best, values, least = o, packed, tally[packed]
			}
		}
		if least == 1 {
			break
		}
	}
	return best, values
}

// pack returns the values of an orbit, which has at most four cells.
func pack(g grid, o orbit) (values uint32) {
	for _, cell := range o {
		values = values<<8 | uint32(g[cell])
	}
	return values
}
