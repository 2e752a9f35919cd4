// Package lzstring reads and writes the base64 form of lz-string, the
// compression in f-puzzles links. It is LZW over UTF-16 code units.
package lzstring

import "strings"

// Each character of the text carries six bits, highest first. A number is laid
// in that stream lowest bit first.
const (
	alphabet    = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	bitsPerChar = 6
)

// The codes that stand for no phrase.
const (
	codeNarrow = iota // a new unit follows, in 8 bits
	codeWide          // a new unit follows, in 16 bits
	codeEnd
	firstPhrase
)

func unitWidth(code int) int { return 8 << code }

type bitReader struct {
	text string
	next int // counted in bits
}

// read returns false if the text ends, or leaves the alphabet, too soon.
func (r *bitReader) read(width int) (n int, ok bool) {
	for i := range width {
		if r.next/bitsPerChar == len(r.text) {
			return 0, false
		}
		six := strings.IndexByte(alphabet, r.text[r.next/bitsPerChar])
		if six < 0 {
			return 0, false
		}
		n |= six >> (bitsPerChar - 1 - r.next%bitsPerChar) & 1 << i
		r.next++
	}
	return n, true
}

type bitWriter struct {
	text        []byte
	six, filled int
}

func (w *bitWriter) write(n, width int) {
	for i := range width {
		w.six, w.filled = w.six<<1|n>>i&1, w.filled+1
		if w.filled == bitsPerChar {
			w.text, w.six, w.filled = append(w.text, alphabet[w.six]), 0, 0
		}
	}
}

// finish pads as lz-string does, which adds a character even to a full one.
func (w *bitWriter) finish() string {
	w.write(0, bitsPerChar-w.filled)
	return string(w.text) + strings.Repeat("=", -len(w.text)&3)
}
