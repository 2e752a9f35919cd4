package source

import (
	"bufio"
	"compress/gzip"
	"io"
)

// GzipMagic is how a gzipped file starts.
const GzipMagic = "\x1f\x8b"

// Gunzip returns a reader of the text in r, which may be gzipped.
func Gunzip(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(len(GzipMagic)); string(magic) == GzipMagic {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}
