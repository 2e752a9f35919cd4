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
		if r := &f.rules[i]; r.kind&(impliedRule|obscureRule) == 0 {
			for value := range bitset.Each(f.values) {
				f.addRequired(r, value, without)
			}
		}
	}
}

// addRequired tries the clue without the value, on a copy of the candidates.
func (f *finder) addRequired(r *rule, value uint64, without []uint64) {
	var cells []int
	for _, cell := range r.cells {
		if f.candidates[cell]&value != 0 {
			cells = append(cells, cell)
		}
	}
	if len(cells) == 0 {
		return
	}
	remove := f.seeingAll(value, cells...)
	if len(remove) == 0 {
		return
	}
	for _, cell := range cells {
		without[cell] &^= value
	}
	if _, ok := f.revise(r, without, nil); !ok {
		f.add(0, deduction{
			remove: remove, reads: r.cells,
			repeat: func(f *finder) { f.addRequired(r, value, slices.Clone(f.candidates)) },
			describe: func(step *Step) {
				step.Text = fmt.Sprintf("%s, so %s must go in %s%s",
					f.premise(r), f.digits(value), f.names(cells, "or"), f.lockedOut(cells, remove))
				f.restOn(step, r.cells, f.marks(cells, value))
			},
		})
	}
	for _, cell := range cells {
		without[cell] |= value
	}
}
