package sheet

import (
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A Table is one that is to be written. A cell is a string, an int, a bool, or nil if it is empty.
type Table struct {
	Title string `json:"title"`
	// Header is nil if there is none.
	Header []string `json:"header"`
	Rows   [][]any  `json:"rows"`
}

// WithHeader returns the rows, after the header if there is one.
func (t Table) WithHeader() [][]any {
	if t.Header == nil {
		return t.Rows
	}
	header := lists.Map(t.Header, func(heading string) any { return heading })
	return append([][]any{header}, t.Rows...)
}

// AppendCSV appends the tables, with no line break at the end. Of several, each follows
// an empty line, and its title unless the header starts with that.
func AppendCSV(out []byte, tables []Table) []byte {
	start := len(out)
	for i, t := range tables {
		if i > 0 {
			out = append(out, '\n')
		}
		if len(tables) > 1 && (len(t.Header) == 0 || t.Header[0] != t.Title) {
			out = append(AppendField(out, t.Title), '\n')
		}
		for _, row := range t.WithHeader() {
			out = AppendRow(out, row)
		}
	}
	return out[:max(len(out)-1, start)]
}

// AppendRow appends a line of CSV, with its line break.
func AppendRow[Cell any](out []byte, row []Cell) []byte {
	for i, cell := range row {
		if i > 0 {
			out = append(out, ',')
		}
		out = AppendField(out, cell)
	}
	return append(out, '\n')
}

// AppendField appends a cell to a line of CSV. It keeps a spreadsheet from splitting a text,
// which it may do at a comma or a semicolon, and from running it.
func AppendField(out []byte, cell any) []byte {
	text, isText := cell.(string)
	switch {
	case cell == nil:
		return out
	case !isText:
		return fmt.Append(out, cell)
	case looksLikeFormula(text):
		text = "'" + text
	}
	if strings.ContainsAny(text, ",;\"\t\r\n") {
		text = innerFormula().ReplaceAllString(text, "$1'$2")
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return append(out, text...)
}

// A spreadsheet that expects semicolons splits at one even in quotation marks, unless those open
// the line. So a formula after a semicolon is marked too.
var (
	innerFormula = source.Pattern(`(;"*)([=@]|[+-]\d*[^\d;])`)
	innerMark    = source.Pattern(`(;"*)'([=@]|[+-]\d*[^\d;])`)
)

// unmarked takes away the apostrophes that AppendField adds.
func unmarked(cell string) string {
	if strings.Contains(cell, ";") {
		cell = innerMark().ReplaceAllString(cell, "$1$2")
	}
	if text, isMarked := strings.CutPrefix(cell, "'"); isMarked && looksLikeFormula(text) {
		return text
	}
	return cell
}

// looksLikeFormula reports whether a spreadsheet may run a text. An apostrophe before it says that
// it is text. A sign alone, or before digits alone, is harmless.
func looksLikeFormula(text string) bool {
	text = strings.TrimSpace(text)
	return strings.IndexAny(text, "=@") == 0 || strings.IndexAny(text, "+-") == 0 && strings.Trim(text[1:], "0123456789") != ""
}
