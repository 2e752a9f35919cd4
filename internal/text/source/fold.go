package source

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Fold replaces full-width forms, special spaces and dashes by their ASCII
// look-alikes. It goes character for character, so columns stay as they were.
func Fold(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			return ' '
		case unicode.Is(unicode.Pd, r) || r == '−':
			return '-'
		}
		if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth {
			return p.Narrow()
		}
		return r
	}, text)
}

// Plain is Decode and then Fold, for a reader that works on the result of
// Lines.Bytes. A line of ASCII is not copied.
func Plain(line []byte) []byte {
	if isASCII(line) && !bytes.HasSuffix(line, []byte(endOfFile)) {
		return line
	}
	return []byte(Fold(Decode(line, Position{}).Text))
}

// OneLine makes a user's text safe to write as one line, to a terminal or in a
// file: each control character becomes a space.
func OneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}

func isASCII[T string | []byte](text T) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
