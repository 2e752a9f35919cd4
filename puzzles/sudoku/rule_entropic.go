package sudoku

import "errors"

func init() {
	clueKinds["entropic"] = clueKind{
		noun:   "entropic line",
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

// stateEntropic says that cells at most two apart on the line hold values from different
// thirds of the range: low, middle and high.
func stateEntropic(b *builder, c Clue) {
	if len(c.Cells) == 2 && b.stored {
		return
	}
	width := b.size() / 3
	b.cycle(c.Cells, 3, func(value int) int { return (value - 1) / width })
}
