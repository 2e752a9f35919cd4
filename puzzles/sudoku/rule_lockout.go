package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["lockout"] = clueKind{
		noun:   "lockout line",
		gloss:  "the ends are at least that far apart, and the line lies strictly outside their range",
		syntax: syntax{example: "4 r1c1 r1c2 r1c3", number: aNumber, cells: aLine},
		state:  stateLockout,
	}
}

// stateLockout reads the two ends and then one inner cell, for each of those. The
// state holds the least and the greatest end.
func stateLockout(b *builder, c Clue) {
	const base = MaxSize + 1
	first, last, gap := c.Cells[0], c.Cells[len(c.Cells)-1], c.Number
	b.require(b.relation(first, last, farApart(gap)))
	outside := func(state, index, value int) (int, bool) {
		switch index {
		case 0:
			return value, true
		case 1:
			return min(state, value)*base + max(state, value), farApart(gap)(state, value)
		}
		return 0, value < state/base || value > state%base
	}
	for _, inner := range c.Cells[1 : len(c.Cells)-1] {
		b.require(model.Automaton{Vars: b.varsAt([]Cell{first, last, inner}), Step: outside, Accepts: anyState})
	}
}
