package language

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file has the words of a formula. A model has these and more (see scan.go).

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

// formulaWords cuts a formula into words, and says of each whether a space is before it.
// No name is declared, so an atom is one word with its indices and its value.
func formulaWords(src *Source) (words []word, spaced []bool) {
	for s, end := (scanner{src: src}), -1; s.skipBlanks(); end = s.offset {
		w, length := formulaWord(src.Text[s.offset:])
		if length == 0 {
			r, _ := utf8.DecodeRuneInString(src.Text[s.offset:])
			src.Fail(s.offset, "unexpected %q; the connectives are - & | -> <->", r)
		}
		w.offset = s.offset
		words, spaced = append(words, w), append(spaced, s.offset > end)
		s.offset += length
	}
	return words, spaced
}

// formulaWord returns the word that the text starts with, or a length of 0.
func formulaWord(text string) (w word, length int) {
	if length = nameLength(text); length > 0 {
		if w.kind = wordSign(text[:length]); w.kind == "" {
			return atomWord(text, length)
		}
	}
	for i := 0; length == 0 && i < len(spellings); i++ {
		if strings.HasPrefix(text, spellings[i][0]) {
			w.kind, length = spellings[i][1], len(spellings[i][0])
		}
	}
	if w.text = text[:length]; w.kind == "-" {
		w.kind = "not" // a formula has no numbers to subtract
	}
	return w, length
}

// atomWord adds its indices and its value to a name of that length.
func atomWord(text string, length int) (word, int) {
	for n := argumentsLength(text[length:]); n > 0; n = argumentsLength(text[length:]) {
		length += n
	}
	length += valueLength(text[length:])
	w := word{kind: nameWord, text: text[:length]}
	switch {
	case strings.EqualFold(w.text, "true"), strings.EqualFold(w.text, "false"):
		w.kind = strings.ToLower(w.text)
	case strings.ContainsFunc(w.text, unicode.IsSpace):
		w.text = strings.Join(strings.Fields(w.text), "")
	}
	return w, length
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
	w, length := formulaWord(text)
	return w.kind == nameWord && length == len(text)
}

// IsNumber reports whether the text has nothing but digits.
func IsNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

// PlainAtom spells q[1][2] and q(1)=2 as q(1,2), and c=red as c(red), which is how a file
// of named atoms can say that.
func PlainAtom(name string) string {
	if subject, value, ok := strings.Cut(name, "="); ok {
		name = subject + "(" + value + ")"
	}
	return strings.ReplaceAll(roundBrackets.Replace(name), ")(", ",")
}

var roundBrackets = strings.NewReplacer("[", "(", "]", ")")
