package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the most bytes in a line: 300 times a 64x64 grid on one line.
const MaxLine = 4 << 20

const bufferSize = 64 << 10

// A Line is a line of text, without its line ending.
type Line struct {
	Text   string
	File   string
	Number int
}

// At returns the position of a byte offset in the line.
func (l Line) At(offset int) Position {
	return Position{l.File, l.Number, 1 + utf8.RuneCountInString(l.Text[:offset])}
}

// Lines reads a text line by line. The text may be UTF-8, UTF-16 with a byte
// order mark or Windows-1252, and its lines may end in LF, CRLF or CR.
type Lines struct {
	// Limit is the most bytes in a line. It starts as MaxLine.
	Limit int

	name    string
	raw     *bufio.Reader
	text    *bufio.Reader // nil until the first read
	stored  bool          // the input is a file or in memory, so a read never waits
	number  int
	afterCR bool
	long    []byte // a line that spans reads
	err     error
}

// NewLines returns the lines of r. Positions name it as given.
func NewLines(name string, r io.Reader) *Lines {
	size := bufferSize
	if small, ok := r.(interface{ Len() int }); ok {
		size = min(size, small.Len())
	}
	return &Lines{Limit: MaxLine, name: name, raw: bufio.NewReaderSize(r, size), stored: isStored(r)}
}

// Next returns the next line, or false at the end of the text or on an error.
func (l *Lines) Next() (Line, bool) {
	text, at, ok := l.Bytes()
	if !ok {
		return Line{}, false
	}
	return Decode(text, at), true
}

// Bytes is Next without allocation. The bytes are valid until the next call,
// and unless they are ASCII they need Decode.
func (l *Lines) Bytes() ([]byte, Position, bool) {
	if l.text == nil {
		l.open()
	}
	l.long = l.long[:0]
	at := Position{File: l.name, Line: l.number + 1}
	for l.err == nil {
		if _, l.err = l.text.Peek(1); l.err != nil {
			break
		}
		text, ended := l.take()
		if !ended || len(l.long) > 0 {
			l.long = append(l.long, text...)
			text = l.long
		}
		switch {
		case bytes.IndexByte(text[max(0, len(text)-bufferSize):], 0) >= 0:
			l.err = at.Errorf("this is not text; save it as plain text in UTF-8")
		case len(text) > l.Limit:
			l.err = at.Errorf("the line is longer than the limit of %d MiB", l.Limit>>20)
		case ended:
			l.number++
			return text, at, true
		}
	}
	return l.long, at, len(l.long) > 0 && l.Err() == nil
}

// take consumes what has arrived of the current line, and its ending if that
// has arrived too.
func (l *Lines) take() (text []byte, ended bool) {
	text = l.arrived()
	used := l.text.Buffered() - len(text)
	end := lineEnd(text)
	l.afterCR = end >= 0 && text[end] == '\r'
	if end >= 0 {
		text, used = text[:end], used+1
	}
	_, _ = l.text.Discard(used + len(text)) // buffered bytes, so it cannot fail
	return text, end >= 0
}

// arrived returns the buffered text, without the LF that completes a CRLF.
func (l *Lines) arrived() []byte {
	text, _ := l.text.Peek(l.text.Buffered())
	if l.afterCR && len(text) > 0 && text[0] == '\n' {
		return text[1:]
	}
	return text
}

func lineEnd(text []byte) int {
	lf := bytes.IndexByte(text, '\n')
	if lf >= 0 {
		text = text[:lf]
	}
	if cr := bytes.IndexByte(text, '\r'); cr >= 0 {
		return cr
	}
	return lf
}

func (l *Lines) open() {
	l.text = l.raw
	if _, l.err = l.raw.Peek(1); l.err != nil {
		return
	}
	if cause := otherKind(l.arrived()); cause != "" {
		l.err = Position{File: l.name}.Errorf("%s", cause)
		return
	}
	l.text = bufio.NewReaderSize(transform.NewReader(l.raw, unicode.BOMOverride(transform.Nop)), l.raw.Size())
}

// Ready reports whether Next would return without waiting for a person or for
// the other end of a pipe.
func (l *Lines) Ready() bool {
	return l.stored || l.err != nil || l.raw.Buffered() > 0 || l.text != nil && lineEnd(l.arrived()) >= 0
}

// Err returns the error that ended the text early, if any.
func (l *Lines) Err() error {
	if errors.Is(l.err, io.EOF) {
		return nil
	}
	if _, placed := errors.AsType[*Error](l.err); l.err == nil || placed {
		return l.err
	}
	return CannotRead(l.name, l.err)
}

// endOfFile is Ctrl-Z.
const endOfFile = "\x1a"

// Decode turns the result of Bytes into a Line.
func Decode(text []byte, at Position) Line {
	line := Line{string(text), at.File, at.Line}
	if !isASCII(line.Text) {
		if !utf8.ValidString(line.Text) {
			line.Text, _ = charmap.Windows1252.NewDecoder().String(line.Text) // it takes every byte
		}
		// Joined files have a byte order mark in the middle, and old ones end in Ctrl-Z.
		line.Text = strings.TrimPrefix(line.Text, "\ufeff")
	}
	line.Text = strings.TrimSuffix(line.Text, endOfFile)
	return line
}
