package flatzinc

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/model"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	intToken
	floatToken
	stringToken
	markToken // punctuation
)

type token struct {
	kind tokenKind
	text string
	// at is the token's offset in the file. Lines are counted only for an error.
	at int
}

// A scanner cuts a text into tokens, and holds the next one.
type scanner struct {
	text string
	rest int // the offset after the next token
	next token
}

// take returns the next token, and moves on.
func (s *scanner) take() token {
	taken := s.next
	s.skipBlanks()
	start := s.rest
	kind := s.scan()
	s.next = token{kind, s.text[start:s.rest], start}
	return taken
}

// accept takes the next token if it is the given keyword or mark.
func (s *scanner) accept(text string) bool {
	if s.next.text != text {
		return false
	}
	s.take()
	return true
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.unexpected(strconv.Quote(text))
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.next.kind == endToken {
		fail(len(strings.TrimRight(s.text, " \t\n")), "expected %s, but the file ends here", wanted)
	}
	fail(s.next.at, "expected %s, not %.40q", wanted, s.next.text)
}

func (s *scanner) word() token {
	if s.next.kind != wordToken {
		s.unexpected("a name")
	}
	return s.take()
}

func (s *scanner) integer() int {
	if s.next.kind != intToken {
		s.unexpected("an integer")
	}
	t := s.take()
	base := 10 // a leading 0 alone does not mean octal, as it does in Go
	if strings.ContainsAny(t.text, "xo") {
		base = 0
	}
	n, err := strconv.ParseInt(t.text, base, 0)
	if errors.Is(err, strconv.ErrSyntax) || strings.Contains(t.text, "_") {
		fail(t.at, "%.40q is not a number", t.text)
	}
	if err != nil || n < -model.MaxValue || n > model.MaxValue {
		fail(t.at, "%.40s is beyond the limit of ±%d", t.text, model.MaxValue)
	}
	return int(n)
}

// list calls item for each entry of a list, up to and including its closing mark.
func (s *scanner) list(closing string, item func()) {
	for !s.accept(closing) {
		item()
		if !s.accept(",") && s.next.text != closing {
			s.unexpected(`"," or "` + closing + `"`)
		}
	}
}

// peek returns the byte so far ahead, or 0 past the end.
func (s *scanner) peek(ahead int) byte {
	if s.rest+ahead >= len(s.text) {
		return 0
	}
	return s.text[s.rest+ahead]
}

func (s *scanner) skipBlanks() {
	for {
		switch s.peek(0) {
		case ' ', '\t', '\n', '\r', '\f':
			s.rest++
		case '%':
			for s.rest < len(s.text) && s.text[s.rest] != '\n' {
				s.rest++
			}
		default:
			return
		}
	}
}

func (s *scanner) scan() tokenKind {
	switch c := s.peek(0); {
	case s.rest == len(s.text):
		return endToken
	case isDigit(c) || c == '-' && isDigit(s.peek(1)):
		return s.scanNumber()
	case isWordByte(c):
		s.skipWord()
		return wordToken
	case c == '"':
		s.skipString()
		return stringToken
	case (c == ':' || c == '.') && s.peek(1) == c:
		s.rest += 2
	default:
		_, size := utf8.DecodeRuneInString(s.text[s.rest:])
		s.rest += size
	}
	return markToken
}

func (s *scanner) scanNumber() tokenKind {
	start := s.rest
	s.rest++
	s.skipWord()
	if digits := s.text[start:s.rest]; strings.Contains(digits, "x") ||
		!strings.ContainsAny(digits, "eE") && (s.peek(0) != '.' || !isDigit(s.peek(1))) {
		return intToken
	}
	for isDigit(s.peek(1)) && strings.IndexByte(".+-", s.peek(0)) >= 0 {
		s.rest++
		s.skipWord()
	}
	return floatToken
}

func (s *scanner) skipWord() {
	for isWordByte(s.peek(0)) {
		s.rest++
	}
}

func (s *scanner) skipString() {
	start := s.rest
	for s.rest++; s.peek(0) != '"'; s.rest++ {
		if s.peek(0) == '\\' {
			s.rest++
		}
		if s.rest >= len(s.text) || s.peek(0) == '\n' {
			fail(start, "this string is not closed")
		}
	}
	s.rest++
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return isDigit(c) || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
