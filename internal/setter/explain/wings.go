package explain

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// wings finds a pivot that sees two pincers, xz and yz. If the pivot is xy,
// one pincer must be z (an XY-wing). If it is xyz, one of the three must be z
// (an XYZ-wing). The size is the number of the pivot's candidates.
func wings(size int) func(*finder) {
	return func(f *finder) {
		for pivot := range f.candidates {
			if bitset.Size(f.open(pivot)) != size {
				continue
			}
			var pincers []int
			for _, peer := range f.peers[pivot] {
				if bitset.Size(f.open(peer)) == 2 && bitset.Size(f.open(peer)|f.open(pivot)) == 3 {
					pincers = append(pincers, peer)
				}
			}
			for i, b := range pincers {
				for _, a := range pincers[:i] {
					f.addWing(pivot, a, b)
				}
			}
		}
	}
}

func (f *finder) addWing(pivot, a, b int) {
	z := f.open(a) & f.open(b)
	x, y := f.open(a)&^z, f.open(b)&^z
	if !bitset.Single(z) || f.open(pivot)&^z != x|y {
		return
	}
	holders := cellsOf(f.marks([]int{a, b, pivot}, z))
	remove := f.seeingAll(z, holders...)
	f.add(0, deduction{remove: remove, describe: func(step *Step) {
		step.Text = fmt.Sprintf("%s. If it is %s, %s; if it is %s, %s. So %s is %s, and a cell that sees them all is not: %s.",
			f.is(mark{pivot, f.open(pivot)}), f.digits(x), f.is(mark{a, z}), f.digits(y), f.is(mark{b, z}),
			f.names(holders, "or"), f.digits(z), f.cannotBe(remove))
		f.restOn(step, nil, f.marks([]int{pivot, a, b}, x|y|z))
	}})
}
