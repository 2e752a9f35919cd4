package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ulikunitz/xz"
)

// A compression is a way to pack one file.
type compression struct {
	name, extension string
	// magic is how a file starts, with ? for any byte.
	magic string
	open  func(io.Reader) (io.Reader, error)
}

var compressions = []compression{
	{"gzip", ".gz", "\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"xz", ".xz", "\xfd7zXZ\x00", func(r io.Reader) (io.Reader, error) { return xz.NewReader(r) }},
	{"bzip2", ".bz2", "BZh?1AY&SY", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
}

// Decompress returns a reader of what r holds, which may be packed by gzip, xz or
// bzip2. The content tells which, so it serves for pipes and binary data too.
func Decompress(r io.Reader) (io.Reader, error) {
	whole := bufio.NewReader(&ending{Reader: r})
	for _, c := range compressions {
		if !startsWith(whole, c.magic) {
			continue
		}
		inner, err := c.open(whole)
		if err != nil {
			return nil, c.damaged(err)
		}
		return like(r, unpacked{inner, c}), nil
	}
	if text, ok := r.(*strings.Reader); ok { // those who read on size their buffers by its length
		_, err := text.Seek(int64(-whole.Buffered()), io.SeekCurrent)
		return text, err
	}
	return like(r, whole), nil
}

// IsCompressed reports whether Decompress would unpack the data.
func IsCompressed(data []byte) bool {
	start := bufio.NewReaderSize(bytes.NewReader(data), 0)
	return slices.ContainsFunc(compressions, func(c compression) bool { return startsWith(start, c.magic) })
}

// startsWith looks no further than the first byte that differs, since the other
// end of a pipe may be waiting for an answer to a short line.
func startsWith(r *bufio.Reader, magic string) bool {
	for i := range len(magic) {
		if start, _ := r.Peek(i + 1); len(start) <= i || magic[i] != '?' && start[i] != magic[i] {
			return false
		}
	}
	return true
}

// ending repeats a reader's first error. A terminal reports its end only once, and
// a look at the first bytes would use that up.
type ending struct {
	io.Reader
	err error
}

func (e *ending) Read(buffer []byte) (n int, _ error) {
	if e.err == nil {
		n, e.err = e.Reader.Read(buffer)
	}
	return n, e.err
}

// unpacked says in its errors that the fault is in the packing.
type unpacked struct {
	io.Reader
	compression
}

func (u unpacked) Read(buffer []byte) (int, error) {
	n, err := u.Reader.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = u.damaged(err)
	}
	return n, err
}

func (c compression) damaged(err error) error {
	return fmt.Errorf("the %s data is damaged or cut short (%w)", c.name, err)
}

// Extension returns a file name's extension in lower case. That of a.cnf.gz is .cnf.
func Extension(name string) string {
	name = strings.ToLower(name)
	for _, c := range compressions {
		name = strings.TrimSuffix(name, c.extension)
	}
	return filepath.Ext(name)
}
