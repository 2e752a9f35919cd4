package sudoku

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

func init() {
	clueKinds["region-sum"] = clueKind{
		noun:   "region-sum line",
		gloss:  "the line has the same sum in each box",
		syntax: syntax{example: "r1c2 r1c3 r1c4", cells: aLine},
		needs:  needsRegions,
		state:  stateRegionSum,
	}
}

// stateRegionSum says that each stretch of the line within one region has the
// same sum. All are compared with the shortest, whose sum has the fewest values.
func stateRegionSum(b *builder, c Clue) {
	var stretches [][]model.Var
	for i, cell := range c.Cells {
		if i == 0 || b.board.Region(cell) != b.board.Region(c.Cells[i-1]) {
			stretches = append(stretches, nil)
		}
		last := len(stretches) - 1
		stretches[last] = append(stretches[last], b.varAt(cell))
	}
	slices.SortStableFunc(stretches, func(x, y []model.Var) int { return len(x) - len(y) })
	for _, stretch := range stretches[1:] {
		b.require(equalSums(stretch, stretches[0]))
	}
}
