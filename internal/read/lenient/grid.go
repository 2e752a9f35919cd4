package lenient

import (
	"encoding/csv"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/queens"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// bare reads a grid that has no keys, or passes over its title.
func (r *reader) bare(row gridtext.Row) {
	switch {
	case row.Kind == gridtext.Number:
		r.sized(row)
	case row.Kind == gridtext.Cells && strings.Contains(row.Text, "+") && exponent().MatchString(row.Text):
		r.rows.Skip(1)
		r.text(row.Content(), row.Start())
	case row.Kind != gridtext.Text || r.grid.Symbols.Spell(row):
		r.readGrid(row, r.grid)
	case r.isTitle(row):
		r.title = row
		r.rows.Skip(1)
	default:
		r.rows.Skip(1)
		r.emit(oneLine, row.Start(), nil, row.Start().Errorf("expected a puzzle, found %.40q; a comment starts with #", row.Content()))
	}
}

func (r *reader) readGrid(first gridtext.Row, o gridtext.Options) {
	grid, err := r.rows.Grid(o)
	if errors.Is(err, gridtext.ErrNoGrid) {
		r.afterGap = true
		return
	}
	l := manyLines
	if r.rows.Line() == first.Number {
		l = oneLine
	} else if rule, ok := r.strayRule(); ok && err == nil {
		r.untilSeparator()
		err = rule.Start().Errorf(`this rule follows a bare grid; put a line "grid:" above the grid's rows`)
	}
	r.emitGrid(l, first.Start(), grid, err)
}

func (r *reader) emitGrid(l layout, at source.Position, grid gridtext.Grid, err error) {
	size := grid.Size()
	p := &sudoku.Puzzle{Size: size, Box: sudoku.DefaultBox(size), Samurai: grid.Samurai, Givens: grid.Values}
	for _, mark := range grid.Marks {
		cell := sudoku.Cell{Row: mark.Row, Column: mark.Column}
		p.Clues = append(p.Clues, sudoku.Clue{Key: "candidates", Cells: []sudoku.Cell{cell}, Values: mark.Values})
	}
	r.emit(l, at, p, err)
}

// isTitle tells a title from a malformed puzzle. In a list of one puzzle a
// line, a stray line must keep its place, or the answers below it would shift.
func (r *reader) isTitle(row gridtext.Row) bool {
	if r.last != oneLine || r.afterGap || strings.HasSuffix(row.Content(), ":") {
		return true
	}
	firstWord := func(row gridtext.Row) string {
		word, _, _ := strings.Cut(row.Content(), " ")
		return strings.TrimRight(word, "0123456789.")
	}
	return r.title.Number == r.lastLine-1 && r.title.Number > 0 && firstWord(r.title) == firstWord(row) || r.gridFollows(1)
}

// ahead returns the first row from i places ahead that holds something, if it
// has arrived, and else an empty row.
func (r *reader) ahead(i int) gridtext.Row {
	for end := i + lookahead; i < end; i++ {
		if row, ok := r.rows.PeekArrived(i); !ok || row.Kind > gridtext.Filler {
			return row
		}
	}
	return gridtext.Row{}
}

// lookahead is how many lines may stand between a heading and what it heads.
const lookahead = 16

func (r *reader) gridFollows(i int) bool {
	row := r.ahead(i)
	return row.Kind == gridtext.Cells && !row.MayBeWhole()
}

// sized reads a number on a line of its own: the size of the grid below, or
// else a count of puzzles or a puzzle's serial number.
func (r *reader) sized(row gridtext.Row) {
	n, _ := strconv.Atoi(row.Content())
	serial := n < sudoku.MinSize || n == r.number+1
	inList := r.last == oneLine && !r.afterGap && (!serial || r.number == 0)
	r.number = n
	r.rows.Skip(1)
	next, ok := r.rows.Peek(0)
	for ; ok && next.Kind < gridtext.Filler; next, ok = r.rows.Peek(0) {
		r.rows.Skip(1)
	}
	o := r.grid
	switch width := next.Width(); {
	case n > sudoku.MaxSize && width == n && !gridtext.IsPlain(next.Text):
		r.refuse(row.Start(), "a grid has %d to %d rows, not %d", sudoku.MinSize, sudoku.MaxSize, n)
	case next.Kind == gridtext.Cells && width == n || r.gridFollows(0) && !serial && n <= sudoku.MaxSize:
		o.Size = n
		r.readGrid(row, o)
	case inList && !r.gridFollows(0):
		r.emit(oneLine, row.Start(), nil, row.Start().Errorf("expected a puzzle, found %q", row.Content()))
	default:
		r.title = row
	}
}

var sectionPattern = source.Pattern(`^\[([A-Za-z][A-Za-z ]*)\]$`)

// section passes over the parts of an .sdk file that hold a game in progress.
func (r *reader) section(row gridtext.Row) bool {
	if !strings.HasPrefix(row.Content(), "[") {
		return false
	}
	match := sectionPattern().FindStringSubmatch(row.Content())
	if match == nil {
		return false
	}
	r.rows.Skip(1)
	r.afterGap = true
	if !slices.Contains([]string{"state", "pencilmarks", "colours", "colors"}, strings.ToLower(match[1])) {
		return true
	}
	for row, ok := r.rows.Peek(0); ok && !sectionPattern().MatchString(row.Content()); row, ok = r.rows.Peek(0) {
		r.rows.Skip(1)
	}
	return true
}

// A header says which field of a table holds the puzzle.
type header struct {
	found     bool
	delimiter rune
	column    int
}

var puzzleColumns = []string{"puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "givens", "grid", "board", "problem"}

// record reads a table that has a header, and a puzzle a row.
func (r *reader) record(row gridtext.Row) bool {
	if row.Kind == gridtext.Text && r.readHeader(row) {
		r.rows.Skip(1)
		return true
	}
	if !r.table.found {
		return false
	}
	fields, columns := splitRecord(row.Text, r.table.delimiter)
	if len(fields) < 2 {
		return false
	}
	r.rows.Skip(1)
	if strings.TrimSpace(strings.Join(fields, "")) == "" {
		return true
	}
	field, at := "", row.Start()
	if c := r.table.column; c < len(fields) {
		field, at = fields[c], row.At(min(columns[c], len(row.Text)))
	}
	r.text(field, at)
	return true
}

func (r *reader) readHeader(row gridtext.Row) bool {
	for _, delimiter := range ",;\t|" {
		names, _ := splitRecord(strings.ToLower(row.Text), delimiter)
		for _, name := range puzzleColumns {
			c := slices.IndexFunc(names, func(field string) bool { return strings.TrimSpace(field) == name })
			if c >= 0 && len(names) > 1 && r.recordFollows(delimiter, c) {
				r.table = header{true, delimiter, c}
				return true
			}
		}
	}
	return false
}

// recordFollows tells a header from a title such as "Sudoku, hard".
func (r *reader) recordFollows(delimiter rune, column int) bool {
	next := r.ahead(1)
	fields, _ := splitRecord(next.Text, delimiter)
	return len(fields) > max(column, 1) && len(fields[column]) > 4
}

// splitRecord returns the fields of a line of CSV, and their byte offsets.
func splitRecord(line string, delimiter rune) (fields []string, offsets []int) {
	if n := strings.Count(line, string(delimiter)); n == 0 || n > gridtext.MaxCells {
		return nil, nil
	}
	if !strings.Contains(line, `"`) {
		offset := 0
		for field := range strings.SplitSeq(line, string(delimiter)) {
			fields, offsets, offset = append(fields, field), append(offsets, offset), offset+len(field)+1
		}
		return fields, offsets
	}
	records := csv.NewReader(strings.NewReader(line))
	records.Comma, records.LazyQuotes = delimiter, true
	fields, _ = records.Read() // with lazy quotes, one line is never at fault
	for i := range fields {
		_, column := records.FieldPos(i)
		offsets = append(offsets, column-1)
	}
	return fields, offsets
}

var exponent = source.Pattern(`^\s*\d([.,]\d+)?[eE]\+\d\d\s*$`)

// text reads a puzzle that is one string of a table or a document.
func (r *reader) text(text string, at source.Position) {
	switch {
	case strings.Contains(text, "+") && exponent().MatchString(text):
		r.emit(oneLine, at, nil, at.Errorf("a spreadsheet has rounded this puzzle to the number %s; format the column as text and paste it again", text))
	case strings.ContainsAny(text, "qQ") && queensPattern().MatchString(text):
		p, err := queens.Parse(text)
		r.emit(oneLine, at, p, shift(err, source.Line{File: at.File, Number: at.Line}))
	case isEquation(text):
		p, err := parseEquation(text, r.Cryptarithm, at)
		r.emit(equation, at, p, err)
	default:
		grid, err := gridtext.FromLine(gridtext.Cut(text, at), at, r.grid)
		r.emitGrid(oneLine, at, grid, err)
	}
}
