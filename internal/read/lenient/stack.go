package lenient

import (
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// maxStack is the most lines of a stacked sum that are looked through for its ruled line.
const maxStack = 2048

// stackRow is one word, perhaps spaced out, with perhaps an operator.
var stackRow = source.Pattern(`^(?:[-+*/×÷=]|x )?\s*(?:[\pL\pM\d]+|(?:[\pL\d]\pM*\s+)+[\pL\d]\pM*)\s*[-+*/×÷=]?$`)

// stackHeight returns the number of lines of the stacked sum that starts at
// the row, or 0: rows of one word, a ruled line or "=", and a result.
func (r *reader) stackHeight(first gridtext.Row) int {
	if first.Number <= r.noStackUntil || !isStackRow(first) || !strings.ContainsFunc(first.Content(), unicode.IsLetter) {
		return 0
	}
	rows, signed, words := 0, false, true
	for i := range maxStack {
		row, ok := r.peekStack(i, first)
		text := row.Content()
		switch complete := rows > 1 && (signed || words); {
		case ok && row.Kind == gridtext.Empty:
			continue
		case rows == 1 && isCapitalised(first.Content()) && text == strings.ToUpper(text):
			return 0 // a title above the sum
		case complete && isRuled(row):
			return r.stackEnd(i)
		case !isStackRow(row):
			return 0
		case complete && signed && text[0] == '=':
			return i + 1
		}
		rows++
		signed = signed || strings.Trim(text, operators) != text || strings.HasPrefix(text, "x ")
		words = words && !strings.Contains(text, " ") && row.Kind != gridtext.Cells
		r.noStackUntil = row.Number
	}
	return 0
}

func isRuled(row gridtext.Row) bool {
	_, ok := gridtext.RuledLine(row.Text)
	return ok
}

func isCapitalised(text string) bool {
	return text != strings.ToUpper(text) && text != strings.ToLower(text)
}

// peekStack waits for the next row only if the first is unlike a grid's.
func (r *reader) peekStack(i int, first gridtext.Row) (gridtext.Row, bool) {
	if first.Kind == gridtext.Text {
		return r.rows.Peek(i)
	}
	return r.rows.PeekArrived(i)
}

func isStackRow(row gridtext.Row) bool {
	const signs = "-+*/×÷=" // one inside rules a row out, which spares a plain sum the compiling of the pattern
	return len(row.Text) <= maxHeading && !strings.ContainsAny(strings.Trim(row.Content(), signs), signs) && stackRow().MatchString(row.Content())
}

// stackEnd returns the height of a stack whose ruled line is at that place. A
// long multiplication has partial products, and a second ruled line.
func (r *reader) stackEnd(rule int) int {
	result, ok := r.rows.Peek(rule + 1)
	if ok && result.Kind == gridtext.Empty {
		if result, _ = r.rows.Peek(rule + 2); isStackRow(result) {
			return rule + 3
		}
	}
	if !ok || result.Kind <= gridtext.Rule {
		return rule + 1
	}
	multiplier, _ := r.rows.Peek(rule - 1)
	word, times := strings.CutPrefix(strings.NewReplacer("×", "*", "x ", "*").Replace(multiplier.Content()), "*")
	partials := len([]rune(strings.ReplaceAll(word, " ", "")))
	if times && partials > 1 && partials < lookahead {
		if second, _ := r.rows.PeekArrived(rule + 1 + partials); isRuled(second) {
			if _, ok := r.rows.Peek(rule + partials + 2); ok {
				return rule + partials + 3
			}
		}
	}
	return rule + 2
}

func (r *reader) stacked(first gridtext.Row, height int) {
	lines := make([]string, height)
	for i := range lines {
		row, _ := r.rows.Next()
		lines[i], _, _ = strings.Cut(row.Text, "#")
	}
	p, err := cryptarithm.Parse(strings.Join(lines, "\n"), r.Cryptarithm)
	r.emit(manyLines, first.Start(), p, shift(err, first.Line))
	r.afterSum = true
}
