package sudoku

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

func init() {
	clueKinds["quad"] = clueKind{
		noun:   "quadruple",
		gloss:  "those values are among the four cells",
		syntax: syntax{example: "r1c1 r1c2 r2c1 r2c2 = 3 7", cells: exactly(4), values: true},
		state:  stateQuad,
	}
}

// stateQuad says that the cells hold the values, repeats counted. Bit i of the
// state is set while value i is still to be found.
func stateQuad(b *builder, c Clue) {
	if len(c.Values) > len(c.Cells) {
		b.require(model.AnyOf{})
		return
	}
	wanted := slices.Clone(c.Values)
	b.require(model.Automaton{
		Vars:  b.varsAt(c.Cells),
		Start: 1<<len(wanted) - 1,
		Step: func(missing, _, value int) (int, bool) {
			for i, want := range wanted {
				if want == value && missing&(1<<i) != 0 {
					return missing &^ (1 << i), true
				}
			}
			return missing, true
		},
		Accepts: func(missing int) bool { return missing == 0 },
	})
}
