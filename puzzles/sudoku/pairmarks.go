package sudoku

import "slices"

// pairMark is a kind of clue that relates two cells.
func pairMark(noun, gloss string, holds func(x, y int) bool) clueKind {
	return clueKind{
		noun:   noun,
		gloss:  gloss,
		syntax: syntax{example: "r1c1 r1c2", cells: exactly(2)},
		state:  func(b *builder, c Clue) { b.chain(c.Cells, holds) },
	}
}

// allMarked is the rule that cells side by side, with no clue of these keys,
// stand in none of the relations.
//
// Its constraints rest on no clue. A model without one of the marks therefore
// says nothing of that pair, which is weaker than both the puzzle with the mark
// and the puzzle without it: whatever clashes in that model clashes in both.
func allMarked(gloss string, keys []string, relations ...func(x, y int) bool) boardRule {
	none := func(x, y int) bool {
		return !slices.ContainsFunc(relations, func(holds func(x, y int) bool) bool { return holds(x, y) })
	}
	return boardRule{noun: "missing mark", gloss: gloss, unmarked: func(b *builder, clues []Clue) {
		marked := map[[2]Cell]bool{}
		for _, c := range clues {
			if slices.Contains(keys, c.Key) {
				marked[[2]Cell{c.Cells[0], c.Cells[1]}] = true
			}
		}
		for first, second := range b.pairs(sideBySide) {
			if !marked[[2]Cell{first, second}] && !marked[[2]Cell{second, first}] {
				b.requireOfPair(first, second, b.relation(first, second, none))
			}
		}
	}}
}
