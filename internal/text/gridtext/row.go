package gridtext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A Kind is what a line is, as far as the line alone can tell.
type Kind int

// The kinds of line.
const (
	Empty   Kind = iota
	Comment      // starts with # or //
	Rule         // a ruled line
	Filler       // dashes or empty fields: a row of blanks, or decoration
	Cells        // a row of a grid, or a small grid on one line
	Whole        // a grid on one line
	Number       // one number, such as a size
	Text         // anything else
)

// A Row is a line, and the cells that it has if it is part of a grid.
type Row struct {
	// Line is folded to ASCII look-alikes; Raw is its text as it was.
	source.Line
	Raw  string
	Kind Kind

	cells      []Cell
	unused     Cell // a second grid on the line, other than the solution
	plain      bool // see IsPlain; cells is not filled in
	slipped    bool // see fieldsWithSlip
	packed     bool // the cells have nothing between them
	afterEmpty bool // an empty line sets it off from the row above
}

// A Cell is the text of one cell. An empty field has none.
type Cell struct {
	Text string
	At   source.Position
}

// Start returns the position of the first character that is no space.
func (r Row) Start() source.Position {
	return r.At(len(r.Text) - len(strings.TrimLeft(r.Text, " \t")))
}

// Content returns the line without its comment and the space around it.
func (r Row) Content() string { return strings.TrimSpace(cutComment(r.Text)) }

// Split finds the kind and the cells of a line.
func Split(line source.Line) Row {
	row := Row{Line: line, Raw: line.Text}
	if IsPlain(line.Text) {
		row.Kind, row.plain = Whole, true
		return row
	}
	row.Text = source.Fold(line.Text)
	text := cutComment(row.Text)
	switch trimmed := strings.TrimSpace(text); {
	case strings.TrimSpace(row.Text) == "" && strings.Count(row.Text, "\t") < MinSize-1:
		row.Kind = Empty
	case strings.Trim(trimmed, `"`) == "" && text != row.Text || strings.HasPrefix(trimmed, "```") || isExcelHint(row.Text):
		row.Kind = Comment
	case isRule(trimmed):
		row.Kind = Rule
	case len(trimmed) <= MaxSize && strings.ContainsAny(trimmed, ":-/.") && dateOrKey().MatchString(trimmed):
		row.Kind = Text
	default:
		row.cut(text)
		row.Kind = row.classify()
	}
	return row
}

var dateOrKey = source.Pattern(`^"?(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|[0-3]\d\.[01]\d\.(19|20)\d\d)([ T]\d\d:|[",;\t]*$)|^[a-zA-Z][a-zA-Z -]*:`)

// isExcelHint reports whether the line names a CSV file's delimiter, as "sep=;" does.
func isExcelHint(text string) bool {
	return len(text) == len("sep=;") && strings.HasPrefix(text, "sep=")
}

// isRule reports whether a line has no values, and some character that a row
// of blanks would not have.
func isRule(text string) bool {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return false
	}
	return strings.ContainsAny(text, "+=:~") || strings.Contains(text, "--") && strings.ContainsAny(text, ".*'") ||
		strings.ContainsFunc(text, func(r rune) bool { return isBoxDrawing(r) && !isBar(r) })
}

func isBoxDrawing(r rune) bool { return '─' <= r && r <= '╿' }

func isBar(r rune) bool {
	return r == '|' || r > utf8.RuneSelf && strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r)
}

// cut splits the text into cells.
func (r *Row) cut(text string) {
	if row, found := strings.CutSuffix(strings.TrimRight(text, " "), ","); found && strings.TrimRight(row, "]})") != row {
		text = row // the comma after a row in brackets starts no field
	}
	if cells, ok := r.boxedCells(text); ok {
		r.cells = cells
		return
	}
	words := r.words(text)
	if whole, ok := wholeField(words); ok {
		r.unused = secondGrid(whole, words)
		r.Kind, r.cells, r.packed = Whole, characters([]Cell{whole}), true
		return
	}
	if fields, ok := r.fields(text, words); ok {
		r.cells = fields
		return
	}
	if fields, ok := r.fieldsWithSlip(text, words); ok {
		r.Kind, r.cells, r.slipped = Text, fields, true
		return
	}
	r.cells, r.packed = spread(words)
}

