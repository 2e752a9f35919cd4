package sudoku

func init() {
	clueKinds["even"] = parity(0)
	clueKinds["odd"] = parity(1)
}

func parity(remainder int) clueKind {
	return clueKind{
		syntax: syntax{example: "r1c1 r5c5", cells: aList},
		state: func(b *builder, c Clue) {
			b.restrict(c.Cells, func(value int) bool { return value%2 == remainder })
		},
	}
}
