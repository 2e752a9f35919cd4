// Package examples holds models to read, run and copy. The files beside this one are
// part of the program, and "clausal examples" prints them.
package examples

import (
	"embed"
	"io/fs"
	"strings"
)

const extension = ".clausal"

//go:embed *.clausal */*.csv
var files embed.FS

// An Example is a model in the language of docs/language.md.
type Example struct {
	// Name is that of its file, without the extension, and Title its first comment.
	Name, Title string
	// Text needs no other file: any tables are written into it.
	Text string
}

// All returns the examples in the order of their names.
func All() (all []Example) {
	names, _ := fs.Glob(files, "*"+extension) // the pattern is sound
	for _, name := range names {
		example, _ := Named(name)
		all = append(all, example)
	}
	return all
}

// Named returns the example of that name, which may have its extension.
func Named(name string) (Example, bool) {
	name = strings.TrimSuffix(name, extension)
	text, err := files.ReadFile(name + extension)
	_, comments, _ := strings.Cut(string(text), "# ")
	title, _, _ := strings.Cut(comments, "\n")
	return Example{name, strings.TrimSpace(title), withTables(name, string(text))}, err == nil
}
