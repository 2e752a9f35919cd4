package explain

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/lists"
)

// A family is houses of one kind that do not overlap, such as the rows.
type family struct {
	houses []*unit
	// houseOf has, for each cell, the bit of its house, or 0.
	houseOf []uint64
}

func (l *layout) families() []*family {
	var families []*family
	known, overlapping := map[int]*family{}, map[*family]bool{}
	for _, house := range l.houses {
		fam := known[house.family]
		if fam == nil {
			fam = &family{houseOf: make([]uint64, len(l.peers))}
			known[house.family], families = fam, append(families, fam)
		}
		for _, cell := range house.cells {
			overlapping[fam] = overlapping[fam] || fam.houseOf[cell] != 0
			fam.houseOf[cell] = 1 << len(fam.houses)
		}
		fam.houses = append(fam.houses, house)
	}
	return slices.DeleteFunc(families, func(fam *family) bool {
		return overlapping[fam] || len(fam.houses) < 2 || len(fam.houses) > 64
	})
}

// fish finds size base houses in which a value is confined to size cover
// houses. The bases use up that value in the covers.
func fish(size int) func(*finder) {
	return func(f *finder) {
		families := f.families()
		for _, base := range families {
			for _, cover := range families {
				if base != cover {
					f.fishBetween(base, cover, size)
				}
			}
		}
	}
}

func (f *finder) fishBetween(base, cover *family, size int) {
	covers := make([]uint64, len(base.houses))
	for value := range bitset.Each(f.values) {
		for i, house := range base.houses {
			covers[i] = f.covering(house, value, cover)
		}
		tightSubsets(covers, size, func(bases, covered uint64) {
			var pattern, remove []mark
			for _, house := range pick(cover.houses, covered) {
				for _, m := range f.marks(house.cells, value) {
					if base.houseOf[m.cell]&bases != 0 {
						pattern = append(pattern, m)
					} else {
						remove = append(remove, m)
					}
				}
			}
			f.add(0, deduction{remove: remove, describe: func(step *Step) {
				from, to := unitNames(pick(base.houses, bases)), unitNames(pick(cover.houses, covered))
				step.Text = fmt.Sprintf("In %s, %s can only go in %s. That accounts for every %[2]s of those, so %[4]s.",
					from, f.digits(value), to, f.cannotBe(remove))
				f.restOn(step, nil, pattern)
			}})
		})
	}
}

// covering returns the houses of a family that hold the places of a value in
// the given house, or 0 if a place lies in none of them.
func (b *board) covering(house *unit, value uint64, cover *family) (houses uint64) {
	for _, cell := range house.cells {
		if b.open(cell)&value != 0 {
			if cover.houseOf[cell] == 0 {
				return 0
			}
			houses |= cover.houseOf[cell]
		}
	}
	return houses
}

func unitNames(units []*unit) string {
	return list(lists.Map(units, func(u *unit) string { return u.name }), "and")
}
