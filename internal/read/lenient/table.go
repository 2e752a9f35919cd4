package lenient

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A header says which field of a table holds the puzzle.
type header struct {
	found     bool
	delimiter rune
	column    int
	// fields has an entry for each column.
	fields []wording.Field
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
	text, lines := r.wholeRecord(0, r.table.delimiter)
	fields, columns := splitRecord(text, r.table.delimiter)
	if len(fields) < 2 {
		return false
	}
	r.rows.Skip(lines)
	if strings.TrimSpace(strings.Join(fields, "")) == "" {
		return true
	}
	for c, value := range fields {
		switch {
		case c == r.table.column:
		case c < len(r.table.fields):
			r.useField(r.table.fields[c], value)
		case strings.TrimSpace(value) != "": // no header says what it is
			r.labels.addOwn(wording.Label{Text: value, Role: wording.Rules})
		}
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
				r.table = header{true, delimiter, c, nil}
				for _, name := range names {
					r.table.fields = append(r.table.fields, r.fields.Named(strings.TrimSpace(name), row.Start()))
				}
				return true
			}
		}
	}
	return false
}

// recordFollows tells a header from a title such as "Sudoku, hard".
func (r *reader) recordFollows(delimiter rune, column int) bool {
	for i := 1; i < lookahead; i++ {
		if next, ok := r.rows.PeekArrived(i); !ok {
			break
		} else if next.Kind <= gridtext.Filler {
			continue
		}
		text, _ := r.wholeRecord(i, delimiter)
		// A record whose puzzle is missing leaves it to the next one.
		if fields, _ := splitRecord(text, delimiter); len(fields) <= max(column, 1) || len(fields[column]) > 4 {
			return len(fields) > max(column, 1)
		}
	}
	return false
}

// hasHashID reports whether a line that starts with # is a record of the table.
func (r *reader) hasHashID(row gridtext.Row) bool {
	if !r.table.found || !strings.HasPrefix(row.Text, "#") {
		return false
	}
	fields, _ := splitRecord(row.Text, r.table.delimiter)
	return len(fields) == len(r.table.fields) && !strings.Contains(fields[0], " ")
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

// maxRecord is the most lines that a field in quotes may run over.
const maxRecord = 4 * gridtext.MaxSize

// wholeRecord returns the record that starts i rows ahead, and its number of lines. A
// quote that is not properly closed ends with its line, and takes no puzzle with it.
func (r *reader) wholeRecord(i int, delimiter rune) (text string, lines int) {
	first, _ := r.rows.Peek(i)
	text = first.Text
	for lines = 1; strings.Count(text, `"`)%2 == 1 && lines < maxRecord && len(text) < source.MaxLine; lines++ {
		row, _ := r.rows.Peek(i + lines)
		text += "\n" + row.Text
	}
	if lines > 1 {
		records := csv.NewReader(strings.NewReader(text))
		records.Comma = delimiter
		if all, err := records.ReadAll(); err != nil || len(all) != 1 {
			return first.Text, 1
		}
	}
	return text, lines
}
