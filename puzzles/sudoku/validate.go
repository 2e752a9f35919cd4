package sudoku

import "fmt"

func checkSize(size int) error {
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("a grid has %d to %d rows, not %d", MinSize, MaxSize, size)
	}
	return nil
}

func (p *Puzzle) checkGrid(grid [][]int) error {
	if len(grid) != p.Size {
		return fmt.Errorf("the grid has %d rows, expected %d", len(grid), p.Size)
	}
	for r, row := range grid {
		if len(row) != p.Size {
			return fmt.Errorf("row %d has %d cells, expected %d", r+1, len(row), p.Size)
		}
		for c, value := range row {
			if value < Blank || value > p.Size {
				return fmt.Errorf("%v holds %d, expected 0 to %d", Cell{r + 1, c + 1}, value, p.Size)
			}
		}
	}
	return nil
}
