package cryptarithm

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

type tokenKind int

const (
	wordToken tokenKind = iota
	operatorToken
	optionToken // a whole statement such as "base 16"
	ruleToken   // the ruled line of the stacked layout; its text is the operator beside it
	endToken
)

type token struct {
	kind tokenKind
	// text is an operator in its plain spelling, or anything else as typed.
	text    string
	at      source.Position
	symbols []symbol // of a word
	quoted  bool     // the word is a number in quotes
}

// A symbol is one letter, composed and in upper case, or one of 0 to 9.
type symbol struct {
	text string
	at   source.Position
}

func (t token) is(op string) bool { return t.kind == operatorToken && t.text == op }

// spellings gives the plain spelling of each operator.
var spellings = map[string]string{
	"+": "+",
	"-": "-", "−": "-", "–": "-", "‐": "-", "—": "-",
	"*": "*", "×": "*", "·": "*", "⋅": "*", "∗": "*", "✕": "*",
	"/": "/", "÷": "/", "∕": "/", "⁄": "/",
	"%": "%",
	"^": "^", "**": "^",
	"(": "(", ")": ")",
	"=": "=", "==": "=",
	"!=": "!=", "<>": "!=", "≠": "!=",
	"<": "<", "<=": "<=", "≤": "<=", "⩽": "<=",
	">": ">", ">=": ">=", "≥": ">=", "⩾": ">=",
	";": ";", "&&": ";",
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// optionPattern matches no equation, because it allows no comparison.
var optionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)(base[ \t]+\d+|digits[ \t]+\w[\w, -]*|leading[ -]zeros)\s*(?:;|&&|#|$)`)
})

// A lexer reads the tokens of one line.
type lexer struct {
	rest   string
	at     source.Position
	tokens []token
}

// lex returns the tokens of each line that has any.
func lex(text string) ([][]token, error) {
	var lines [][]token
	for i, line := range strings.Split(text, "\n") {
		l := lexer{rest: line, at: source.Position{Line: i + 1, Column: 1}}
		if operator, ok := gridtext.RuledLine(line); ok {
			op := spellings[operator]
			lines = append(lines, []token{{kind: ruleToken, text: op, at: l.at}})
			continue
		}
		for l.rest != "" && l.rest[0] != '#' {
			if err := l.next(); err != nil {
				return nil, err
			}
		}
		if len(l.tokens) > 0 {
			lines = append(lines, l.tokens)
		}
	}
	return lines, nil
}

// take consumes a number of bytes.
func (l *lexer) take(size int) string {
	text := l.rest[:size]
	l.rest = l.rest[size:]
	l.at.Column += utf8.RuneCountInString(text)
	return text
}

func (l *lexer) next() error {
	r, size := utf8.DecodeRuneInString(l.rest)
	switch {
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		l.take(size)
	case l.option():
	case startsSymbol(r):
		l.word()
	case l.quotedNumber():
	case strings.ContainsRune(superscripts, r):
		l.superscript()
	case !l.operator():
		return l.at.Errorf("unexpected character %s", strconv.Quote(l.rest[:size]))
	}
	return nil
}

func startsSymbol(r rune) bool {
	return unicode.IsLetter(r) || '0' <= r && r <= '9' || '０' <= r && r <= '９'
}

func (l *lexer) option() bool {
	if len(l.tokens) > 0 && !l.tokens[len(l.tokens)-1].is(";") {
		return false
	}
	match := optionPattern().FindStringSubmatch(l.rest)
	if match != nil {
		l.tokens = append(l.tokens, token{kind: optionToken, text: match[1], at: l.at})
		l.take(len(match[1]))
	}
	return match != nil
}

func (l *lexer) word() {
	t, start := token{kind: wordToken, at: l.at}, l.rest
	for {
		r, size := utf8.DecodeRuneInString(l.rest)
		if !startsSymbol(r) {
			break
		}
		if unicode.IsLetter(r) {
			size += marks(l.rest[size:])
		}
		at := l.at
		t.symbols = append(t.symbols, symbol{fold(l.take(size)), at})
	}
	t.text = start[:len(start)-len(l.rest)]
	l.tokens = append(l.tokens, t)
}

var quotedNumber = source.Pattern(`^(['"‘’“”])(\d+)(['"’”])`)

// quotedNumber reads a number as Cryptator writes it: '3'.
func (l *lexer) quotedNumber() bool {
	match := quotedNumber().FindStringSubmatch(l.rest)
	if match != nil {
		l.take(len(match[1]))
		l.word()
		l.take(len(match[3]))
		l.tokens[len(l.tokens)-1].quoted = true
	}
	return match != nil
}

// marks returns the size of the accents, vowel signs and Hangul parts that
// start the text. They belong to the letter before them.
func marks(text string) int {
	for i, r := range text {
		if r < utf8.RuneSelf || !unicode.IsMark(r) && (r < 0x1160 || r > 0x11FF) {
			return i
		}
	}
	return len(text)
}

// fold gives every way of typing a letter the same spelling.
func fold(letter string) string {
	if len(letter) == 1 {
		return strings.ToUpper(letter)
	}
	letter = norm.NFD.String(width.Fold.String(letter))
	first, size := utf8.DecodeRuneInString(letter)
	return norm.NFC.String(string(unicode.ToUpper(first)) + letter[size:])
}

// superscript reads ² as ^ 2.
func (l *lexer) superscript() {
	at := l.at
	digits := norm.NFKC.String(l.take(len(l.rest) - len(strings.TrimLeft(l.rest, superscripts))))
	exponent := token{kind: wordToken, text: digits, at: at}
	for i := range len(digits) {
		exponent.symbols = append(exponent.symbols, symbol{digits[i : i+1], at})
	}
	l.tokens = append(l.tokens, token{kind: operatorToken, text: "^", at: at}, exponent)
}

// operator reads the longest operator, in narrow or full-width characters.
func (l *lexer) operator() bool {
	_, first := utf8.DecodeRuneInString(l.rest)
	_, second := utf8.DecodeRuneInString(l.rest[first:])
	for _, size := range []int{first + second, first} {
		if op, ok := spellings[norm.NFKC.String(l.rest[:size])]; ok {
			l.tokens = append(l.tokens, token{kind: operatorToken, text: op, at: l.at})
			l.take(size)
			return true
		}
	}
	return false
}
