package read_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/read"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestCollectedFormats(t *testing.T) {
	dir := testenv.Data(t, "formats")
	for line := range strings.Lines(readFile(t, filepath.Join(dir, "expected.tsv"))) {
		want := strings.Split(strings.TrimSpace(line), "\t")
		items := readAll(readFile(t, filepath.Join(dir, want[0])), read.Options{})
		got := strings.Fields(strings.ReplaceAll(written(t, "line", unsolved(t, items)...), " ", "_"))
		if strconv.Itoa(len(got)) != want[1] || strings.ReplaceAll(got[0], "_", " ") != want[2] {
			t.Errorf("%s: got %d puzzles, the first %s; want %s", want[0], len(got), got[0], want[1:])
		}
	}
}

func TestCollectionsReadBack(t *testing.T) {
	for _, pattern := range []string{"variants/*.puzzle", "large/*.txt", "links/*.tsv", "cryptarithms/*.tsv", "classic/*.tsv", "course/*.tsv"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, filepath.Dir(pattern)), filepath.Base(pattern)))
		for _, path := range paths {
			text := readFile(t, path)
			items := readAll(text, read.Options{})
			if want := strings.Count(strings.TrimSpace(text), "\n") + 1; strings.HasSuffix(path, ".tsv") && len(items) != want {
				t.Errorf("%s: got %d puzzles, want %d", path, len(items), want)
			}
			readsBack(t, "puzzle", unsolved(t, items))
		}
	}
}
