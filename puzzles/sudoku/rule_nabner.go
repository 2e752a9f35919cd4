package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["nabner"] = clueKind{
		noun:   "nabner line",
		gloss:  "no two values are equal or consecutive",
		syntax: syntax{example: "r1c1 r1c2 r2c3", cells: aSet},
		state:  stateNabner,
	}
}

func stateNabner(b *builder, c Clue) {
	if 2*len(c.Cells)-1 > b.size() {
		b.require(model.AnyOf{}) // the values and the gaps between them do not fit
		return
	}
	for i, cell := range c.Cells {
		for _, other := range c.Cells[:i] {
			b.require(b.relation(other, cell, farApart(2)))
		}
	}
}
