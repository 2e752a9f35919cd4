package sudoku

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// maxCircle is the most cells of an arrow's circle. No shaft adds up to more digits.
const maxCircle = 6

func init() {
	clueKinds["arrow"] = clueKind{
		gloss:  "the circle is the sum of the arrow",
		syntax: syntax{example: "r1c1 r2c2 r3c3", cells: aLine, circle: true},
		state:  stateArrow,
	}
}

// stateArrow says that the shaft adds up to the circle, whose cells are the digits
// of a decimal number.
func stateArrow(b *builder, c Clue) {
	terms, weight := times(1, b.addends(c.Cells[c.Circle:])), 1
	for _, digit := range slices.Backward(b.varsAt(c.Cells[:c.Circle])) {
		terms, weight = append(terms, model.Term{Coefficient: -weight, Var: digit}), 10*weight
	}
	b.require(model.Linear{Terms: terms})
}
