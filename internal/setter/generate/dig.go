package generate

import (
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// chooseGivens blanks cells of the full grid while the solution stays unique.
func (d *draft) chooseGivens(ctx context.Context) *miss {
	switch {
	case d.killer && d.target == anyNumber:
		d.givens = d.fixed.clone() // the cages alone are enough
	case d.Template != nil && d.target == anyNumber && d.ceiling == 0:
		d.fewest(ctx)
	default:
		d.givens = d.solution.clone()
		d.dig(ctx)
	}
	if d.target == anyNumber {
		return nil
	}
	d.localSearch(ctx, d.target, maxIdleWork)
	if n := d.givens.givens(); n != d.target {
		return &miss{countMiss + n, fmt.Sprintf("had %d clues, not %d", n, d.target)}
	}
	return nil
}

// orbitsWhere returns the orbits that are given, or those that are blank.
func (d *draft) orbitsWhere(given bool) []orbit {
	return slices.DeleteFunc(slices.Clone(d.orbits), func(o orbit) bool { return (d.givens[o[0]] != sudoku.Blank) != given })
}

// dig tries once to blank each orbit, in random order, and stops at the target.
// An orbit that cannot go now never can, for fewer givens force no more.
func (d *draft) dig(ctx context.Context) {
	orbits := shuffled(d.random, d.orbitsWhere(true))
	lastOdd := -1
	for i, o := range orbits {
		if len(o)%2 == 1 {
			lastOdd = i
		}
	}
	count := d.givens.givens()
	for i, o := range orbits {
		excess := count - len(o) - d.target
		if d.target != anyNumber && (excess < 0 || excess%2 == 1 && i >= lastOdd) {
			continue // the target would be out of reach
		}
		d.givens.clear(o)
		if d.forced(ctx, d.givens, o) {
			count -= len(o)
		} else {
			d.givens.copyFrom(d.solution, o)
		}
	}
}

// meetMinimal checks that no given can go alone. Digging shows that only for
// whole orbits, and only if it was not stopped at a target.
func (d *draft) meetMinimal(ctx context.Context) *miss {
	if !d.Minimal || d.Symmetry == NoSymmetry && d.target == anyNumber {
		return nil
	}
	spare := 0
	for _, cell := range slices.Concat(d.orbitsWhere(true)...) {
		d.givens[cell] = sudoku.Blank
		if d.forced(ctx, d.givens, orbit{cell}) {
			spare++
		}
		d.givens[cell] = d.solution[cell]
	}
	if spare > 0 {
		return &miss{minimalMiss + spare, fmt.Sprintf("was not minimal: %d of its %d clues could each go", spare, d.givens.givens())}
	}
	return nil
}
