package read

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/lenient"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file tells formulas from puzzles. Neither has a header, and rows of letters
// look much like clauses over short atoms, so it takes evidence.

// A look is what one line says about its text.
type look int

const (
	likeWords    look = iota // a title, or a clause with no sign
	likeLetters              // a row of a grid of letters, or a clause with no negation
	likeLogic                // it has a connective, though so may a title
	likeNegation             // it is a formula that no grid has as a row
	likePuzzle               // no formula has such a line
	looks
)

// isFormulas reports whether a text with no header is meant as logic. It never is if
// it may hold a puzzle, so no batch is lost to a title such as "Tom & Jerry". Where a
// command wants puzzles alone, lines of words are titles.
func isFormulas(h head, want reading.Want) bool {
	if want == Theories || len(h.statements) == 0 {
		return want == Theories
	}
	var lines [looks]int
	for _, line := range h.statements {
		if want == Puzzles && dialect.OfModel(line) != "" { // the reader of puzzles says how to mark a model
			return false
		}
		if lines[lookOf(line)]++; lines[likePuzzle] > 0 {
			return false
		}
	}
	const fewestRows = gridtext.MinSize - 1 // a grid with a row missing
	switch rows := lines[likeLetters]; {
	case lines[likeNegation] > 0:
		return true
	case rows >= fewestRows && 2*rows > len(h.statements):
		return false
	}
	opensBracket := strings.Count(h.statements[0], "(") > strings.Count(h.statements[0], ")")
	return lines[likeLogic] > 0 || want == Either && (opensBracket || !slices.ContainsFunc(h.statements, isNoFormula))
}

func lookOf(line string) look {
	if strings.ContainsAny(line[:1], "x-~!(") && overX().MatchString(line) {
		if strings.ContainsAny(line, "-~!|& ") {
			return likeLogic
		}
		return likeWords
	}
	row := gridtext.Split(source.Line{Text: line})
	onlyBrackets := strings.Trim(line, "()&|-> ") == "" && strings.ContainsAny(line, "()")
	if row.Kind == gridtext.Whole || row.MayBeWhole() || row.Kind != gridtext.Text && !strings.ContainsFunc(line, unicode.IsLetter) && !onlyBrackets {
		return likePuzzle
	}
	parses, joined := isFormula(line), hasConnective(line) && language.HasOnlyTokens(line)
	isSubtraction := strings.Contains(line, "- ") && strings.Contains(line, "=") // TEN - TWO=8 also parses as a clause
	switch {
	case (!parses && !joined || isSubtraction) && lenient.MayBePuzzle(row):
		return likePuzzle
	case parses && negation().MatchString(line):
		return likeNegation
	case row.Kind == gridtext.Cells && !strings.ContainsAny(line, "&>"):
		return likeLetters
	case joined:
		return likeLogic
	}
	return likeWords
}

var (
	negation = source.Pattern(`(^|[\s(])(-\pL|(?i:not)\s)`)
	// overX matches x1 | x2, which is also the row of a grid that has x for a blank.
	overX = source.Pattern(`^[-~!( ]*x[1-9]\d*([-~!()|&v ]+x[1-9]\d*)*[) ]*$`)
)

// hasConnective reports whether a line holds a sign that only logic uses.
func hasConnective(line string) bool {
	return strings.ContainsAny(line, "¬∧∨→↔") || strings.Contains(line, "->") ||
		strings.ContainsAny(line, "&|~") && !strings.ContainsAny(line, "=<>+.:") && strings.ContainsFunc(line, isLetterButX)
}

// isLetterButX leaves out the letter that grids use for a blank.
func isLetterButX(r rune) bool { return unicode.IsLetter(r) && unicode.ToLower(r) != 'x' }

func isFormula(line string) bool {
	_, err := language.ParseLine(line, source.Position{})
	return err == nil
}

func isNoFormula(line string) bool { return !isFormula(line) }
