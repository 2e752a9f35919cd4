package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["between"] = clueKind{
		noun:   "between line",
		gloss:  "the line lies strictly between its ends",
		syntax: syntax{example: "r1c1 r1c2 r1c3", cells: aLine},
		state:  stateBetween,
	}
}

// stateBetween says that the values rise or fall from one end, through any
// inner cell, to the other end.
func stateBetween(b *builder, c Clue) {
	vars := b.varsAt(c.Cells)
	first, last := vars[0], vars[len(vars)-1]
	for _, inner := range vars[1 : len(vars)-1] {
		b.require(model.Automaton{Vars: []model.Var{first, inner, last}, Step: keepDirection, Accepts: anyState})
	}
}

// keepDirection's state is the last value, negated once the values have fallen.
func keepDirection(state, index, value int) (int, bool) {
	switch {
	case index == 0:
		return value, true
	case index == 1 && value < state:
		return -value, true
	case state < 0:
		return 0, value < -state
	}
	return value, value > state
}

func anyState(int) bool { return true }
