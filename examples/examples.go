// Package examples holds models to read, run and copy. The files beside this one are
// part of the program, and "clausal examples" prints them.
package examples

import (
	"embed"
	"strings"
)

//go:embed *.clausal
var files embed.FS

// An Example is a model in the language of docs/language.md.
type Example struct {
	// Name is that of its file, without the extension, and Title its first comment.
	Name, Title string
	Text        string
}

// All returns the examples in the order of their names.
func All() (all []Example) {
	entries, _ := files.ReadDir(".") // the folder is in the program
	for _, entry := range entries {
		example, _ := Named(entry.Name())
		all = append(all, example)
	}
	return all
}

// Named returns the example of that name, which may have its extension.
func Named(name string) (Example, bool) {
	const extension = ".clausal"
	name = strings.TrimSuffix(name, extension)
	text, err := files.ReadFile(name + extension)
	_, comments, _ := strings.Cut(string(text), "# ")
	title, _, _ := strings.Cut(comments, "\n")
	return Example{name, strings.TrimSpace(title), string(text)}, err == nil
}
