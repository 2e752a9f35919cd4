package read

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file tells logic from puzzles. A header is proof. Without one, rows of
// letters and clauses over short atoms look much alike, and it takes evidence.

func isSolversAnswer(h head, want reading.Want) bool {
	return want != Theories && slices.Contains([]string{"SAT", "UNSAT", "s SATISFIABLE", "s UNSATISFIABLE"}, h.firstStatement())
}

// isDIMACS goes by the "p cnf" line or, if a row of numbers comes first, by that.
func isDIMACS(h head, _ reading.Want) bool {
	for line := range h.lines {
		words := strings.Fields(line)
		switch {
		case isDIMACSHeader(words):
			return true
		case isClause(words):
			// In a row of a grid, no value is negative or has three digits.
			return slices.ContainsFunc(words, func(word string) bool { return word[0] == '-' || len(word) >= 3 })
		case !isDIMACSComment(line) && holdsCells(line):
			return false
		}
	}
	return false
}

func isDIMACSHeader(words []string) bool {
	return len(words) > 1 && strings.EqualFold(words[0], "p") && slices.Contains([]string{"cnf", "wcnf"}, strings.ToLower(words[1]))
}

// isClause reports whether the words are literals, and then the 0 that ends them.
func isClause(words []string) bool {
	isNoLiteral := func(word string) bool {
		digits := strings.TrimPrefix(word, "-")
		return digits == "" || digits[0] == '0' || !language.IsNumber(digits)
	}
	return len(words) > 1 && words[len(words)-1] == "0" && !slices.ContainsFunc(words[:len(words)-1], isNoLiteral)
}

func holdsCells(line string) bool {
	kind := gridtext.Split(source.Line{Text: line}).Kind
	return kind == gridtext.Cells || kind == gridtext.Whole
}

// hasConnective reports whether a line holds a sign that only logic uses.
func hasConnective(line string) bool {
	return strings.ContainsAny(line, "¬∧∨→↔") || strings.Contains(line, "->") ||
		strings.ContainsAny(line, "&|~") && !strings.ContainsAny(line, "=<>+.:") && strings.ContainsFunc(line, isLetterButX)
}

// isLetterButX leaves out the letter that grids use for a blank.
func isLetterButX(r rune) bool { return unicode.IsLetter(r) && unicode.ToLower(r) != 'x' }

// resemblesLogic reports whether a text with no header is meant as logic.
func (h head) resemblesLogic() bool {
	const enough = 200
	var seen evidence
	for line := range h.lines {
		if seen.add(line); seen.lines == enough {
			break
		}
	}
	return seen.clauses > 0 && seen.clauses == seen.lines && seen.negation ||
		seen.statements > 0 && seen.statements == seen.lines && !seen.gridLike() || seen.connective && !seen.puzzleKey
}

// evidence counts the lines that are not comments, by what they could be.
type evidence struct {
	lines, clauses, statements      int
	negation, connective, puzzleKey bool
	longestWord, mostWords          int
}

func (e *evidence) add(line string) {
	words := strings.Fields(line)
	if theory.IsRemark(line) || words[0] == "c" {
		return
	}
	e.lines++
	e.mostWords = max(e.mostWords, len(words))
	for _, word := range words {
		e.longestWord = max(e.longestWord, len(word))
		e.negation = e.negation || len(word) > 1 && word[0] == '-' && word[1] != '-'
	}
	e.puzzleKey = e.puzzleKey || strings.ContainsAny(line, ":{")
	if isClause(words) {
		e.clauses++
		return
	}
	e.connective = e.connective || hasConnective(line) && language.HasOnlyTokens(line) && !language.IsNumber(words[0]) && line[0] != '|'
	if _, err := language.ParseLine(line, source.Position{}); err == nil {
		e.statements++
	}
}

// gridLike reports whether lines that parse as clauses could also be rows of
// letters, with a space between cells or with none.
func (e *evidence) gridLike() bool {
	const smallestGrid = 4
	return !e.negation && (e.longestWord == 1 && e.mostWords >= smallestGrid && e.lines >= smallestGrid || e.mostWords == 1 && e.longestWord >= smallestGrid)
}
