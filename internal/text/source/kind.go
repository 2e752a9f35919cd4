package source

import (
	"bytes"
	"io"
	"io/fs"
)

const (
	spreadsheet = "this is a spreadsheet or an office document; save it as CSV or plain text, or paste its cells"
	picture     = "this is a picture; type the puzzle as rows of digits, with . for a blank"
	archive     = "this is an archive; unpack it, and name the text files inside"
	document    = "this is a PDF or RTF document; copy its text into a plain text file"
)

// signatures holds the bytes at which files that are not text begin.
var signatures = []struct {
	offset       int
	magic, cause string
}{
	{0, "\xd0\xcf\x11\xe0", spreadsheet},
	{0, "PK\x03\x04", archive},
	{0, "\x1f\x8b", archive},
	{0, "\xfd7zXZ", archive},
	{0, "\x28\xb5\x2f\xfd", archive},
	{0, "7z\xbc\xaf", archive},
	{0, "Rar!\x1a", archive},
	{4, "1AY&SY", archive},
	{257, "ustar", archive},
	{0, "\x89PNG", picture},
	{0, "\xff\xd8\xff", picture},
	{0, "GIF8", picture},
	{0, "II*\x00", picture},
	{0, "MM\x00*", picture},
	{8, "WEBP", picture},
	{4, "ftyp", picture},
	{0, "%PDF-", document},
	{0, `{\rtf`, document},
}

// otherKind says what to do with a file that begins so, or "" if it may be text.
func otherKind(head []byte) string {
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		for _, member := range []string{"[Content_Types].xml", "xl/", "docProps/", "opendocument", ".iwa"} {
			if bytes.Contains(head, []byte(member)) {
				return spreadsheet
			}
		}
	}
	for _, s := range signatures {
		if len(head) > s.offset && bytes.HasPrefix(head[s.offset:], []byte(s.magic)) {
			return s.cause
		}
	}
	return ""
}

// Stored marks a reader that never waits for input, such as a wrapped file.
type Stored struct{ io.Reader }

// like returns a wrapper of r, marked as Stored if r is.
func like(r, wrapper io.Reader) io.Reader {
	if isStored(r) {
		return Stored{wrapper}
	}
	return wrapper
}

func isStored(r io.Reader) bool {
	if _, marked := r.(Stored); marked {
		return true
	}
	if file, ok := r.(fs.File); ok {
		info, err := file.Stat()
		return err == nil && info.Mode().IsRegular()
	}
	_, inMemory := r.(interface{ Len() int })
	return inMemory
}
