package sudoku

import (
	"errors"
	"fmt"

	"github.com/clausal-sat/clausal/internal/text/english"
)

// Validate returns an error if the puzzle is malformed. Rules that are well
// formed but cannot hold are no error.
func (p *Puzzle) Validate() error {
	_, err := p.validate()
	return err
}

// validate also returns the puzzle's own rules, which it has to ground in order to check them.
func (p *Puzzle) validate() (*ownRules, error) {
	if err := p.checkParts(); err != nil {
		return nil, err
	}
	return p.ownRules(nil)
}

func (p *Puzzle) checkParts() error {
	if err := checkSize(p.Size); err != nil {
		return err
	}
	if err := p.checkBox(); err != nil {
		return err
	}
	if err := p.checkGrid(p.Givens); err != nil {
		return err
	}
	if err := p.checkRegions(); err != nil {
		return err
	}
	for _, name := range p.Rules {
		if err := p.checkRule(name); err != nil {
			return err
		}
	}
	for _, clue := range p.Clues {
		kind, err := p.kindOf(clue.Key)
		if err != nil {
			return err
		}
		if fault := p.checkClue(clue, kind.syntax); fault != nil {
			return fmt.Errorf("%.80s: %w", clue, fault)
		}
	}
	return nil
}

func checkSize(size int) error {
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("a grid has %d to %d rows, not %d", MinSize, MaxSize, size)
	}
	return nil
}

func (p *Puzzle) checkBox() error {
	switch box := p.Box; {
	case p.Samurai && (p.Size != samuraiSize || box != DefaultBox(samuraiSize) || p.Regions != nil):
		return errors.New("a samurai has size 9 and 3x3 boxes")
	case box == Box{}:
		return nil
	case p.Regions != nil:
		return errors.New("a jigsaw has regions instead of boxes")
	case !within(box.Rows, p.Size) || !within(box.Columns, p.Size) || box.Rows*box.Columns != p.Size:
		return fmt.Errorf("a %dx%d box does not have %d cells", box.Rows, box.Columns, p.Size)
	}
	return nil
}

func checkSquare(what string, grid [][]int, side int) error {
	if len(grid) != side {
		return fmt.Errorf("the %s has %d rows, expected %d", what, len(grid), side)
	}
	for r, row := range grid {
		if len(row) != side {
			return fmt.Errorf("row %d of the %s has %s, expected %d", r+1, what, english.Count(len(row), "cell"), side)
		}
	}
	return nil
}

func (p *Puzzle) checkGrid(grid [][]int) error {
	if err := checkSquare("grid", grid, p.boardSide()); err != nil {
		return err
	}
	for r, row := range grid {
		for c, value := range row {
			switch cell := (Cell{r + 1, c + 1}); {
			case p.Samurai && !p.has(cell):
				if value != Gap {
					return fmt.Errorf("%v lies between the grids, but holds %d", cell, value)
				}
			case value < Blank || value > p.Size:
				return fmt.Errorf("%v holds %d, expected 0 to %d", cell, value, p.Size)
			}
		}
	}
	return nil
}

// A cellError is a fault that shows at one cell.
type cellError struct {
	cell  Cell
	cause string
}

func (e *cellError) Error() string { return e.cause }

// checkRegions returns a *cellError at the first cell of a region of the wrong
// size. A region need not be connected.
func (p *Puzzle) checkRegions() error {
	if p.Regions == nil {
		return nil
	}
	if err := checkSquare("map of regions", p.Regions, p.Size); err != nil {
		return err
	}
	sizes := map[int]int{}
	for _, row := range p.Regions {
		for _, label := range row {
			sizes[label]++
		}
	}
	cells := rectangle(Cell{1, 1}, Box{p.Size, p.Size})
	for _, cell := range cells {
		if size := sizes[p.Region(cell)]; size != p.Size {
			return &cellError{cell, fmt.Sprintf("the region of %v has %s, expected %d", cell, english.Count(size, "cell"), p.Size)}
		}
	}
	for _, cell := range cells {
		if label := p.Region(cell); !within(label+1, p.Size) {
			return &cellError{cell, fmt.Sprintf("%v is in region %d, expected 0 to %d", cell, label, p.Size-1)}
		}
	}
	return nil
}

// What variants need of a board. Each error completes "NAME needs ...".

func needsRegions(p *Puzzle) error {
	if !p.hasRegions() {
		return errors.New("boxes or regions")
	}
	return nil
}

func needsOneGrid(p *Puzzle) error {
	if p.Samurai {
		return errors.New("a single grid, not a samurai")
	}
	return nil
}
