package sudoku

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

func init() {
	clueKinds["counting-circles"] = clueKind{
		gloss:  "each value among the circles occurs there that many times",
		syntax: syntax{example: "r1c1 r2c4 r3c7", cells: aSet},
		state:  stateCountingCircles,
	}
}

// stateCountingCircles has a helper for each value, which says whether it occurs.
// The values that occur account for all the circles, so they add up to their number.
func stateCountingCircles(b *builder, c Clue) {
	vars := b.varsAt(c.Cells)
	splits := [][][]model.Var{b.splitGreedily(vars, b.regions)}
	for lines := range slices.Chunk(b.lines, len(b.lines)/2) {
		splits = append(splits, b.splitGreedily(vars, lines))
	}
	var occurring []model.Term
	for value := 1; value <= b.size(); value++ {
		occurs := b.m.NewHelper(fmt.Sprintf("%d is among the circles from %v", value, c.Cells[0]), model.Range(0, 1))
		occurring = append(occurring, model.Term{Coefficient: value, Var: occurs})
		b.require(countsItself(value, occurs, splits[0]))
		for _, parts := range splits[1:] {
			b.imply(countsItself(value, occurs, parts))
		}
	}
	b.require(model.Linear{Terms: occurring, Total: len(vars)})
}

// countsItself says that the value is in as many of the parts as it says, or in none
// unless it occurs. Each part lies in a unit, so it holds the value at most once. The
// state is twice the number still to be found, plus 1 if this part has had the value.
func countsItself(value int, occurs model.Var, parts [][]model.Var) model.Automaton {
	vars, startsPart := []model.Var{occurs}, map[int]bool{}
	for _, part := range parts {
		startsPart[len(vars)] = true
		vars = append(vars, part...)
	}
	return model.Automaton{
		Vars: vars,
		Step: func(state, index, read int) (int, bool) {
			if startsPart[index] {
				state &^= 1
			}
			switch {
			case index == 0:
				return 2 * value * read, true
			case read == value:
				return state - 1, state > 0 && state%2 == 0
			}
			return state, true
		},
		Accepts: func(state int) bool { return state/2 == 0 },
	}
}
