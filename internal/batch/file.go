package batch

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// A File is an output file that appears whole or not at all. It is written under
// another name in the same folder, and takes its own name on Commit.
type File struct {
	*os.File
	path   string // as the user gave it
	target string // what Commit replaces, or "" if File is the path itself
}

// Create begins a file. What is there already stays until Commit, unless it is a
// device or a pipe, which is written directly.
func Create(path string) (*File, error) {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		direct, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &File{File: direct, path: path}, err
	}
	f := &File{path: path, target: path}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		f.target = linked
	}
	draft := filepath.Join(filepath.Dir(f.target), ".clausal-"+strconv.FormatUint(rand.Uint64(), 36))
	if f.File, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return nil, f.named(err)
	}
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	return f, nil
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.File.Write(data)
	return n, f.named(err)
}

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	err := f.Close()
	if err == nil && f.target != "" {
		err = os.Rename(f.Name(), f.target)
	}
	return f.named(err)
}

// Discard removes a file that was not committed. It may be called at any time.
func (f *File) Discard() {
	_ = f.Close() // it is closed already after Commit
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}

// named reports an error under the name that the user knows.
func (f *File) named(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return &fs.PathError{Op: "cannot write", Path: f.path, Err: cause}
	}
	return err
}
