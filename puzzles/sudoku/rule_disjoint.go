package sudoku

import "fmt"

func init() {
	boardRules["disjoint-groups"] = boardRule{needs: needsRegions, state: stateDisjointGroups}
}

// stateDisjointGroups says that the k-th cells of a grid's regions differ.
func stateDisjointGroups(b *builder) {
	for _, g := range b.board.subgrids() {
		regions := b.board.regionCells(rectangle(g.at(1, 1), Box{b.size(), b.size()}))
		b.startFamily()
		for k := range b.size() {
			var group []Cell
			for _, region := range regions {
				group = append(group, region[k])
			}
			b.unit(fmt.Sprint("disjoint group ", k+1, g.suffix), group)
		}
	}
}
