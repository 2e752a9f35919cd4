package explain

import (
	"fmt"
	"math/bits"
)

// nakedSubsets finds size cells of a unit that have only size values between
// them. They use those values up.
func nakedSubsets(size int) func(*finder) {
	return func(f *finder) {
		var sets []uint64
		for _, u := range f.units {
			sets = sets[:0]
			for _, cell := range u.cells {
				sets = append(sets, f.open(cell))
			}
			tightSubsets(sets, size, func(chosen, values uint64) {
				others := f.places(u.cells, values) &^ chosen
				if others == 0 {
					return
				}
				cells, remove := pick(u.cells, chosen), f.marks(pick(u.cells, others), values)
				f.add(0, deduction{remove: remove, describe: func(step *Step) {
					step.Text = fmt.Sprintf("In %s, %s can only hold %s, so they use those values up: %s.",
						f.unitName(u), f.names(cells, "and"), f.digits(values), f.cannotBe(remove))
					f.restOn(step, nil, f.marks(cells, values))
				}})
			})
		}
	}
}

// hiddenSubsets finds size values that have only size places in a house. They
// fill those cells.
func hiddenSubsets(size int) func(*finder) {
	return func(f *finder) {
		places := make([]uint64, bits.Len64(f.values))
		for _, house := range f.houses {
			for i := range places {
				places[i] = f.places(house.cells, 1<<i)
			}
			tightSubsets(places, size, func(values, chosen uint64) {
				cells := pick(house.cells, chosen)
				remove := f.marks(cells, ^values)
				f.add(0, deduction{remove: remove, describe: func(step *Step) {
					step.Text = fmt.Sprintf("In %s, %s can only go in %s, which leaves no room there for anything else: %s.",
						house.name, f.digits(values), f.names(cells, "and"), f.cannotBe(remove))
					f.restOn(step, house.cells, f.marks(cells, values))
				}})
			})
		}
	}
}
