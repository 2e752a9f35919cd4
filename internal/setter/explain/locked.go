package explain

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// lockedCandidates finds a value whose places in a house are all seen by some
// other cell, which therefore cannot take it. From a box this is called
// pointing, and from a line claiming.
func lockedCandidates(fromBoxes bool) func(*finder) {
	return func(f *finder) {
		for _, house := range f.houses {
			if house.box != fromBoxes {
				continue
			}
			for value := range bitset.Each(house.values) {
				if places := f.places(house.cells, value); bitset.Size(places) >= 2 {
					f.addLocked(house, value, pick(house.cells, places))
				}
			}
		}
	}
}

func (f *finder) addLocked(house *unit, value uint64, cells []int) {
	remove := f.seeingAll(value, cells...)
	f.add(0, deduction{remove: remove, describe: func(step *Step) {
		step.Text = fmt.Sprintf("In %s, %s can only go in %s%s", house.name, f.digits(value), f.names(cells, "or"), f.lockedOut(cells, remove))
		f.restOn(step, house.cells, f.marks(cells, value))
	}})
}

// lockedOut ends a sentence that says that a value is in one of the cells.
func (l *layout) lockedOut(cells []int, remove []mark) string {
	if shared := l.unitWith(append(cellsOf(remove), cells...)); shared != nil {
		return fmt.Sprintf(". Those cells lie in %s, so elsewhere in it %s.", shared.name, l.cannotBe(remove))
	}
	return fmt.Sprintf(". A cell that sees all of those loses that value, so %s.", l.cannotBe(remove))
}
