package sudoku

import "slices"

func init() {
	clueKinds["candidates"] = clueKind{
		noun:   "list of candidates",
		gloss:  "the cell holds one of those values",
		syntax: syntax{example: "r1c1 = 2 3 5", cells: exactly(1), values: true},
		state:  stateCandidates,
	}
}

func stateCandidates(b *builder, c Clue) {
	b.restrict(c.Cells, func(value int) bool { return slices.Contains(c.Values, value) })
}
