package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestANewVersionReplacesTheOldAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "clausal-notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var indexes []string
	for _, program := range []string{"first", "second"} {
		s, err := assemble([]byte(program), []byte("// runtime\n"))
		if err == nil {
			err = refuseForeignIndex(folder)
		}
		if err == nil {
			err = s.write(folder)
		}
		if err != nil {
			t.Fatal(err)
		}
		indexes = append(indexes, string(s[indexName]))
	}
	if indexes[0] == indexes[1] {
		t.Error("another program leaves the page as it was")
	}
	entries, _ := os.ReadDir(folder)
	programs, _ := filepath.Glob(filepath.Join(folder, "*.wasm"))
	if len(entries) != 5 || len(programs) != 1 || !strings.Contains(indexes[1], filepath.Base(programs[0])) {
		t.Errorf("the folder holds %v", entries)
	}
	for _, address := range regexp.MustCompile(`(?:href|src|data-offline)="([^"#]+)`).FindAllStringSubmatch(indexes[1], -1) {
		if _, err := os.Stat(filepath.Join(folder, address[1])); err != nil || strings.HasPrefix(address[1], "/") {
			t.Errorf("the page names %s: %v", address[1], err)
		}
	}
}

func TestSomebodysOwnPageIsKept(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, indexName), []byte("<h1>My course</h1>"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := run(folder); err == nil || !strings.Contains(err.Error(), "another page") {
		t.Errorf("got %v", err)
	}
}
