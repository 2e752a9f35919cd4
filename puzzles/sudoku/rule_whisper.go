package sudoku

func init() {
	clueKinds["whisper"] = clueKind{
		gloss:  "neighbours on the line are far apart in value",
		syntax: syntax{example: "r1c1 r1c2 r2c3", cells: aLine},
		state:  stateWhisper,
	}
}

// stateWhisper says that neighbours differ by at least half the size, rounded up.
func stateWhisper(b *builder, c Clue) {
	gap := (b.size() + 1) / 2
	b.chain(c.Cells, func(x, y int) bool { return x-y >= gap || y-x >= gap })
}
