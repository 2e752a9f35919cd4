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
		case unicode.IsSpace(r) || isInvisible(r):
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

// isInvisible reports whether a character shows nothing, as a variation selector does.
func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Visible is Fold for a text of names and numbers. It drops the invisible characters,
// which would join a name or split it, so columns count what a person sees.
func Visible(text string) string {
	if isASCII(text) {
		return text
	}
	const hangulFillers = "\u3164\uffa0" // these are as wide as a space
	return Fold(strings.Map(func(r rune) rune {
		if isInvisible(r) && !strings.ContainsRune(hangulFillers, r) {
			return -1
		}
		return r
	}, text))
}

// Plain is Decode and then Visible, for a reader that works on the result of
// Lines.Bytes. A line of ASCII is not copied.
func Plain(line []byte) []byte {
	if isASCII(line) && !bytes.HasSuffix(line, []byte(endOfFile)) {
		return line
	}
	return []byte(Visible(Decode(line, Position{}).Text))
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
