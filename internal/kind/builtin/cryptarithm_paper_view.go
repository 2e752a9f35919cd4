package builtin

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// A paperRow is one word of a calculation that is set out in columns.
type paperRow struct {
	sign, word string
	// shift is how many columns a partial product stands to the left.
	shift int
	// ruled says that there is a line above it.
	ruled bool
}

var paperSigns = map[string]string{"+": "+", "-": "−", "*": "×"}

// paperLayout sets sums, subtractions and products out as on paper, one under the
// other. It reports false for a puzzle with anything else, such as brackets.
func paperLayout(p *cryptarithm.Puzzle, m *model.Model) (view.Layout, bool) {
	var calculations [][]paperRow
	for statement := range strings.SplitSeq(p.String(), "; ") {
		left, right, isEquation := strings.Cut(statement, " = ")
		if !isEquation || isWord(left) && isWord(right) { // an option, a comparison or a pinned letter
			continue
		}
		rows := paperRows(left, right)
		if rows == nil {
			return view.Layout{}, false
		}
		calculations = append(calculations, rows)
	}
	if len(calculations) == 0 {
		return view.Layout{}, false
	}
	if long := longMultiplication(calculations); long != nil {
		calculations = [][]paperRow{long}
	}
	l := setOut(calculations, m)
	for letter := range p.Letters() {
		if !l.Shows(model.Var(letter)) {
			return l, false
		}
	}
	return l, true
}

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) })
}

// paperRows returns the rows of an equation, or nil if it has no form on paper.
func paperRows(left, right string) []paperRow {
	if isWord(left) {
		left, right = right, left
	}
	parts := strings.Fields(left)
	if strings.Contains(left, "*") && len(parts) != 3 {
		return nil
	}
	rows := []paperRow{{word: parts[0]}}
	for pair := range slices.Chunk(parts[1:], 2) {
		if paperSigns[pair[0]] == "" {
			return nil
		}
		rows = append(rows, paperRow{sign: paperSigns[pair[0]], word: pair[len(pair)-1]})
	}
	rows = append(rows, paperRow{word: right, ruled: true})
	if slices.ContainsFunc(rows, func(row paperRow) bool { return !isWord(row.word) }) {
		return nil
	}
	if !slices.ContainsFunc(rows, func(row paperRow) bool { return row.sign == "−" }) {
		for i := range len(rows) - 2 { // a plain sum has one plus, at its last addend
			rows[i].sign = ""
		}
	}
	return rows
}

// longMultiplication joins a product with the calculations after it, if those
// are its partial products, one for each digit of the multiplier.
func longMultiplication(calculations [][]paperRow) []paperRow {
	product, partials := calculations[0], calculations[1:]
	digits := []rune(product[1].word)
	if product[1].sign != "×" || len(partials) != len(digits) || len(digits) < 2 {
		return nil
	}
	rows := slices.Clone(product[:2])
	for shift, partial := range partials {
		if partial[0] != product[0] || partial[1] != (paperRow{sign: "×", word: string(digits[len(digits)-1-shift])}) {
			return nil
		}
		rows = append(rows, paperRow{word: partial[2].word, shift: shift, ruled: shift == 0})
	}
	return append(rows, product[2])
}

// setOut aligns the rows on the right, with the signs in a column of their own.
func setOut(calculations [][]paperRow, m *model.Model) view.Layout {
	letters, carries := map[string]model.Var{}, map[int][]model.Var{}
	for v := range model.Var(m.NumVars()) {
		if from := meta.PositionOf(m, v).Column; from > 0 {
			carries[from] = append(carries[from], v)
		} else if !m.IsHelper(v) {
			letters[m.Name(v)] = v
		}
	}
	l := view.NewLayout()
	for _, row := range slices.Concat(calculations...) {
		l.Columns = max(l.Columns, len([]rune(row.word))+row.shift+1)
	}
	// The carries of a product are not those that a person writes, so it has no row of them.
	if len(calculations) == 1 && calculations[0][1].sign != "×" {
		l.Rows = 1
		for from := l.Columns - 2; from > 0; from-- {
			if len(carries[from]) == 1 { // a carry of several digits has no room
				l.Place(1, l.Columns-from, carries[from][0])
			}
		}
	}
	for i, rows := range calculations {
		l.Rows += min(i, 1) // an empty row between two calculations
		for _, row := range rows {
			l.Rows++
			addRow(&l, row, letters)
		}
	}
	return l
}

func addRow(l *view.Layout, row paperRow, letters map[string]model.Var) {
	symbols := []rune(row.word)
	for i, symbol := range symbols {
		column := l.Columns - row.shift - len(symbols) + i + 1
		if letter, ok := letters[string(symbol)]; ok {
			l.Place(l.Rows, column, letter)
		} else {
			l.Signs = append(l.Signs, view.Sign{Row: l.Rows, Column: column, Text: string(symbol)})
		}
	}
	if row.sign != "" {
		l.Signs = append(l.Signs, view.Sign{Row: l.Rows, Column: 1, Text: row.sign})
	}
	if row.ruled {
		l.Lines = append(l.Lines, l.Rows)
	}
}
