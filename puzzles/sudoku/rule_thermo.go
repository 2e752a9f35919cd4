package sudoku

func init() {
	clueKinds["thermo"] = clueKind{
		noun:   "thermometer",
		gloss:  "the values rise from the bulb",
		syntax: syntax{example: "r1c1 r1c2 r2c3", cells: aLine},
		state:  stateRising,
	}
	clueKinds["less"] = clueKind{
		noun:   "inequality",
		gloss:  "the first is the smaller",
		syntax: syntax{example: "r1c1 r1c2", cells: exactly(2)},
		state:  stateRising,
	}
}

// stateRising says that each value is less than the next.
func stateRising(b *builder, c Clue) { b.chain(c.Cells, func(x, y int) bool { return x < y }) }
