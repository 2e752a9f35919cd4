package sudoku

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

func init() {
	clueKinds["arrow"] = clueKind{
		gloss:  "the circle is the sum of the arrow",
		syntax: syntax{example: "r1c1 r2c2 r3c3", cells: aLine, circle: true},
		state:  stateArrow,
	}
}

// stateArrow says that the shaft adds up to the circle, whose cells are the
// tens, if there are two, and the units.
func stateArrow(b *builder, c Clue) {
	circle, shaft := b.varsAt(c.Cells[:c.Circle]), b.addends(c.Cells[c.Circle:])
	tens, units := circle[:c.Circle-1], circle[c.Circle-1:]
	b.require(model.Linear{Terms: slices.Concat(times(1, shaft), times(-1, units), times(-10, tens))})
}
