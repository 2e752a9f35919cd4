package language

import (
	"cmp"
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/limit"
)

// A model is scanned with the names, connectives and comments of a formula (see
// lex.go), and adds numbers, quoted names and the signs below.

// modelSpellings are tried beside spellings, and the longest match wins.
var modelSpellings = [][2]string{
	{"==", "="}, {"=", "="}, {"!=", "!="}, {"≠", "!="}, {"<=", "<="}, {"≤", "<="}, {">=", ">="}, {"≥", ">="},
	{"<", "<"}, {">", ">"}, {"∈", "in"}, {"∉", "not in"}, {"∀", "forall"}, {"∃", "exists"}, {"⊤", "true"}, {"⊥", "false"},
	{"⊕", "xor"}, {"+", "+"}, {"*", "*"}, {"×", "*"}, {"·", "*"}, {"/", "/"}, {"%", "%"}, {"..", ".."}, {"…", ".."},
	{"[", "["}, {"]", "]"}, {"{", "{"}, {"}", "}"}, {",", ","}, {":", ":"},
}

// reserved are the words that cannot be names, beside those of wordSign.
var reserved = map[string]bool{
	"forall": true, "exists": true, "for": true, "in": true, "where": true,
	"if": true, "then": true, "else": true, "xor": true, "true": true, "false": true,
}

// The kinds of word that are no sign.
const (
	nameWord   = "a name"
	numberWord = "a number"
	quotedWord = "a quoted name"
	endWord    = "the end of the statement"
)

// A word is a token of a model. Its kind is a sign in its plain spelling, a
// reserved word, or one of the constants above.
type word struct {
	kind, text string
	offset     int
}

// A scanner cuts a model into statements.
type scanner struct {
	ctx    context.Context
	src    *Source
	offset int
	count  int // of the words so far
}

const (
	// bytesPerWord is what a word takes as syntax, and once its names are looked up.
	bytesPerWord = 256
	// bytesPerStatement is for its place in a growing list, and in the tables of names.
	bytesPerStatement = 512
	// wordsPerCheck is how often time and memory are checked.
	wordsPerCheck = 4096
)

// statement returns the words of the next statement, the last an endWord, or nil at
// the end of the text. A statement goes on while a bracket is open, or the next
// line is indented further than its first.
func (s *scanner) statement() (words []word) {
	var open []word
	indent, end := 0, 0
	for s.skipBlanks() {
		if line := s.src.Text[end:s.offset]; len(words) == 0 {
			indent = s.src.indent(s.offset)
		} else if len(open) == 0 && strings.Contains(line, "\n") && s.src.indent(s.offset) <= indent {
			break
		}
		w := s.next()
		words, end = append(words, w), s.offset
		if s.count++; s.count%wordsPerCheck == 0 {
			s.src.StopAt(words[0].offset, cmp.Or(limit.Check(s.ctx), limit.Reserve(s.ctx, len(words), bytesPerWord)))
		}
		switch w.kind {
		case "(", "[", "{":
			open = append(open, w)
		case ")", "]", "}":
			open = open[:max(len(open)-1, 0)]
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		s.src.Fail(last.offset, "this %s is never closed", last.text)
	}
	if words == nil {
		return nil
	}
	return append(words, word{kind: endWord, offset: end})
}

// skipBlanks passes spaces and comments, and reports whether any text is left.
func (s *scanner) skipBlanks() bool {
	for text := s.src.Text; s.offset < len(text); {
		switch r, length := utf8.DecodeRuneInString(text[s.offset:]); {
		case r == '#':
			comment, _, _ := strings.Cut(text[s.offset:], "\n")
			s.offset += len(comment)
		case unicode.IsSpace(r):
			s.offset += length
		default:
			return true
		}
	}
	return false
}

func (s *scanner) next() word {
	rest := s.src.Text[s.offset:]
	kind, length := s.measure(rest)
	w := word{kind, rest[:length], s.offset}
	s.offset += length
	return w
}

// A word processor turns straight quotes into curly ones.
const quotes = `"“”„`

// WithoutComments returns a model's text less its comments. Every line keeps its number.
func WithoutComments(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		quoted := false
		comment := strings.IndexFunc(line, func(r rune) bool {
			quoted = quoted != strings.ContainsRune(quotes, r)
			return r == '#' && !quoted
		})
		if comment >= 0 {
			lines[i] = strings.TrimRightFunc(line[:comment], unicode.IsSpace)
		}
	}
	return strings.Join(lines, "\n")
}

func (s *scanner) measure(text string) (kind string, length int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case s.fieldLength(text) > 0:
		return fieldWord, s.fieldLength(text)
	case strings.ContainsRune(quotes, first):
		end := strings.IndexAny(text[size:], quotes+"\n")
		if end < 0 || text[size+end] == '\n' {
			s.src.Fail(s.offset, "this quotation mark is never closed")
		}
		_, closing := utf8.DecodeRuneInString(text[size+end:])
		return quotedWord, size + end + closing
	case inName(first) && first != '\'':
		if length = strings.IndexFunc(text, func(r rune) bool { return !inName(r) }); length < 0 {
			length = len(text)
		}
		return s.kindOfWord(text[:length], text[length:]), length
	}
	for _, table := range [][][2]string{spellings, modelSpellings} {
		for _, spelling := range table {
			if text[0] == spelling[0][0] && len(spelling[0]) > length && strings.HasPrefix(text, spelling[0]) {
				kind, length = spelling[1], len(spelling[0])
			}
		}
	}
	if length == 0 {
		s.src.Fail(s.offset, "unexpected %q%s", first, strayHints[first])
	}
	if kind == "-" && first != '-' && first != '−' {
		kind = "not" // unlike the minus sign, the other spellings mean nothing else
	}
	return kind, length
}

func (s *scanner) kindOfWord(text, rest string) string {
	switch sign := wordSign(text); {
	case IsNumber(text):
		if strings.HasPrefix(rest, ".") && startsWithDigit(rest[1:]) {
			s.src.Fail(s.offset, "a model has only whole numbers")
		}
		return numberWord
	case startsWithDigit(text):
		s.src.Fail(s.offset, "a name cannot start with a digit; a product needs its *, as in 2*x")
	case sign == "-":
		return "not"
	case sign != "":
		return sign
	case reserved[text]:
		return text
	}
	return nameWord
}
