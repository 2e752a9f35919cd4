// Package hodoku reads a line of HoDoKu's library format, which is a position in a
// game:
//
//	:TECHNIQUE:CANDIDATES:GRID:DELETED:ELIMINATIONS:PLACEMENTS:EXTRA
//
// In the grid, a + marks a value that the player has placed. Each deleted candidate
// is three digits: value, row and column. The other fields describe the next step,
// and are no part of the position.
package hodoku

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

const size = 9

var (
	// position finds the grid and the deleted candidates.
	position = source.Pattern(`:([^:]{60,})(?::([^:]*))?`)
	// mark is the technique's number or, should that be damaged, a deleted candidate.
	mark      = source.Pattern(`^\s*:\d{4}(-[\dx]+)*:[\dx]*:[^:]{60}|:[+\d.]{81,}:\d{3}( \d{3})*:`)
	candidate = source.Pattern(`\S+`)
)

// Detect reports whether the line is meant to be in this format.
func Detect(line string) bool {
	return strings.Count(line, ":") > 2 && mark().MatchString(line)
}

// Parse reads a line that Detect accepts. Placed values become givens.
func Parse(text string) (*sudoku.Puzzle, error) {
	line := source.Line{Text: text, Number: 1}
	fields := position().FindStringSubmatchIndex(text)
	p, _ := sudoku.New(size) // a valid size
	cells := 0
	for i, c := range text[fields[2]:fields[3]] {
		switch {
		case c == '+':
			continue
		case c != '.' && (c < '0' || c > '9'):
			return nil, line.At(fields[2]+i).Errorf("expected a digit, a dot or +, found %q", c)
		case c != '.' && cells < size*size:
			p.Givens[cells/size][cells%size] = int(c - '0')
		}
		cells++
	}
	if cells != size*size {
		return nil, line.At(fields[2]).Errorf("the grid has %d cells, expected %d", cells, size*size)
	}
	if fields[4] < 0 {
		return p, nil
	}
	return p, deleteCandidates(p, line, fields[4], fields[5])
}

// deleteCandidates applies the list that lies between two offsets of the line.
func deleteCandidates(p *sudoku.Puzzle, line source.Line, start, end int) error {
	for _, span := range candidate().FindAllStringIndex(line.Text[start:end], -1) {
		word, at := line.Text[start+span[0]:start+span[1]], line.At(start+span[0])
		if len(word) != 3 || strings.Trim(word, "123456789") != "" {
			return at.Errorf("expected a deleted candidate as value, row and column, such as 512; found %.20q", word)
		}
		value, cell := int(word[0]-'0'), sudoku.Cell{Row: int(word[1] - '0'), Column: int(word[2] - '0')}
		if given := p.Givens[cell.Row-1][cell.Column-1]; given != 0 && given != value {
			continue
		}
		i := slices.IndexFunc(p.Clues, func(c sudoku.Clue) bool { return c.Cells[0] == cell })
		if i < 0 {
			i = len(p.Clues)
			p.Clues = append(p.Clues, sudoku.Clue{Key: "candidates", Cells: []sudoku.Cell{cell}, Values: []int{1, 2, 3, 4, 5, 6, 7, 8, 9}})
		}
		if p.Clues[i].Values = slices.DeleteFunc(p.Clues[i].Values, func(v int) bool { return v == value }); len(p.Clues[i].Values) == 0 {
			return at.Errorf("every candidate of %v is deleted", cell)
		}
	}
	return nil
}
