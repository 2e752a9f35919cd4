package lenient

import (
	"errors"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

const operators = "+-*/%^×÷"

func lineOf(text string) source.Line { return source.Line{Text: text, Number: 1} }

// isEquation reports whether the text compares two things, and is no heading
// such as "== Easy ==".
func isEquation(text string) bool {
	text = strings.TrimSpace(source.Fold(text))
	i := strings.IndexAny(text, "=<>≤≥≠")
	return i > 0 && strings.ContainsFunc(text[:i], isWordPart) && !strings.Contains(text, "://")
}

func isWordPart(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// parseEquation reads a cryptarithm that stands on one line, from the position.
func parseEquation(text string, o cryptarithm.Options, at source.Position) (puzzles.Puzzle, error) {
	p, err := cryptarithm.Parse(text, o)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		at.Column += max(fault.Column, 1) - 1
		return nil, at.Errorf("%s", fault.Cause)
	}
	return orNil(p, err)
}

// cryptarithm reads an equation on one line, or a stacked sum.
func (r *reader) cryptarithm(row gridtext.Row) bool {
	if r.table.found || row.Kind == gridtext.Whole && !isEquation(row.Content()) && r.From == "" {
		return false
	}
	if row.Kind != gridtext.Text && r.From == "" && r.last != equation && !strings.ContainsFunc(row.Text, unicode.IsLetter) && !isEquation(row.Text) {
		return false
	}
	if n := r.stackHeight(row); n > 0 {
		r.stacked(row, n)
		return true
	}
	if r.wrapped(row) {
		return true
	}
	// Further columns of a table, and the quotes of a spreadsheet, are not the puzzle's.
	text, _, _ := strings.Cut(row.Text, "#")
	if first, rest, found := strings.Cut(text, "\t"); found && isEquation(first) && isExtraColumns(first, rest) {
		text = first
	}
	text = strings.ReplaceAll(strings.TrimRight(text, ",; \t"), `"`, " ")
	if strings.HasPrefix(strings.TrimSpace(text), "'-") { // the apostrophe that keeps it from being a formula
		text = strings.Replace(text, "'", " ", 1)
	}
	expected := r.From != "" || r.last == equation && !r.afterGap && row.Kind == gridtext.Text && !r.gridFollows(1)
	if !expected && !isEquation(text) && (len(text) > maxHeading || !unfinished().MatchString(text)) {
		return false
	}
	p, err := parseEquation(text, r.Cryptarithm, row.At(0))
	if r.From == "" && r.headsGrid() && (err != nil || !strings.ContainsAny(text, operators) || cellPattern().MatchString(text)) {
		return false // a title, such as "level=hard"
	}
	r.rows.Skip(1)
	if r.From == "" && r.items > 0 && !r.afterSum && cellPattern().MatchString(text) {
		// As a cryptarithm, "r1c1 > r1c2" would get an answer that has nothing to do with the grid.
		r.emit(oneLine, row.Start(), nil, errors.New(`this rule follows a bare grid, and is not applied to it; put a line "grid:" above the grid, and "require:" before the rule`))
		return true
	}
	r.emit(equation, row.Start(), p, err)
	return true
}

var (
	endsOpen   = source.Pattern(`[\pL\d)]\s*[-+*/×÷^=]$`)
	startsOpen = source.Pattern(`^[-+*/×÷^=]\s*[\pL\d(]`)
)

// wrapped reads an equation that goes on over lines, with an operator at each break.
// Two lines that are each an equation are never joined.
func (r *reader) wrapped(first gridtext.Row) bool {
	if len(first.Text) > maxHeading || first.Kind != gridtext.Text && !strings.ContainsAny(first.Text, "+=") {
		return false
	}
	lines, last := []string{first.Text}, first.Content()
	for compares := isEquation(last); len(lines) < maxStack; {
		peek, isOpen := r.rows.PeekArrived, endsOpen().MatchString(last)
		if isOpen || !compares && unfinished().MatchString(last) {
			peek = r.rows.Peek
		}
		next, _ := peek(len(lines))
		last = next.Content()
		also := strings.ContainsAny(last, "=<>≤≥≠")
		if next.Kind <= gridtext.Filler || next.Kind == gridtext.Whole && !also || compares && also || isOpen == startsOpen().MatchString(last) {
			break
		}
		lines, compares = append(lines, next.Text), compares || also
	}
	if len(lines) == 1 {
		return false
	}
	p, err := cryptarithm.Parse(strings.Join(lines, "\n"), r.Cryptarithm)
	if err != nil && !arithmetic().MatchString(first.Content()) {
		return false // a title that ends in a sign
	}
	r.rows.Skip(len(lines))
	r.emit(equation, first.Start(), p, shift(err, first.Line))
	return true
}

// unfinished is a sum that lacks its result.
var unfinished = source.Pattern(`^\s*[\pL\d]+(\s*[+*×]\s*[\pL\d]+)+\s*$`)

// isExtraColumns reports whether an equation ends at a tab: nothing on either
// side of the tab carries it on.
func isExtraColumns(before, after string) bool {
	const joins = operators + "=<>≤≥≠;&("
	before = strings.TrimSpace(before)
	return strings.TrimRight(before, joins) == before && !strings.ContainsAny(after, "=<>") &&
		strings.TrimLeft(strings.TrimSpace(after), joins+")") == strings.TrimSpace(after)
}

func (r *reader) headsGrid() bool {
	next := r.ahead(1)
	return (next.Kind == gridtext.Cells || next.Kind == gridtext.Whole) && !isEquation(next.Content()) && r.last != equation
}
