//go:build unix

package batch_test

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/clausal-sat/clausal/internal/batch"
)

func replace(t *testing.T, path, text string) {
	t.Helper()
	file, err := batch.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Discard()
	if _, err = io.WriteString(file, text); cmp.Or(err, file.Commit()) != nil {
		t.Fatalf("cannot write %s: %v", path, err)
	}
}

func TestAFileKeepsItsOwnerAndItsOtherNames(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "plan"), filepath.Join(folder, "link")
	owner, group := os.Getuid(), os.Getgid()
	if owner == 0 { // only root can give a file away
		owner, group = 1234, 5678
	}
	if err := cmp.Or(os.WriteFile(path, []byte("old"), 0o640), os.Chown(path, owner, group)); err != nil {
		t.Fatal(err)
	}
	replace(t, path, "first")
	if err := os.Link(path, link); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"a longer text", "short", ""} {
		replace(t, path, text)
		if got, err := os.ReadFile(link); string(got) != text || err != nil {
			t.Errorf("the other name holds %q, %v; want %q", got, err, text)
		}
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if stat := info.Sys().(*syscall.Stat_t); int(stat.Uid) != owner || int(stat.Gid) != group || info.Mode() != 0o640 {
		t.Errorf("got %d:%d %v, want %d:%d -rw-r-----", stat.Uid, stat.Gid, info.Mode(), owner, group)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 2 {
		t.Errorf("a draft is left: %v", entries)
	}
}
