package gridtext

// IsRegionMap reports whether a square table divides the board as a jigsaw does: into
// as many connected parts as it has rows, all of one size. No grid of values is like
// that, right or wrong.
func IsRegionMap[T comparable](table [][]T) bool {
	side := len(table)
	if side < MinSize || table[0][0] != table[0][1] && table[0][0] != table[1][0] {
		return false
	}
	seen, labels := square(make([]bool, side*side), side), map[T]bool{}
	var flood func(r, c int, label T) int
	flood = func(r, c int, label T) int {
		if r < 0 || c < 0 || r == side || c == side || seen[r][c] || table[r][c] != label {
			return 0
		}
		seen[r][c] = true
		return 1 + flood(r-1, c, label) + flood(r+1, c, label) + flood(r, c-1, label) + flood(r, c+1, label)
	}
	for r, row := range table {
		for c, label := range row {
			if !seen[r][c] && (labels[label] || flood(r, c, label) != side) {
				return false
			}
			labels[label] = true
		}
	}
	return true
}

// RegionsAhead returns the number of lines up to the end of a map of regions of that
// side, if one has arrived and no other grid comes first, and else 0.
func (s *Scanner) RegionsAhead(side int) int {
	const headings = 4
	var table [][]string
	zeros := 0 // a label at most as often as any other, and a blank far more often
	for i := 0; i < 2*side+headings; i++ {
		row, ok := s.PeekArrived(i)
		cells, fits := row.fit(side)
		switch {
		case !ok || row.Kind == Whole || !fits && row.Kind == Cells:
			return 0
		case !fits || row.Kind < Cells || row.Kind == Text && row.StartsWithWord() && len(table) == 0 && !hasRepeat(cells):
			continue
		}
		labels := make([]string, side)
		for c, cell := range cells {
			if cell.Text == "0" {
				zeros++
			}
			if labels[c] = cell.Text; IsBlank(cell.Text) || zeros > side {
				return 0
			}
		}
		if table = append(table, labels); len(table) == side {
			if IsRegionMap(table) {
				return i + 1
			}
			break
		}
	}
	return 0
}

// hasRepeat reports whether two neighbours are alike, as in a row of labels.
func hasRepeat(cells []Cell) bool {
	for i := 1; i < len(cells); i++ {
		if cells[i].Text == cells[i-1].Text {
			return true
		}
	}
	return false
}
