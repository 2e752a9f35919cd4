package gridtext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// MaxCells is where the cutting of a line stops: past the largest grid.
const MaxCells = MaxSize*MaxSize + 1

func isSeparator(r rune) bool {
	switch r {
	case ',', ';', '!', ':', '"', '\'', '[', ']', '{', '}', '(', ')', '“', '”', '‘', '’':
		return true
	}
	return unicode.IsSpace(r) || isBar(r) || isBoxDrawing(r)
}

// words returns the runs of text between separators.
func (r *Row) words(text string) []Cell {
	words := make([]Cell, 0, min(len(text)/2+1, 16))
	at := r.At(0)
	start, startAt := 0, at
	for i, char := range text + " " {
		at.Column++
		if !isSeparator(char) {
			continue
		}
		if start < i {
			if words = append(words, Cell{text[start:i], startAt}); len(words) == MaxCells {
				break
			}
		}
		start, startAt = i+utf8.RuneLen(char), at
	}
	return words
}

// wholeField picks the word that holds a whole grid, from a line that may also
// have a name, a rating or the solution.
func wholeField(words []Cell) (Cell, bool) {
	var long []Cell
	for _, w := range words {
		if isLongField(w.Text) {
			long = append(long, w)
		}
	}
	if len(long) > 0 {
		open := slices.IndexFunc(long, func(w Cell) bool { return strings.ContainsFunc(w.Text, isOpen) })
		return long[max(0, open)], true
	}
	if len(words) < 2 {
		return Cell{}, false
	}
	if isFailedCell(words[0].Text) && len(words[1].Text) > 9 { // an id such as #12
		return words[1], root(len(words[1].Text)) > 0
	}
	// A small grid is told from the rows of a larger one by what follows it.
	first := utf8.RuneCountInString(words[0].Text)
	rows := len(words) > 2 && !slices.ContainsFunc(words, func(w Cell) bool { return utf8.RuneCountInString(w.Text) != first })
	return words[0], root(first) > 0 && !rows && gridShare(words[0].Text) == first
}

// secondGrid returns a word as long as the grid that is neither it nor its solution.
func secondGrid(whole Cell, words []Cell) Cell {
	givens := []rune(whole.Text)
	for _, w := range words {
		if other := []rune(w.Text); w != whole && len(other) == len(givens) {
			solves := other[0] != other[1] && !strings.Contains(w.Text, ".")
			for i, given := range givens {
				solves = solves && (isOpen(given) || given == other[i])
			}
			if !solves {
				return w
			}
		}
	}
	return Cell{}
}

func isLongField(text string) bool {
	if len(text) <= MaxSize {
		return false
	}
	n := utf8.RuneCountInString(text)
	return n > MaxSize && (2*gridShare(text) > n && strings.Trim(text, "-*") != "" || root(n) > 0 && !strings.Contains(text, "/"))
}

// gridShare counts the digits and blanks.
func gridShare(text string) (n int) {
	for _, c := range text {
		if '0' <= c && c <= '9' || isOpen(c) {
			n++
		}
	}
	return n
}

const blanks = "._*?-xX·•∙⋅・□"

func isOpen(c rune) bool { return c == '0' || strings.ContainsRune(blanks, c) }

// IsBlank reports whether the text is a blank under any symbols. 0 is not.
func IsBlank(text string) bool {
	c, size := utf8.DecodeRuneInString(text)
	if '0' <= c && c <= '9' {
		return false
	}
	if size == len(text) {
		return text == "" || strings.ContainsRune(blanks, c)
	}
	switch text {
	case "null", "None", "nil", "NaN", "nan", "NA", "..", "--", "__", "-1":
		return true
	}
	return false
}

func isOneCell(text string) bool {
	return utf8.RuneCountInString(text) == 1 || IsBlank(text) || len(number(text)) <= 2 && allDigits(number(text)) || isFailedCell(text)
}

// isFailedCell reports whether a word is one such as #N/A, which is at fault as a cell.
func isFailedCell(text string) bool { return len(text) > 1 && text[0] == '#' }

// number drops the fraction that a spreadsheet may give a whole number: 5.0.
func number(text string) string {
	if len(text) < len("5.0") {
		return text
	}
	if whole, fraction, found := strings.Cut(text, "."); found && whole != "" && fraction != "" && strings.Trim(fraction, "0") == "" {
		return whole
	}
	return text
}

func allDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// spread returns the cells of a row: its words, or else their characters.
func spread(words []Cell) (cells []Cell, packed bool) {
	if len(words) < MinSize {
		return characters(words), true
	}
	single, even, ascending := 0, true, true
	for _, w := range words {
		if isOneCell(w.Text) {
			single++
		}
		even = even && utf8.RuneCountInString(w.Text) == utf8.RuneCountInString(words[0].Text)
		ascending = ascending && isCandidates(w.Text)
	}
	first := utf8.RuneCountInString(words[0].Text)
	switch {
	case ascending && len(words) <= 9, single == len(words) && slices.ContainsFunc(words, func(w Cell) bool { return w.Text == "-1" }):
		return words, false
	case even && first > 1 && (single < len(words) || first == 2 && len(words) < 10):
		return characters(words), true
	case 2*single > len(words) || !slices.ContainsFunc(words, func(w Cell) bool { return !allDigits(w.Text) }):
		return words, false
	}
	return characters(words), true
}

// isCandidates reports whether the text is digits from 1 that ascend.
func isCandidates(text string) bool {
	last := byte('0')
	for i := range len(text) {
		if text[i] <= last || text[i] > '9' {
			return false
		}
		last = text[i]
	}
	return text != ""
}

func characters(words []Cell) []Cell {
	size := 0
	for _, w := range words {
		size += len(w.Text)
	}
	cells := make([]Cell, 0, min(size, MaxCells))
	for _, w := range words {
		at := w.At
		for text := w.Text; text != "" && len(cells) < MaxCells; at.Column++ {
			_, size := utf8.DecodeRuneInString(text)
			cells, text = append(cells, Cell{text[:size], at}), text[size:]
		}
	}
	return cells
}

// Cut returns the cells of a text that stands at the position.
func Cut(text string, at source.Position) []Cell {
	row := Row{Line: source.Line{Text: source.Fold(text), File: at.File, Number: at.Line}}
	cells, _ := spread(row.words(row.Text))
	for i := range cells {
		cells[i].At.Column += at.Column - 1
	}
	return cells
}
