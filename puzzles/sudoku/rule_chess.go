package sudoku

import "github.com/clausal-sat/clausal/model"

func init() {
	boardRules["anti-knight"] = differAcross(step{1, -2}, step{1, 2}, step{2, -1}, step{2, 1})
	boardRules["anti-king"] = differAcross(step{1, -1}, step{1, 1}, step{0, 1}, step{1, 0})
}

// differAcross is the rule that cells one of these moves apart differ.
func differAcross(moves ...step) boardRule {
	return boardRule{state: func(b *builder) {
		for first, second := range b.pairs(moves) {
			if x, y := b.varAt(first), b.varAt(second); !b.shareUnit(x, y) {
				b.requireOfPair(first, second, model.AllDifferent{Vars: []model.Var{x, y}})
			}
		}
	}}
}
