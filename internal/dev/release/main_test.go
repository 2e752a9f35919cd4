package main

import (
	"io/fs"
	"os"
	"regexp"
	"testing"
)

func TestAnArchiveHoldsTheFilesThatTheManualRuns(t *testing.T) {
	top := t.TempDir()
	t.Chdir("../../..")
	if err := copyManual(top); err != nil {
		t.Fatal(err)
	}
	files := os.DirFS(top)
	pages, _ := fs.Glob(files, "docs/*.md")
	lessons, _ := fs.Glob(files, "docs/course/*.md")
	argument := regexp.MustCompile(` ((?:testdata|examples|docs)/[\w./-]*\w)`)
	for _, page := range append(append(pages, lessons...), "README.md") {
		text, err := fs.ReadFile(files, page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range argument.FindAllSubmatch(text, -1) {
			if _, err := fs.Stat(files, string(match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
