package language

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A token is an atom, or one of the signs - & | -> <-> ( ) in that spelling.
type token struct {
	text   string
	isAtom bool
	spaced bool // there is a space before it
	column int
}

// spellings maps what people type to a sign. Longer spellings come first.
var spellings = [][2]string{
	{"<->", "<->"}, {"<=>", "<->"}, {"↔", "<->"}, {"⇔", "<->"}, {"≡", "<->"},
	{"->", "->"}, {"=>", "->"}, {"→", "->"}, {"⇒", "->"},
	{"&&", "&"}, {"&", "&"}, {"∧", "&"}, {`/\`, "&"},
	{"||", "|"}, {"|", "|"}, {"∨", "|"}, {`\/`, "|"},
	{"-", "-"}, {"¬", "-"}, {"~", "-"}, {"!", "-"},
	{"(", "("}, {")", ")"},
}

// wordSign keeps "a and b" from being read as a clause of three atoms.
func wordSign(word string) string {
	switch strings.ToLower(word) {
	case "and":
		return "&"
	case "or":
		return "|"
	case "not":
		return "-"
	case "implies":
		return "->"
	case "iff":
		return "<->"
	}
	return ""
}

func lex(line string, at source.Position) ([]token, error) {
	var tokens []token
	at.Column = 1
	for spaced := true; line != "" && line[0] != '#'; {
		r, length := utf8.DecodeRuneInString(line)
		if !unicode.IsSpace(r) {
			t := token{spaced: spaced, column: at.Column}
			if t.text, t.isAtom, length = nextToken(line); length == 0 {
				return nil, at.Errorf("unexpected %q; the connectives are - & | -> <->", r)
			}
			tokens = append(tokens, t)
		}
		spaced = unicode.IsSpace(r)
		at.Column += utf8.RuneCountInString(line[:length])
		line = line[length:]
	}
	return tokens, nil
}

func nextToken(text string) (spelling string, isAtom bool, length int) {
	if length = nameLength(text); length > 0 {
		if sign := wordSign(text[:length]); sign != "" {
			return sign, false, length
		}
		for n := argumentsLength(text[length:]); n > 0; n = argumentsLength(text[length:]) {
			length += n
		}
		length += valueLength(text[length:])
		return strings.Join(strings.Fields(text[:length]), ""), true, length
	}
	for _, s := range spellings {
		if strings.HasPrefix(text, s[0]) {
			return s[1], false, len(s[0])
		}
	}
	return "", false, 0
}

func inName(r rune) bool {
	return r == '_' || r == '\'' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// nameLength measures a name such as kim, x_1 or r1c2=9.
func nameLength(text string) int {
	for i, r := range text {
		joins := i > 0 && (r == '=' || r == '.') && i+1 < len(text) && unicode.IsDigit(rune(text[i+1]))
		if !inName(r) && !joins {
			return i
		}
	}
	return len(text)
}

// argumentsLength measures the "(1, 2)" or "[3]" of an atom, or returns 0.
func argumentsLength(text string) int {
	depth := 0
	for i, r := range text {
		switch {
		case r == '(' || r == '[':
			depth++
		case depth > 0 && (r == ')' || r == ']'):
			if depth--; depth == 0 {
				return i + 1
			}
		case depth > 0 && r == '-' && strings.ContainsAny(text[i-1:i], "([, ") && startsWithDigit(text[i+1:]):
		case depth == 0 || !inName(r) && r != ',' && !unicode.IsSpace(r):
			return 0
		}
	}
	return 0
}

// valueLength measures the "=3" or "=-3" that may end an atom, or returns 0.
func valueLength(text string) int {
	value, ok := strings.CutPrefix(text, "=")
	if value = strings.TrimPrefix(value, "-"); !ok || !startsWithDigit(value) {
		return 0
	}
	return len(text) - len(strings.TrimLeft(value, "0123456789"))
}

func startsWithDigit(text string) bool { return text != "" && IsNumber(text[:1]) }

// IsAtom reports whether the text reads as one atom.
func IsAtom(text string) bool {
	_, isAtom, length := nextToken(text)
	return isAtom && length == len(text) && atomOrConstant(text).Connective == Atom
}

// HasOnlyTokens reports whether every character of the line can be part of a formula.
func HasOnlyTokens(line string) bool {
	_, err := lex(line, source.Position{})
	return err == nil
}

// IsClause reports whether a line is written as a clause: literals, and nothing but "or".
func IsClause(line string) bool {
	tokens, err := lex(line, source.Position{})
	for i, t := range tokens {
		if t.text == "&" || t.text == "->" || t.text == "<->" || t.text == "-" && i+1 < len(tokens) && !tokens[i+1].isAtom {
			return false
		}
	}
	return err == nil
}

// PlainAtom spells q[1][2] and q(1)=2 as q(1,2), and c=red as c(red), which is how a file
// of named atoms can say that.
func PlainAtom(name string) string {
	if subject, value, ok := strings.Cut(name, "="); ok {
		name = subject + "(" + value + ")"
	}
	return strings.ReplaceAll(roundBrackets.Replace(name), ")(", ",")
}

var roundBrackets = strings.NewReplacer("[", "(", "]", ")")
