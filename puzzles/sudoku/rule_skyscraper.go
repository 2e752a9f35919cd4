package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["skyscraper"] = clueKind{
		noun:   "skyscraper clue",
		gloss:  "that many values exceed all before them",
		syntax: syntax{example: "3 r0c4", number: aNumber, cells: aViewpoint},
		needs:  needsOneGrid,
		state:  stateSkyscraper,
	}
}

// stateSkyscraper says how many values exceed all before them. The state holds
// how many have so far, and the tallest of them.
func stateSkyscraper(b *builder, c Clue) {
	n := b.size()
	state := func(seen, tallest int) int { return seen*(n+1) + tallest }
	b.require(model.Automaton{
		Vars: b.seenFrom(c.Cells[0]),
		Step: func(s, index, value int) (int, bool) {
			seen, tallest := s/(n+1), s%(n+1)
			if value <= tallest {
				// The row's values differ, so only so many can hide behind one.
				return s, value < tallest && index < tallest
			}
			return state(seen+1, value), seen < c.Number && c.Number-seen-1 <= n-value
		},
		Accepts: func(s int) bool { return s/(n+1) == c.Number && s%(n+1) == n },
	})
}
