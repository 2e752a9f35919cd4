package explain

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// colouring follows the conjugate pairs of one value, and gives the two ends of
// each pair opposite colours. All the cells of one colour have the value, and
// none of the other.
func colouring(f *finder) {
	for value := range bitset.Each(f.values) {
		pairs := f.conjugates(value)
		partners := map[int][]int{}
		for _, pair := range pairs {
			a, b := pair.ends[0], pair.ends[1]
			partners[a], partners[b] = append(partners[a], b), append(partners[b], a)
		}
		coloured := map[int]bool{}
		var colours [2][]int
		var paint func(cell, colour int)
		paint = func(cell, colour int) {
			if !coloured[cell] {
				coloured[cell], colours[colour] = true, append(colours[colour], cell)
				for _, partner := range partners[cell] {
					paint(partner, 1-colour)
				}
			}
		}
		for _, pair := range pairs {
			colours = [2][]int{}
			paint(pair.ends[0], 0)
			if len(colours[0]) > 0 {
				f.addColouring(value, colours)
			}
		}
	}
}

func (f *finder) addColouring(value uint64, colours [2][]int) {
	network := slices.Concat(colours[0], colours[1])
	add := func(remove []mark, reason string) {
		f.add(0, deduction{remove: remove, length: len(network), describe: func(step *Step) {
			step.Text = fmt.Sprintf("Follow the houses where %s has two places: either %s are all %[1]s, or else %[3]s. %s, so %s.",
				f.digits(value), f.names(colours[0], "and"), f.names(colours[1], "and"), reason, f.cannotBe(remove))
			f.restOn(step, nil, f.marks(network, value))
		}})
	}
	seesColour := func(cell, colour int) bool {
		return slices.ContainsFunc(colours[colour], func(other int) bool { return f.sees(cell, other) })
	}
	for colour, ordinal := range []string{"first", "second"} {
		if slices.ContainsFunc(colours[colour], func(cell int) bool { return seesColour(cell, colour) }) {
			add(f.marks(colours[colour], value), "Two cells of the "+ordinal+" group see each other")
			return
		}
	}
	var trapped []mark
	for cell := range f.candidates {
		if f.open(cell)&value != 0 && seesColour(cell, 0) && seesColour(cell, 1) {
			trapped = append(trapped, mark{cell, value})
		}
	}
	add(trapped, "A cell that sees both groups loses that value either way")
}
