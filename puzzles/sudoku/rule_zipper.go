package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["zipper"] = clueKind{
		gloss:  "cells equally far from the middle have one sum, which a middle cell holds",
		syntax: syntax{example: "r1c1 r1c2 r2c3 r2c4 r3c5", cells: aLine},
		state:  stateZipper,
	}
}

// stateZipper compares each pair with the innermost, which on a line of odd length
// is the middle cell alone.
func stateZipper(b *builder, c Clue) {
	vars := b.varsAt(c.Cells)
	outer := (len(vars) - 1) / 2
	innermost := vars[outer : len(vars)-outer]
	for i := range outer {
		b.require(equalSums([]model.Var{vars[i], vars[len(vars)-1-i]}, innermost))
	}
}
