package sudoku

func init() {
	clueKinds["palindrome"] = clueKind{
		gloss:  "the line reads the same both ways",
		syntax: syntax{example: "r1c3 r2c4 r3c5", cells: aLine},
		state:  statePalindrome,
	}
}

// statePalindrome says that the line reads the same both ways.
func statePalindrome(b *builder, c Clue) {
	for i, j := 0, len(c.Cells)-1; i < j; i, j = i+1, j-1 {
		b.require(b.relation(c.Cells[i], c.Cells[j], func(x, y int) bool { return x == y }))
	}
}
