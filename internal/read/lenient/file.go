package lenient

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/text/typo"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// separator is the line between the puzzles of a puzzle file.
const separator = "---"

var (
	keyPattern  = source.Pattern(`^\s*(\pL[\pL\d_ -]*?)\s*:\s*(.?)`)
	cellPattern = source.Pattern(`(?i)\br\d+c\d+\b`)
	fileKeys    = sudoku.Keys()
	// headingKeys state no rule, and people also write them above a bare grid.
	headingKeys = []string{"title", "author", "note", "define"}
	// longKeys go on in indented lines, which may hold anything.
	longKeys = []string{"note", "unapplied", "define", "require"}
)

// keyOf returns the row's key in lower case, or "".
func keyOf(row gridtext.Row) string {
	if !strings.Contains(row.Text, ":") {
		return ""
	}
	if match := keyPattern().FindStringSubmatch(row.Text); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

// puzzleFile reads one puzzle of a puzzle file.
func (r *reader) puzzleFile(first gridtext.Row) bool {
	if r.From != "puzzle" && !r.startsPuzzleFile(first) {
		return false
	}
	p, err := sudoku.ParseSymbols(r.untilSeparator(), r.Symbols)
	var warnings []string
	if err == nil {
		warnings = p.Warnings()
	}
	r.emit(puzzleFile, first.Start(), p, shift(err, first.Line), warnings...)
	return true
}

// startsPuzzleFile tells a puzzle file from headings such as "Author: Kim"
// above a bare grid. A line that may state a rule is never taken for a heading.
func (r *reader) startsPuzzleFile(first gridtext.Row) bool {
	if first.Kind != gridtext.Text && keyOf(first) == "" || isEquation(first.Text) && keyOf(first) == "" {
		return false
	}
	peek := r.rows.PeekArrived
	if slices.Contains(fileKeys, keyOf(first)) {
		peek = r.rows.Peek
	}
	for i := range lookahead {
		row, ok := peek(i)
		switch key := keyOf(row); {
		case !ok || row.Content() == separator:
			return slices.Contains(fileKeys, keyOf(first)) || r.last == puzzleFile && keyOf(first) != ""
		case row.Kind <= gridtext.Comment || slices.Contains(headingKeys, key):
		case statesRule(key, row):
			return true
		case row.Kind != gridtext.Text || key == "" && isEquation(row.Text):
			return false
		}
	}
	return slices.Contains(fileKeys, keyOf(first))
}

// strayRule returns the next line if it states a rule, though no puzzle file has begun.
func (r *reader) strayRule() (gridtext.Row, bool) {
	row := r.ahead(0)
	key := keyOf(row)
	return row, key == "" && isEquation(row.Text) && cellPattern().MatchString(row.Content()) || slices.Contains(fileKeys, key) && !slices.Contains(headingKeys, key) && !slices.Contains([]string{"version", "size", "layout", "grid"}, key)
}

func statesRule(key string, row gridtext.Row) bool {
	return key != "" && slices.ContainsFunc(fileKeys, func(known string) bool { return isSlip(key, known) }) ||
		row.Kind == gridtext.Text && cellPattern().MatchString(row.Content())
}

// isSlip reports whether a word is the key, perhaps mistyped. Short keys, and the
// words of ordinary headings, must be exact.
func isSlip(word, key string) bool {
	if len(key) < 4 || slices.Contains(headingKeys, key) || word == "site" || word == "page" {
		return word == key
	}
	return typo.IsSlip(word, key)
}

// untilSeparator consumes a puzzle's lines and the separator after them. Text
// past the parser's limit is dropped, since the parser will refuse the rest.
func (r *reader) untilSeparator() string {
	var text strings.Builder
	var rows []source.Line // those below the latest key, if it takes rows
	key := ""
	for row, ok := r.rows.Next(); ok; row, ok = r.rows.Next() {
		if strings.TrimSpace(row.Text) == separator && !r.rulesGrid(key, rows) {
			break
		}
		if k := keyOf(row); k != "" && (!slices.Contains(longKeys, key) || row.Start().Column == 1) {
			key, rows = k, nil
		} else if len(rows) < 4*sudoku.MaxSize {
			rows = append(rows, row.Line)
		}
		text.WriteString(row.Raw + "\n")
		if text.Len() > source.MaxLine {
			r.refuse(row.Start(), "the puzzle is longer than the limit of %d MiB", source.MaxLine>>20)
			break
		}
	}
	return text.String()
}

// rulesGrid reports whether the separator just read is a ruled line inside an
// unfinished grid.
func (r *reader) rulesGrid(key string, rows []source.Line) bool {
	if key != "grid" && key != "regions" || gridtext.IsComplete(rows) {
		return false
	}
	for i := range lookahead {
		if next, ok := r.rows.Peek(i); !ok || next.Kind > gridtext.Comment {
			return ok && keyOf(next) == "" && (next.Kind <= gridtext.Cells || key == "regions" && !isEquation(next.Text))
		}
	}
	return false
}
