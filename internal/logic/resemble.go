package logic

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/source"
)

// HasConnective reports whether a line holds a sign that only logic uses.
func HasConnective(line string) bool {
	return strings.ContainsAny(line, "¬∧∨→↔") || strings.Contains(line, "->") ||
		strings.ContainsAny(line, "&|~") && !strings.ContainsAny(line, "=<>+.:") && strings.ContainsFunc(line, isLetterButX)
}

// isLetterButX leaves out the letter that grids use for a blank.
func isLetterButX(r rune) bool { return unicode.IsLetter(r) && unicode.ToLower(r) != 'x' }

// Resembles reports whether a text is meant as logic rather than as a puzzle,
// for commands that take both. It looks at the first lines only.
func Resembles(text []byte) bool {
	if bytes.HasPrefix(text, []byte(source.GzipMagic)) {
		return true
	}
	const enough = 200
	var seen evidence
	lines := source.NewLines("", bytes.NewReader(text))
	for line, ok := lines.Next(); ok && seen.lines < enough; line, ok = lines.Next() {
		seen.add(source.Fold(line.Text))
	}
	return seen.header || seen.clauses > 0 && seen.clauses == seen.lines && seen.negation ||
		seen.statements > 0 && seen.statements == seen.lines && !seen.gridLike() || seen.connective && !seen.puzzleKey
}

// evidence counts the lines that are not comments, by what they could be.
type evidence struct {
	lines, clauses, statements              int
	header, negation, connective, puzzleKey bool
	longestWord, mostWords                  int
}

func (e *evidence) add(line string) {
	word, _ := firstWord(line)
	if isRemark(line) || word == "c" {
		e.header = e.header || strings.EqualFold(word, "p")
		return
	}
	e.lines++
	words := strings.Fields(line)
	e.mostWords = max(e.mostWords, len(words))
	for _, word := range words {
		e.longestWord = max(e.longestWord, len(word))
		e.negation = e.negation || len(word) > 1 && word[0] == '-' && word[1] != '-'
	}
	e.puzzleKey = e.puzzleKey || strings.ContainsAny(line, ":{")
	if isNumber(strings.TrimPrefix(word, "-")) && words[len(words)-1] == "0" {
		e.clauses++
		return
	}
	tokens, err := lex(line, source.Position{})
	e.connective = e.connective || err == nil && HasConnective(line) && !isNumber(word) && word[0] != '|'
	if p := (parser{tokens: tokens}); err == nil {
		if _, err := p.line(); err == nil {
			e.statements++
		}
	}
}

// gridLike reports whether lines that parse as clauses could also be rows of
// letters, with a space between cells or with none.
func (e *evidence) gridLike() bool {
	const smallestGrid = 4
	return !e.negation && (e.longestWord == 1 && e.mostWords >= smallestGrid && e.lines >= smallestGrid || e.mostWords == 1 && e.longestWord >= smallestGrid)
}
