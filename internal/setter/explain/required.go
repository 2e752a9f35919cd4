package explain

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// requiredValues finds a value that a clue cannot do without. A cell that sees
// all of its places in the clue cannot take it.
func requiredValues(f *finder) {
	without := slices.Clone(f.candidates)
	for i := range f.rules {
		r := &f.rules[i]
		if r.kind&(impliedRule|obscureRule) != 0 {
			continue
		}
		for value := range bitset.Each(f.values) {
			var cells []int
			for _, cell := range r.cells {
				if f.candidates[cell]&value != 0 {
					cells = append(cells, cell)
				}
			}
			if len(cells) == 0 {
				continue
			}
			remove := f.seeingAll(value, cells...)
			if len(remove) == 0 {
				continue
			}
			for _, cell := range cells {
				without[cell] &^= value
			}
			if _, ok := f.revise(r, without, nil); !ok {
				f.add(0, deduction{remove: remove, describe: func(step *Step) {
					step.Text = fmt.Sprintf("%s, so %s must go in %s%s",
						f.premise(r), f.digits(value), f.names(cells, "or"), f.lockedOut(cells, remove))
					f.restOn(step, r.cells, f.marks(cells, value))
				}})
			}
			for _, cell := range cells {
				without[cell] |= value
			}
		}
	}
}
