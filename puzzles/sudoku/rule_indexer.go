package sudoku

func init() {
	clueKinds["column-indexer"] = indexer("the value says in which column its row holds this column's number",
		func(cell Cell, v int) (Cell, int) { return Cell{cell.Row, v}, cell.Column })
	clueKinds["row-indexer"] = indexer("the value says in which row its column holds this row's number",
		func(cell Cell, v int) (Cell, int) { return Cell{v, cell.Column}, cell.Row })
}

// indexer is a kind of clue whose cell, by holding v, puts a value in a target
// cell. That value occurs once in the row or column, so the converse holds too.
func indexer(gloss string, puts func(cell Cell, v int) (target Cell, value int)) clueKind {
	return clueKind{
		gloss:  gloss,
		syntax: syntax{example: "r1c1 r2c1", cells: aList},
		needs:  needsOneGrid,
		state: func(b *builder, c Clue) {
			for _, cell := range c.Cells {
				for v := 1; v <= b.size(); v++ {
					if target, value := puts(cell, v); target != cell {
						b.require(b.relation(cell, target, func(x, y int) bool { return (x == v) == (y == value) }))
					}
				}
			}
		},
	}
}
