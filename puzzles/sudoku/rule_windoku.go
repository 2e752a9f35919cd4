package sudoku

import (
	"errors"
	"fmt"
)

func init() {
	boardRules["windoku"] = boardRule{needs: needsWindows, state: stateWindoku}
}

func needsWindows(p *Puzzle) error {
	if len(p.Windows()) == 0 {
		return errors.New("boxes of at least two rows and two columns")
	}
	return nil
}

func stateWindoku(b *builder) {
	b.startFamily()
	for i, window := range b.board.Windows() {
		b.unit(fmt.Sprint("window ", i+1), window)
	}
}

// Windows returns the extra regions that the rule "windoku" gives this board.
// They have the shape of a box, and lie one cell from the edge and each other.
func (p *Puzzle) Windows() [][]Cell {
	box := p.Box
	if box == (Box{}) {
		box = DefaultBox(p.Size)
	}
	var windows [][]Cell
	for _, g := range p.subgrids() {
		for r := 2; r+box.Rows <= p.Size; r += box.Rows + 1 {
			for c := 2; c+box.Columns <= p.Size; c += box.Columns + 1 {
				windows = append(windows, rectangle(g.at(r, c), box))
			}
		}
	}
	return windows
}
