package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["sandwich"] = clueKind{
		syntax: syntax{example: "15 r3", number: aNumber, cells: aWholeLine},
		needs:  needsOneGrid,
		state:  stateSandwich,
	}
}

// stateSandwich says that the values between the crusts, 1 and N, add up to
// the sum. Between them, the state is what is still missing of it.
func stateSandwich(b *builder, c Clue) {
	const before, after = -1, -2
	n := b.size()
	b.require(model.Automaton{
		Vars:  b.seenFrom(c.Cells[0]),
		Start: before,
		Step: func(state, _, value int) (int, bool) {
			crust := value == 1 || value == n
			switch {
			case state == before && crust:
				return c.Number, true
			case state == before || state == after:
				return state, !crust
			case crust:
				return after, state == 0
			}
			return state - value, value <= state
		},
		Accepts: func(state int) bool { return state == after },
	})
}
