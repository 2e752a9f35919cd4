package sudoku

import (
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

func init() {
	clueKinds["cage"] = clueKind{
		syntax: syntax{example: "15 r1c1 r1c2", number: aNumberOrNone, cells: aSet},
		state:  stateCage,
	}
	clueKinds["distinct"] = clueKind{
		noun:   "extra region",
		syntax: syntax{example: "r1c1 r2c4 r3c7", cells: aSet},
		state:  stateDistinct,
	}
}

// stateCage says that the values differ, and add up to the sum if there is one.
func stateCage(b *builder, c Clue) {
	if c.Number == NoSum {
		stateDistinct(b, c)
		return
	}
	b.rule.Role = meta.RoleCage
	b.require(model.DistinctSum{Vars: b.varsAt(c.Cells), Total: b.total(c.Number, len(c.Cells))})
}

func stateDistinct(b *builder, c Clue) { b.require(model.AllDifferent{Vars: b.varsAt(c.Cells)}) }
