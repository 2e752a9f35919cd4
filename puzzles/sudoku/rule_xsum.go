package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["x-sum"] = clueKind{
		noun:   "X-sum",
		gloss:  "the first value says how many values add up to that",
		syntax: syntax{example: "20 r3c0", number: aNumber, cells: aViewpoint},
		needs:  needsOneGrid,
		state:  stateXSum,
	}
}

// stateXSum says that the first X values add up to the sum, X being the first.
// The state holds how many cells are left, and what they must add up to.
func stateXSum(b *builder, c Clue) {
	n := b.size()
	b.require(model.Automaton{
		Vars: b.seenFrom(c.Cells[0]),
		Step: func(state, index, value int) (int, bool) {
			left, missing := state%n, state/n
			if index == 0 {
				left, missing = value, c.Number
			}
			if left > 0 {
				left, missing = left-1, missing-value
			}
			// The row's values differ, which bounds what the cells left can add.
			least, most := totalsOfDistinct(left, n)
			return missing*n + left, least <= missing && missing <= most
		},
		Accepts: func(state int) bool { return state == 0 },
	})
}
