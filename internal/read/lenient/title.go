package lenient

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file accounts for the lines that are part of no puzzle. Each is plainly
// decoration, or may state a rule, or gets a warning, or is a malformed puzzle and keeps
// its place.

var (
	arithmetic = source.Pattern(`[\pL\d)]\s*([+×÷=≠≤≥]|[<>]=?)\s*[\pL\d(]|[\pL\d]( \* |\*)[\pL\d][^*]*$|^[+=]\s*[\pL\d]|[\pL\d] ?[+=]$`)
	// These signs are also punctuation, so they count only between words in one case.
	weakArithmetic = source.Pattern(`^[\p{Lu}\d ]*\p{Lu}\s*[-/^%]\s*\p{Lu}[-/^%\p{Lu}\d ]*$|^[\p{Ll} ]+ [-/^%] [-/^%\p{Ll} ]+$`)
	logic          = source.Pattern(`[¬∧∨→↔]|(^|\s)[-~!]?\pL\d* ?(<?->|[&|]) ?[-~!]?\pL\d*($|\s)`)
	field          = source.Pattern(`^"?(\pL[\pL_ -]{0,24}?)"?\s*[:=]\s*([^\s/].*)`)
	// fragment is what remains of a damaged line: a row of a table, a heading in
	// brackets, a sum or a grid. Prose has none of this.
	fragment = source.Pattern(`^[^\pL\d]*[,;][^\pL]*$|^[^\pL\d,;]*[,;]{2}|^\[|^[^[]*\]$|` +
		`(^|[^+])\+($|[^+])|[@§$\\^{}%]{2}|\.\.\d|\d\.\.[.\d]`)
	twoSizes = source.Pattern(`^(\d+)[ ,x]+(\d+)$`)
	// bareWords are those of a sum that has lost all its signs.
	bareWords = source.Pattern(`^\p{Lu}+([ ,]+\p{Lu}+){2,}$`)
)

func (r *reader) warn(at source.Position, format string, args ...any) {
	r.Warn(at.Errorf(format, args...))
}

// words reads a line of text that no form has claimed.
func (r *reader) words(row gridtext.Row) {
	text := row.Content()
	text = text[:min(len(text), maxHeading)]
	if r.continuesTitles(text) && r.isTitle(row) {
		r.title = row
		r.labels.addHeading(wording.Label{})
		r.rows.Skip(1)
		return
	}
	next := r.ahead(1)
	amongGrids := (next.Kind == gridtext.Cells || next.Kind == gridtext.Whole || r.items > 0 && !r.afterSum) && !isEquation(next.Text)
	isSum := arithmetic().MatchString(text) && !strings.Contains(text, "://")
	isGrid := gridtext.HoldsCells(text)
	var err error
	switch {
	case isSum && !amongGrids:
		_, err = parseEquation(row.Text, r.Cryptarithm, row.At(0))
	case gridtext.IsSheetError(text) || isGrid && !row.StartsWithWord() && !r.gridFollows(1) && r.last != manyLines:
	case r.isTitle(row):
		r.passOver(row, text, isSum, isGrid)
		return
	}
	if err == nil {
		err = row.Start().Errorf(`expected a puzzle, found %.40q; a comment starts with "# "`, text)
	}
	r.rows.Skip(1)
	r.emit(oneLine, row.Start(), nil, err)
	if isSum {
		r.last, r.afterSum = equation, true
	}
}

// continuesTitles reports whether a line is the latest plain title with another small number,
// as "Grid 02" is.
func (r *reader) continuesTitles(text string) bool {
	const digits = "0123456789"
	name := strings.TrimRight(text, digits)
	return len(name) < len(text) && len(text)-len(name) < 7 && name == strings.TrimRight(r.title.Content(), digits) && r.plainTitle
}

// passOver takes a line for a title, and keeps what else it may be.
func (r *reader) passOver(row gridtext.Row, text string, isSum, isGrid bool) {
	r.title = row
	r.rows.Skip(1)
	if r.items == 0 && len(r.loneWords) < lookahead && !strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) }) {
		r.loneWords = append(r.loneWords, row)
	}
	label := titleLabel(text)
	r.labels.addHeading(label)
	r.plainTitle = false
	name, sizes := field().FindStringSubmatch(text), twoSizes().FindStringSubmatch(text)
	switch {
	case isSet(label):
	case !isGrid && name != nil && wording.FieldNamed(name[1]).Known():
		r.plainTitle = true
	case isGrid || isSum && name == nil || sizes != nil && sizes[1] != sizes[2]:
		r.labels.addOwn(wording.Label{Text: text, Role: wording.Unread})
	case isSum || name != nil || weakArithmetic().MatchString(text) || logic().MatchString(text) || fragment().MatchString(text) ||
		bareWords().MatchString(text) && isEquation(r.ahead(0).Text):
		r.warn(row.Start(), `%.40q is read as a title; if it is one, put "# " before it`, text)
	default:
		r.plainTitle = true
	}
}

// isTitle tells a title from a malformed puzzle. In a list of one puzzle a
// line, a stray line must keep its place, or the answers below it would shift.
func (r *reader) isTitle(row gridtext.Row) bool {
	if next := r.ahead(1); r.underColumnName(row) && !strings.Contains(row.Content(), " ") && (next.Kind == gridtext.Whole || next.MayBeWhole()) {
		return false
	}
	if r.last != oneLine || r.afterGap || strings.HasSuffix(row.Content(), ":") {
		return true
	}
	firstWord := func(row gridtext.Row) string {
		word, _, _ := strings.Cut(row.Content(), " ")
		return strings.TrimRight(word, "0123456789.")
	}
	return r.title.Number == r.lastLine-1 && r.title.Number > 0 && firstWord(r.title) == firstWord(row) || r.gridFollows(1)
}

// underColumnName reports whether a row is the first record of a table of one column.
func (r *reader) underColumnName(row gridtext.Row) bool {
	return r.items == 0 && r.title.Number == row.Number-1 && slices.Contains(puzzleColumns, strings.Trim(r.title.Content(), `"`))
}

// noPuzzle returns the error for a text of titles alone.
func (r *reader) noPuzzle() error {
	if words := r.loneWords; len(words) > 2 && words[len(words)-1].Number == r.title.Number {
		return words[0].Start().Errorf("no puzzle found: these words have no operator; write a sum as TO + GO = OUT, or put a ruled line above its result")
	}
	if len(r.loneNumbers) == gridtext.MinSize {
		return r.loneNumbers[0].Start().Errorf("no puzzle found: these lines have one cell each; put each row of the grid on a line, with 0 or . for a blank")
	}
	return r.title.Start().Errorf("no puzzle found: %.40q is neither a row of a grid nor an equation", r.title.Content())
}
