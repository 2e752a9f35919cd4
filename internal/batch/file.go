package batch

import (
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/ulikunitz/xz"
)

// A File is an output file that appears whole or not at all. It is written under
// another name in the same folder, and takes its own name on Commit.
type File struct {
	file   *os.File
	packer io.WriteCloser // nil unless the name asks for compression
	path   string         // as the user gave it
	target string         // what Commit replaces, or "" if file is the path itself
	shared bool           // file was open before, and stays so
	empty  bool
	// inPlace is set if Commit must write into the old file, to keep its owner or its links.
	inPlace bool
}

// Create begins a file. What is there already stays until Commit, unless it is a
// device, a pipe or a stream such as /dev/stdout, which is written directly. A link
// stays, and the file that it points to is written. A file keeps its owner, group,
// permissions and hard links. A name that ends in .gz or .xz is compressed.
func Create(path string) (*File, error) {
	f := &File{path: path, empty: true}
	ending := strings.ToLower(filepath.Ext(path))
	if ending == ".bz2" {
		return nil, f.named(errors.New("bzip2 is only read; use .gz or .xz"))
	}
	err := f.open()
	switch {
	case err != nil:
		return nil, f.named(err)
	case ending == ".gz":
		f.packer = gzip.NewWriter(f.file)
	case ending == ".xz":
		if f.packer, err = xz.NewWriter(f.file); err != nil {
			f.Discard()
			return nil, f.named(err)
		}
	}
	return f, nil
}

func (f *File) open() error {
	target, stream := follow(f.path)
	if stream != nil {
		f.file, f.shared = stream, true
		return nil
	}
	// This also refuses a folder, and a file that is protected against writing.
	existing, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return f.openDraft(target, nil)
	} else if err != nil {
		return err
	}
	old, err := existing.Stat()
	if err != nil || !old.Mode().IsRegular() {
		f.file = existing
		return nil //nolint:nilerr // some consoles cannot be examined, and can be written
	}
	_ = existing.Close() // nothing was written
	return f.openDraft(target, old)
}

func (f *File) openDraft(target string, old fs.FileInfo) (err error) {
	folder, _ := filepath.Split(target)
	f.target = target
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // until it has the old file's owner
	}
	f.file, err = os.OpenFile(folder+".clausal-"+strconv.FormatUint(rand.Uint64(), 36), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil && old != nil {
		if f.inPlace = !canStandIn(f.file, old); !f.inPlace {
			_ = f.file.Chmod(old.Mode().Perm()) // not every file system has permissions
		}
	}
	return err
}

// maxLinks is where systems give up on a chain of links, too.
const maxLinks = 40

// follow returns the end of a chain of links, which need not exist. If the chain
// leads through one of this process's open streams, it returns that instead: the
// file behind it belongs to the shell, which may be appending to it.
func follow(path string) (target string, stream *os.File) {
	streams := regexp.MustCompile(`^/(?:dev|proc/` + strconv.Itoa(os.Getpid()) + `(?:/task/\d+)?)/fd/(\d+)$`)
	for range maxLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folder = resolved + string(filepath.Separator)
		}
		if match := streams.FindStringSubmatch(folder + name); match != nil {
			return "", openStream(match[1], path)
		}
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = next; !filepath.IsAbs(next) {
			path = folder + next
		}
	}
	return path, nil
}

func openStream(number, name string) *os.File {
	descriptor, _ := strconv.Atoi(number) // a number too large is a stream that is not open
	if standard := []*os.File{os.Stdin, os.Stdout, os.Stderr}; descriptor < len(standard) {
		return standard[descriptor]
	}
	return os.NewFile(uintptr(descriptor), name)
}

func (f *File) Write(data []byte) (n int, err error) {
	f.empty = f.empty && len(data) == 0
	if f.packer != nil {
		n, err = f.packer.Write(data)
	} else {
		n, err = f.file.Write(data)
	}
	return n, f.named(err)
}

// Empty reports whether nothing was written.
func (f *File) Empty() bool { return f.empty }

// Replaces reports whether Commit puts the file in place of any that is there.
func (f *File) Replaces() bool { return f.target != "" }

// IsSame reports whether two paths lead to one file, which need not exist yet.
func IsSame(a, b string) bool {
	same := func(a, b string) bool {
		first, _ := os.Stat(a) // what cannot be examined is the same as nothing
		second, _ := os.Stat(b)
		return os.SameFile(first, second)
	}
	targetA, _ := follow(a)
	targetB, _ := follow(b)
	folderA, nameA := filepath.Split(targetA)
	folderB, nameB := filepath.Split(targetB)
	return same(a, b) || nameA != "" && nameA == nameB && same(folderA+".", folderB+".")
}

// Commit closes the file and gives it its name.
func (f *File) Commit() (err error) {
	if f.packer != nil {
		err = f.packer.Close()
	}
	if err == nil && !f.shared {
		err = f.file.Close()
	}
	if err == nil && f.inPlace {
		defer f.Discard()
		err = overwrite(f.target, f.file.Name())
	} else if err == nil && f.Replaces() {
		err = os.Rename(f.file.Name(), f.target)
	}
	return f.named(err)
}

// overwrite gives the target the content of the draft. What goes past the target's end is
// written first, so that a full disk leaves the old content whole.
func overwrite(target, draft string) error {
	from, err := os.Open(draft)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }() // it was only read
	to, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	oldSize, err := to.Seek(0, io.SeekEnd)
	if err != nil {
		return cmp.Or(err, to.Close())
	}
	tail, err := io.Copy(to, io.NewSectionReader(from, oldSize, math.MaxInt64-oldSize))
	if err != nil {
		return cmp.Or(err, to.Truncate(oldSize), to.Close())
	}
	head, err := io.Copy(io.NewOffsetWriter(to, 0), io.LimitReader(from, oldSize))
	return cmp.Or(err, to.Truncate(head+tail), to.Close())
}

// Discard removes a file that was not committed. It may be called at any time.
func (f *File) Discard() {
	if !f.shared {
		_ = f.file.Close() // it is closed already after Commit
	}
	if f.Replaces() {
		_ = os.Remove(f.file.Name())
	}
}

// named reports an error under the name that the user knows.
func (f *File) named(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "cannot write", Path: f.path, Err: cmp.Or(errors.Unwrap(err), err)}
}
