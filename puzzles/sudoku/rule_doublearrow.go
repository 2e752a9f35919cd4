package sudoku

import "math"

func init() {
	clueKinds["double-arrow"] = clueKind{
		gloss:  "the inner cells add up to the two ends together",
		syntax: syntax{example: "r1c1 r1c2 r1c3", cells: cellUse{least: 3, most: math.MaxInt, repeats: true}},
		state:  stateDoubleArrow,
	}
}

func stateDoubleArrow(b *builder, c Clue) {
	last := len(c.Cells) - 1
	b.require(equalSums(b.addends(c.Cells[1:last]), b.varsAt([]Cell{c.Cells[0], c.Cells[last]})))
}
