package source

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// The bytes that Head reads. Only a long run of comments takes it past the usual.
const (
	usualHead   = 64 << 10
	longestHead = 64 << 20
)

// Head reads ahead in a text until enough accepts the whole lines so far, and returns
// those beside a reader of all of it. It asks each time that a long stretch is in,
// and before that whenever a line arrives from a pipe or a person.
func Head(r io.Reader, enough func(lines []byte, long bool) bool) (head []byte, whole io.Reader) {
	stored, rest, size := isStored(r), r, usualHead
	if inMemory, ok := r.(interface{ Len() int }); ok {
		size = min(size, inMemory.Len()+1) // the one more finds the end
	}
	taken := make([]byte, 0, size)
	for done := false; !done; {
		n, err := r.Read(taken[len(taken):size])
		arrived := taken[len(taken) : len(taken)+n]
		taken = taken[:len(taken)+n]
		switch {
		case errors.Is(err, io.EOF):
			return taken, bytes.NewReader(taken)
		case err != nil:
			rest, done = failed{err}, true
		case len(taken) == size:
			if done = size >= longestHead || enough(wholeLines(taken), true); !done {
				size *= 4
				taken = slices.Grow(taken, size-len(taken))
			}
		case !stored && size <= usualHead && bytes.ContainsAny(arrived, "\r\n"):
			done = enough(wholeLines(taken), false)
		}
	}
	return wholeLines(taken), like(r, io.MultiReader(bytes.NewReader(taken), rest))
}

// wholeLines drops a last line that is cut short, unless it is the only one.
func wholeLines(text []byte) []byte {
	end := bytes.LastIndexAny(text, "\r\n") + 1
	if end == 0 {
		return text
	}
	if end < len(text) && text[end] == 0 { // the other half of a line ending in UTF-16
		end++
	}
	return text[:end]
}

// failed repeats an error to the reader that comes after Head.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }
