package sudoku

func init() {
	boardRules["diagonal-down"] = boardRule{state: stateDiagonalDown}
	boardRules["diagonal-up"] = boardRule{state: stateDiagonalUp}
	boardRules["diagonal"] = boardRule{state: func(b *builder) {
		stateDiagonalDown(b)
		stateDiagonalUp(b)
	}}
}

func stateDiagonalDown(b *builder) {
	for _, g := range b.board.subgrids() {
		b.labelledUnit("diagonal-down"+g.suffix, "the falling diagonal"+g.suffix, walk(g.at(1, 1), step{1, 1}, b.size()))
	}
}

func stateDiagonalUp(b *builder) {
	for _, g := range b.board.subgrids() {
		b.labelledUnit("diagonal-up"+g.suffix, "the rising diagonal"+g.suffix, walk(g.at(b.size(), 1), step{-1, 1}, b.size()))
	}
}
