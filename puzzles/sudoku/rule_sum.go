package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["sum"] = clueKind{
		gloss:  "the cells add up to that",
		syntax: syntax{example: "20 r1c3 r2c2 r3c1", number: aNumber, cells: aList},
		state:  stateSum,
	}
}

// stateSum says that the values add up to the sum. Unlike a cage's, they may repeat.
func stateSum(b *builder, c Clue) {
	vars, total := b.varsAt(c.Cells), b.total(c.Number, len(c.Cells))
	b.noteSum(vars, total)
	if b.allApart(vars) {
		b.require(model.DistinctSum{Vars: vars, Total: total}) // the same, but it propagates better
	} else {
		b.require(model.Linear{Terms: times(1, b.addends(c.Cells)), Total: total})
	}
}
