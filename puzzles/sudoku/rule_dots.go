package sudoku

func init() {
	clueKinds["white-dot"] = dot(pairMark("white dot", "the two are consecutive", consecutive),
		"the two differ by that", func(n, low, high int) bool { return high-low == n })
	clueKinds["black-dot"] = dot(pairMark("black dot", "one is double the other", double),
		"one is that many times the other", func(n, low, high int) bool { return high%low == 0 && high/low == n })

	dots := []string{"white-dot", "black-dot"} // either colour exempts a pair
	boardRules["all-white-dots"] = allMarked("the two are not consecutive",
		dots, consecutive)
	boardRules["all-black-dots"] = allMarked("neither is double the other",
		dots, double)
	boardRules["all-dots"] = allMarked("the two are not consecutive and neither is double the other",
		dots, consecutive, double)
	boardRules["non-consecutive"] = boardRule{
		gloss: "neighbours are not consecutive",
		state: stateNonConsecutive,
	}
}

// dot lets a mark take a number, which gives it another difference or ratio.
func dot(plain clueKind, gloss string, holds func(n, low, high int) bool) clueKind {
	kind := plain
	kind.number = anOptionalNumber
	kind.state = func(b *builder, c Clue) {
		if c.Number == 0 {
			plain.state(b, c)
			return
		}
		b.rule.Gloss = gloss
		b.chain(c.Cells, func(x, y int) bool { return holds(c.Number, min(x, y), max(x, y)) })
	}
	return kind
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
