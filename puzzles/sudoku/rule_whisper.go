package sudoku

import "cmp"

func init() {
	clueKinds["whisper"] = clueKind{
		noun:   "whisper line",
		gloss:  "neighbours on the line are far apart in value",
		syntax: syntax{example: "r1c1 r1c2 r2c3", number: anOptionalNumber, cells: aLine},
		state:  stateWhisper,
	}
}

// stateWhisper says that neighbours differ by at least the clue's gap, which is
// usually half the size, rounded up.
func stateWhisper(b *builder, c Clue) { b.chain(c.Cells, farApart(cmp.Or(c.Number, (b.size()+1)/2))) }

func farApart(gap int) func(x, y int) bool {
	return func(x, y int) bool { return x-y >= gap || y-x >= gap }
}
