package sudoku

func init() {
	clueKinds["sum"] = clueKind{
		syntax: syntax{example: "20 r1c3 r2c2 r3c1", number: aNumber, cells: aList},
		state:  stateSum,
	}
}

// stateSum says that the values add up to the sum. Unlike a cage's, they may repeat.
func stateSum(b *builder, c Clue) {
	b.require(b.sumOf(b.varsAt(c.Cells), b.total(c.Number, len(c.Cells))))
}
