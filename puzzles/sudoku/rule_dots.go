package sudoku

func init() {
	clueKinds["white-dot"] = pairMark(consecutive)
	clueKinds["black-dot"] = pairMark(double)

	dots := []string{"white-dot", "black-dot"} // either colour exempts a pair
	boardRules["all-white-dots"] = allMarked(dots, consecutive)
	boardRules["all-black-dots"] = allMarked(dots, double)
	boardRules["all-dots"] = allMarked(dots, consecutive, double)
	boardRules["non-consecutive"] = boardRule{state: stateNonConsecutive}
}

func consecutive(x, y int) bool { return x == y+1 || y == x+1 }

func double(x, y int) bool { return x == 2*y || y == 2*x }

// stateNonConsecutive covers all cells side by side, with a dot or without.
func stateNonConsecutive(b *builder) {
	apart := func(x, y int) bool { return !consecutive(x, y) }
	for first, second := range b.pairs(sideBySide) {
		b.requireOfPair(first, second, b.relation(first, second, apart))
	}
}