func (r *Row) classify() Kind {
	var values, blanks, letters, others int
	for _, cell := range r.cells {
		switch c, _ := utf8.DecodeRuneInString(cell.Text); {
		case IsBlank(cell.Text):
			blanks++
		case '0' <= c && c <= '9' || isFailedCell(cell.Text):
			values++
		case letterIndex(cell.Text) >= 0:
			letters++
		default:
			others++
		}
	}
	n := len(r.cells)
	switch {
	case r.Kind == Whole || r.slipped:
		return r.Kind
	case r.isNumber():
		return Number
	case n == 0 && strings.ContainsAny(r.Text, "[{"):
		return Text
	case values+letters+others == 0 && (n < MinSize || n > MaxSize && n != 81 && r.isFiller()):
		return Rule
	case n < MinSize:
		return Text
	case letters+others > 0 && (others > 0 || !r.hasLetterValues()) && (3*(letters+others) > n || r.StartsWithWord()):
		return Text
	case n > MaxSize:
		return Whole
	case r.isFiller():
		return Filler
	}
	return Cells
}

// isNumber reports whether the line is one number that is too short to be a row.
func (r *Row) isNumber() bool {
	return len(r.cells) > 0 && len(r.cells) < MinSize && allDigits(r.Content())
}

func (r *Row) isFiller() bool {
	mark := r.cells[0].Text
	return strings.Trim(mark, "-*_") == "" && !slices.ContainsFunc(r.cells, func(c Cell) bool { return c.Text != mark })
}

// hasLetterValues reports whether the line's letters can be values, not words.
// Values are the first letters of the alphabet. Those of a whole grid repeat,
// and those of a row do not, but for a slip.
func (r *Row) hasLetterValues() bool {
	var seen [26]bool
	last, repeats, lower, upper := 0, 0, false, false
	for _, cell := range r.cells {
		if i := letterIndex(cell.Text); i >= 0 && !IsBlank(cell.Text) {
			if seen[i] {
				repeats++
			}
			seen[i], last = true, max(last, i)
			lower, upper = lower || cell.Text[0] >= 'a', upper || cell.Text[0] < 'a'
		}
	}
	n := len(r.cells)
	if last*last < n && n > 9 {
		return true
	}
	return last < n && (!r.packed || repeats < 2 && (!lower || !upper) && !r.isProse())
}

// isProse reports whether the line has words of unequal length, and starts with one.
func (r *Row) isProse() bool {
	words := r.words(r.Content())
	return slices.ContainsFunc(words, func(w Cell) bool { return len(w.Text) != len(words[0].Text) }) && r.StartsWithWord()
}

var word = source.Pattern(`^\W*(\pL{3,}|\pL{2}\.? )`)

// StartsWithWord reports whether the line starts as a title does: "Grid 01".
func (r *Row) StartsWithWord() bool {
	match := word().FindStringSubmatch(r.Text)
	return match != nil && strings.Trim(match[1], "xX. ") != "" && !IsBlank(match[1])
}

// spellsBlanks reports whether some cell is a blank that is written out.
func (r *Row) spellsBlanks() bool {
	return slices.ContainsFunc(r.cells, func(c Cell) bool { return c.Text != "" && (c.Text == "0" || IsBlank(c.Text)) })
}

// Width returns the likely number of cells. Where blanks are written out,
// empty fields are more likely padding than cells.
func (r *Row) Width() int {
	if r.plain {
		return 81
	}
	if r.packed || !r.spellsBlanks() {
		return len(r.cells)
	}
	return len(r.filled())
}

// MayBeWhole reports whether the row has as many cells as some grid.
func (r *Row) MayBeWhole() bool { return root(r.Width()) > 0 && r.packed && !hasLetters(r.cells) }

func (r *Row) filled() []Cell {
	if !slices.ContainsFunc(r.cells, isEmptyField) {
		return r.cells
	}
	return slices.DeleteFunc(slices.Clone(r.cells), isEmptyField)
}

func isEmptyField(c Cell) bool { return c.Text == "" }

// fit returns the row's cells if there are n of them, with or without its
// empty fields.
func (r *Row) fit(n int) ([]Cell, bool) {
	if len(r.cells) == n {
		return r.cells, true
	}
	cells := r.filled()
	return cells, len(cells) == n
}

func (r *Row) fits(n int) bool {
	_, ok := r.fit(n)
	return ok
}
