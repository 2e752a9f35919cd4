package lzstring

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf16"
)

var vectors = map[string]string{
	`{"size":4}`: "N4IgzglgXgpiBcAWAvkA",
	"aaaa€":      "IY6GoIg=",
	"":           "Q===",
}

func TestVectors(t *testing.T) {
	for text, want := range vectors {
		if got := Compress(text); got != want {
			t.Errorf("Compress(%q) = %q, want %q", text, got, want)
		}
		for _, compressed := range []string{want, strings.TrimRight(want, "=")} {
			if got, err := Decompress(compressed, 100); got != text || err != nil {
				t.Errorf("Decompress(%q) = %q, %v, want %q", compressed, got, err, text)
			}
		}
	}
}

func TestDamage(t *testing.T) {
	// "w" starts with code 3, which repeats a phrase before there is one.
	for _, compressed := range []string{"", "N4Igzglg", "N4Ig!glgXgpiBcAWAvkA", "w"} {
		if _, err := Decompress(compressed, 100); !errors.Is(err, ErrDamaged) {
			t.Errorf("Decompress(%q): %v, want ErrDamaged", compressed, err)
		}
	}
}

func TestLimit(t *testing.T) {
	const length = 100_000
	compressed := Compress(strings.Repeat("a", length))
	if text, err := Decompress(compressed, length); len(text) != length || err != nil {
		t.Errorf("at the limit: %d bytes, %v", len(text), err)
	}
	if _, err := Decompress(compressed, length-1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("over the limit: %v, want ErrTooLarge", err)
	}
}

func FuzzRoundTrip(f *testing.F) {
	for text, compressed := range vectors {
		f.Add(text)
		f.Add(compressed)
	}
	f.Add("\x00ÿĀ😀😀😀 ababababab")
	f.Fuzz(func(t *testing.T, text string) {
		const limit = 1000
		if out, _ := Decompress(text, limit); len(utf16.Encode([]rune(out))) > limit {
			t.Errorf("inflated to %d bytes", len(out))
		}
		text = strings.ToValidUTF8(text, "?")
		if got, err := Decompress(Compress(text), len(text)); got != text || err != nil {
			t.Errorf("%q came back as %q, %v", text, got, err)
		}
	})
}
