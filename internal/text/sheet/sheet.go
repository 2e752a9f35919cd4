// Package sheet reads and writes what spreadsheets save: text with commas, semicolons or
// tabs, and workbooks. It knows rows and cells, and nothing of what they mean.
package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// MaxCells bounds the cells of one file, the empty ones within its rows included.
const MaxCells = 2_000_000

// A Sheet is a table as it was saved, perhaps with a title above its header.
type Sheet struct {
	File string
	// Tab is the sheet's name in a workbook, and otherwise "".
	Tab string
	// Rows leaves out those that are empty.
	Rows []Row
}

// A Row is a row of cells, each without stray spaces.
type Row struct {
	// Number counts from 1, as the spreadsheet does. Line is where the row starts in a text.
	Number, Line int
	Cells        []string
	// Faults says, by column, why a cell has no value.
	Faults map[int]string
}

// Cell returns the text in a column, which is "" beyond the end of the row.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// filled counts the cells that are not empty.
func (r Row) filled() (count int) {
	for _, cell := range r.Cells {
		if cell != "" {
			count++
		}
	}
	return count
}

func (s *Sheet) add(r Row) {
	if r.filled() > 0 || r.Faults != nil {
		s.Rows = append(s.Rows, r)
	}
}

// Clean puts a cell on one line, with single spaces between its words and none around them.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return text
	}
	words := strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return strings.TrimSpace(source.Visible(word)) == "" }), " ")
}

// Errorf returns an error at a row, or with a heading other than "", at that cell of it.
func (s *Sheet) Errorf(r Row, heading, format string, args ...any) *source.Error {
	place := fmt.Sprintf("row %d", r.Number)
	if s.Tab != "" {
		place = fmt.Sprintf("sheet %s, %s", s.Tab, place)
	}
	if heading != "" {
		place += fmt.Sprintf(", column %.60s", heading)
	}
	return source.Position{File: s.File, Line: r.Line}.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}

// Header returns the place of the header among the rows, of which there must be one. What stands
// above a header is a title: it is narrower, or an empty row sets it off. Where that leaves
// a choice, the header is the row with the most headings that the reader expects.
func (s *Sheet) Header(isExpected func(heading string) bool) int {
	const longestTitle = 10
	top := s.Rows[:min(len(s.Rows), longestTitle+1)]
	header := max(slices.IndexFunc(top, func(r Row) bool { return r.filled() > 1 }), 0)
	most, widest := 0, 0
	for i, r := range top {
		expected := 0
		for _, cell := range r.Cells {
			if isExpected(cell) {
				expected++
			}
		}
		isWider := r.filled() > widest
		mayFollowTitle := isWider || widest == 1 || i > 0 && r.Number > top[i-1].Number+1
		if expected > most && mayFollowTitle || expected > 0 && expected == most && isWider && widest == 1 {
			header, most = i, expected
		}
		widest = max(widest, r.filled())
	}
	return header
}

func tooManyCells(file string) error {
	return source.Position{File: file}.Errorf("there are more than the limit of %d cells", MaxCells)
}
