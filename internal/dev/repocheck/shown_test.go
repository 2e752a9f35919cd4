package repocheck

import (
	"go/types"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

// libraryPage teaches the library, beside the example_test.go of each public package.
const libraryPage = "docs/library.md"

// An export is a promise, so there is none that a user is not shown. A function, a method, a
// variable or a plain constant must be named in the code of a page or an example. A type may
// instead be reached from what is named, and brings its fields and its constants along.
func TestEveryExportIsShownToUsers(t *testing.T) {
	objects, passages := exports(t), codeOfPassages(t)
	named := func(words ...string) bool {
		return slices.ContainsFunc(passages, func(code map[string]bool) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return !code[word] })
		})
	}
	r := reach{seen: map[types.Type]bool{}, named: named}
	for _, object := range objects {
		if named(object.Pkg().Name(), object.Name()) {
			r.visit(object.Type())
		}
	}
	for _, object := range objects {
		name := object.Pkg().Name() + "." + object.Name()
		_, isType := object.(*types.TypeName)
		_, isConstant := object.(*types.Const)
		own, hasOwnType := types.Unalias(object.Type()).(*types.Named)
		if reached := (isType || isConstant) && hasOwnType && r.seen[own]; !reached && !named(object.Pkg().Name(), object.Name()) {
			t.Errorf("%s is exported, but no user is shown it", name)
		} else if isType && hasOwnType {
			for _, method := range methodsOf(own) {
				if !r.shows(method) {
					t.Errorf("%s.%s is exported, but no user is shown it", name, method.Name())
				}
			}
		}
	}
}

// codeOfPassages returns the words in the code of each example file, and of each section
// of a page. A bare name counts for the packages that its passage mentions.
func codeOfPassages(t *testing.T) (passages []map[string]bool) {
	inCode, word := regexp.MustCompile("(?s)```.*?```|`[^`]*`"), regexp.MustCompile(`\w+`)
	comment := regexp.MustCompile(`//.*`)
	add := func(code string) {
		words := map[string]bool{}
		for _, w := range word.FindAllString(comment.ReplaceAllString(code, ""), -1) {
			words[w] = true
		}
		passages = append(passages, words)
	}
	for _, pattern := range []string{"example_test.go", "*/example_test.go", "puzzles/*/example_test.go"} {
		names, _ := fs.Glob(os.DirFS(testenv.Root(t)), pattern) // only a malformed pattern fails
		for _, name := range names {
			add(readFile(t, name))
		}
	}
	for section := range strings.SplitSeq(readFile(t, libraryPage), "\n## ") {
		add(strings.Join(inCode.FindAllString(section, -1), "\n"))
	}
	return passages
}

// A reach finds the types that a user meets.
type reach struct {
	seen  map[types.Type]bool
	named func(words ...string) bool
}

// shows lets pass the methods that the standard library calls.
func (r reach) shows(method types.Object) bool {
	return r.named(method.Name()) || slices.Contains([]string{"String", "Error", "Unwrap"}, method.Name())
}

func (r reach) visit(t types.Type) {
	if t = types.Unalias(t); r.seen[t] {
		return
	}
	r.seen[t] = true
	switch t := t.(type) {
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			r.visit(argument)
		}
		for _, method := range methodsOf(t) {
			if r.shows(method) {
				r.visit(method.Type())
			}
		}
		r.visit(t.Underlying())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() {
				r.visit(field.Type())
			}
		}
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			r.visit(v.Type())
		}
	case interface{ Elem() types.Type }: // a pointer, a slice, an array or a map
		r.visit(t.Elem())
	}
}

// methodsOf returns the exported methods of a type or of a pointer to it.
func methodsOf(t types.Type) []types.Object {
	methods := map[string]types.Object{}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				methods[method.Obj().Name()] = method.Obj()
			}
		}
	}
	return slices.Collect(maps.Values(methods))
}
