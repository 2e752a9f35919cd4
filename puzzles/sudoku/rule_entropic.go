package sudoku

import "errors"

func init() {
	clueKinds["entropic"] = clueKind{
		gloss:  "any three in a row hold a low, a middle and a high value",
		syntax: syntax{example: "r1c1 r1c2 r2c3", cells: aLine},
		needs:  needsThirds,
		state:  stateEntropic,
	}
}

func needsThirds(p *Puzzle) error {
	if p.Size%3 != 0 {
		return errors.New("a size that is a multiple of 3")
	}
	return nil
}

// stateEntropic says that any three cells in a row hold a low, a middle and a
// high value. It follows that every third cell is of the same third.
func stateEntropic(b *builder, c Clue) {
	if len(c.Cells) < 3 {
		return
	}
	width := b.size() / 3
	alike := func(x, y int) bool { return (x-1)/width == (y-1)/width }
	unlike := func(x, y int) bool { return !alike(x, y) }
	for i, cell := range c.Cells {
		for _, earlier := range c.Cells[max(0, i-2):i] {
			b.require(b.relation(earlier, cell, unlike))
		}
		if i >= 3 {
			b.imply(b.relation(c.Cells[i-3], cell, alike))
		}
	}
}
