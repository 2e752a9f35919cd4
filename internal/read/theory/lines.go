package theory

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/source"
)

func firstWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// IsRemark reports whether a line is plainly no statement.
func IsRemark(line string) bool {
	word, _ := firstWord(line)
	return word == "" || word[0] == '#' || word[0] == '%' || strings.HasPrefix(word, "//") || IsHeader(line)
}

// IsHeader reports whether a line starts as the header of DIMACS CNF does.
func IsHeader(line string) bool {
	word, rest := firstWord(line)
	word2, _ := firstWord(rest)
	return strings.EqualFold(word, "p") && strings.EqualFold(word2, "cnf")
}

// parseLines returns the statements of a file over named atoms.
func parseLines(lines *source.Lines) (statements []Statement, err error) {
	var startWithC []Statement
	var orV source.Position
	for line, ok := nextLine(lines); ok; line, ok = nextLine(lines) {
		at := source.Position{File: line.File, Line: line.Number}
		if word, _ := firstWord(line.Text); word == "c" && !joinsC().MatchString(line.Text) {
			parsed, _ := language.ParseLine(line.Text, at) // prose need not parse
			startWithC = append(startWithC, Statement{At: at, Text: strings.TrimSpace(line.Text), Formula: parsed.Formula})
			continue
		}
		text, parsed, err := parseStatement(line, lines)
		if err != nil {
			return nil, cmp.Or(lines.Err(), err)
		}
		if parsed.OrV {
			orV = at
		}
		statements = append(statements, Statement{At: at, Text: text, Formula: parsed.Formula})
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	clauses, err := settleC(startWithC, atomsOf(statements))
	if err != nil {
		return nil, err
	}
	statements = append(statements, clauses...)
	slices.SortFunc(statements, func(a, b Statement) int { return a.At.Line - b.At.Line })
	return statements, refuseDoubtful(atomsOf(statements), orV)
}

// joinsC matches a line in which a connective follows a first word c, so that it is
// meant as a formula and not as a comment of DIMACS.
var joinsC = source.Pattern(`^\s*c\s+([&|∧∨→⇒↔⇔≡]|<?[-=]>|/\\|\\/|(?i:v|and|or|implies|iff)[\s(])\s*\S`)

// nextLine returns the next line that is no remark, as a person sees it.
func nextLine(lines *source.Lines) (source.Line, bool) {
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if line.Text = strings.TrimRightFunc(norm.NFC.String(source.Visible(line.Text)), unicode.IsSpace); !IsRemark(line.Text) {
			return line, true
		}
	}
	return source.Line{}, false
}

// parseStatement reads a line, and those below it for as long as a bracket is open.
func parseStatement(first source.Line, lines *source.Lines) (text string, parsed language.Line, err error) {
	start := strings.TrimSpace(withoutComment(first.Text))
	if cause := dialect.OfModel(start); cause != "" {
		return "", parsed, first.At(strings.Index(first.Text, start)).Errorf("%s", cause)
	}
	at := source.Position{File: first.File, Line: first.Number}
	if parsed, err = language.ParseLine(first.Text, at); err == nil {
		return strings.TrimSpace(first.Text), parsed, nil
	}
	if cause := cmp.Or(dialect.OfDIMACS(strings.TrimSpace(first.Text)), dialect.OfMiniZinc(start)); cause != "" {
		return "", parsed, first.At(strings.Index(first.Text, start)).Errorf("%s", cause)
	}
	parts, texts := []source.Line{first}, []string{withoutComment(first.Text)}
	for open := openBrackets(start); open > 0; open += openBrackets(texts[len(texts)-1]) {
		line, ok := nextLine(lines)
		if !ok {
			return "", parsed, err // the bracket is never closed, so the fault is in the first line
		}
		parts, texts = append(parts, line), append(texts, withoutComment(line.Text))
	}
	text = strings.Join(texts, " ")
	if cause := dialect.OfModel(text); cause != "" {
		return "", parsed, first.At(0).Errorf("%s", cause)
	}
	parsed, err = language.ParseLine(text, at)
	return strings.Join(strings.Fields(text), " "), parsed, placeIn(parts, err)
}

func withoutComment(line string) string {
	line, _, _ = strings.Cut(line, "#")
	return line
}

func openBrackets(text string) int {
	return strings.Count(text, "(") + strings.Count(text, "[") - strings.Count(text, ")") - strings.Count(text, "]")
}

// placeIn moves an error in joined lines to the line that it is in.
func placeIn(parts []source.Line, err error) error {
	if fault, ok := errors.AsType[*source.Error](err); ok {
		for i, part := range parts[1:] {
			if width := utf8.RuneCountInString(withoutComment(parts[i].Text)) + 1; fault.Column > width {
				fault.Line, fault.Column = part.Number, fault.Column-width
			} else {
				break
			}
		}
	}
	return err
}
