package sudoku

func init() {
	clueKinds["even"] = parity("the value is even", 0)
	clueKinds["odd"] = parity("the value is odd", 1)
}

func parity(gloss string, remainder int) clueKind {
	return clueKind{
		noun:   "parity mark",
		gloss:  gloss,
		syntax: syntax{example: "r1c1 r5c5", cells: aList},
		state: func(b *builder, c Clue) {
			b.restrict(c.Cells, func(value int) bool { return value%2 == remainder })
		},
	}
}
