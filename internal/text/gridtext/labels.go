package gridtext

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// Labels cuts a map of regions into rows of labels: words, or the characters
// of rows that have no spaces. The map may also be one line.
func Labels(lines []source.Line) [][]Cell {
	var rows [][]Cell
	for _, line := range lines {
		row := Row{Line: line}
		text := cutComment(line.Text)
		words := row.words(text)
		if len(words) == 0 || isRule(text) || !slices.ContainsFunc(characters(words), func(c Cell) bool { return c.Text != "-" }) {
			continue
		}
		if rows = append(rows, words); len(rows) > MaxSize {
			return rows
		}
	}
	if len(rows) == 1 && root(len(rows[0])) > 0 && len(rows[0]) > 9 {
		return square(rows[0], root(len(rows[0])))
	}
	for r, words := range rows {
		if cells := characters(words); len(words) != len(rows) && (len(cells) == len(rows) || len(words) < MinSize || len(rows) == 1) {
			rows[r] = cells
		}
	}
	if len(rows) == 1 && root(len(rows[0])) > 0 {
		return square(rows[0], root(len(rows[0])))
	}
	return rows
}

// IsComplete reports whether the lines hold as many rows as a grid or a map of
// regions needs.
func IsComplete(lines []source.Line) bool {
	rows := Labels(lines)
	return len(rows) > 0 && len(rows) == len(rows[0]) && len(rows) != 18 || len(rows) == samuraiSide && len(rows[0]) == 18
}
