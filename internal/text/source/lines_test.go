package source

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func allLines(r io.Reader) (texts []string, err error) {
	lines := NewLines("in", r)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		texts = append(texts, line.Text)
	}
	return texts, lines.Err()
}

func TestEncodingsAndLineEndings(t *testing.T) {
	want := []string{"café", "", "1"}
	for _, text := range []string{
		"café\n\n1", "café\r\n\r\n1\r\n", "café\r\r1\r", "\ufeffcafé\n\r\n1\n", "caf\xe9\n\n1\n",
		"\xff\xfec\x00a\x00f\x00\xe9\x00\n\x00\n\x001\x00", "\xfe\xff\x00c\x00a\x00f\x00\xe9\x00\n\x00\n\x001",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := allLines(r); !slices.Equal(got, want) || err != nil {
				t.Errorf("%q: got %q, %v", text, got, err)
			}
		}
	}
}

func TestAReplacementCharacterStaysOne(t *testing.T) {
	const text = "caf\ufffd"
	if got, err := allLines(strings.NewReader(text)); !slices.Equal(got, []string{text}) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzLines(f *testing.F) {
	f.Add("a\r\nb\rc\n\xe9\u00a0５")
	f.Add(strings.Repeat("\x98", 42) + "\xf3\xb2\x8d\x8d\xe9")
	f.Add("\xff\xfea\x00\r\x00\n\x00")
	f.Fuzz(func(t *testing.T, text string) {
		whole, err := allLines(strings.NewReader(text))
		if err != nil {
			return
		}
		if pieces, _ := allLines(iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(whole, pieces) {
			t.Fatalf("%q at once, but %q byte by byte", whole, pieces)
		}
		for _, line := range whole {
			if !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") || utf8.RuneCountInString(Fold(line)) != utf8.RuneCountInString(line) {
				t.Fatalf("bad line %q", line)
			}
		}
	})
}
