package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	clueKinds["renban"] = clueKind{
		noun:   "renban line",
		gloss:  "the values form an unbroken run",
		syntax: syntax{example: "r1c1 r1c2 r2c3", cells: aSet},
		state:  stateRenban,
	}
}

// stateRenban says that the values form an unbroken run: n different values do
// so when no two are n or more apart.
func stateRenban(b *builder, c Clue) {
	stateDistinct(b, c)
	n := len(c.Cells)
	if n >= b.size() {
		return
	}
	near := func(x, y int) bool { return x != y && x-y < n && y-x < n }
	for i, cell := range c.Cells {
		for _, other := range c.Cells[:i] {
			b.require(b.relation(other, cell, near))
		}
	}
	// A long run cannot avoid the middle values.
	for value := b.size() - n + 1; value <= n; value++ {
		var somewhere model.AnyOf
		for _, v := range b.varsAt(c.Cells) {
			somewhere.Options = append(somewhere.Options, model.In{Var: v, Values: model.Of(value)})
		}
		b.imply(somewhere)
	}
}
