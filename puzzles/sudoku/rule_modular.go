package sudoku

func init() {
	clueKinds["modular"] = clueKind{
		noun:   "modular line",
		gloss:  "that many successive cells leave different remainders",
		syntax: syntax{example: "3 r1c1 r1c2 r2c3", number: aPositiveNumber, cells: aLine},
		state: func(b *builder, c Clue) {
			b.cycle(c.Cells, c.Number, func(value int) int { return value % c.Number })
		},
	}
}

// cycle says that the values fall into n classes, and that cells fewer than n apart
// on the line are of different classes. It follows that every n-th cell is of the same.
func (b *builder) cycle(cells []Cell, n int, class func(value int) int) {
	alike := func(x, y int) bool { return class(x) == class(y) }
	unlike := func(x, y int) bool { return !alike(x, y) }
	for i, cell := range cells {
		// Looking further back than the size adds nothing: the values have run out by then.
		for _, earlier := range cells[max(0, i-(n-1), i-b.size()):i] {
			b.require(b.relation(earlier, cell, unlike))
		}
		if i >= n {
			b.imply(b.relation(cells[i-n], cell, alike))
		}
	}
}
