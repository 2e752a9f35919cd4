package source

import (
	"bytes"
	"errors"
	"io"
)

// Head reads ahead in a text, and returns its first whole lines beside a reader of
// all of it. It reads about size bytes at most. From a pipe or a person it takes
// no more once enough accepts the lines so far.
func Head(r io.Reader, size int, enough func([]byte) bool) (head []byte, whole io.Reader) {
	stored, rest := isStored(r), r
	if inMemory, ok := r.(interface{ Len() int }); ok {
		size = min(size, inMemory.Len()+1) // the one more finds the end
	}
	taken := make([]byte, 0, size)
	for len(taken) < size {
		n, err := r.Read(taken[len(taken):size])
		arrived := taken[len(taken) : len(taken)+n]
		taken = taken[:len(taken)+n]
		if errors.Is(err, io.EOF) {
			return taken, bytes.NewReader(taken)
		} else if err != nil {
			rest = failed{err}
			break
		}
		if !stored && bytes.ContainsAny(arrived, "\r\n") && enough(wholeLines(taken)) {
			break
		}
	}
	whole = io.MultiReader(bytes.NewReader(taken), rest)
	if stored {
		whole = Stored{whole}
	}
	return wholeLines(taken), whole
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
