package repocheck

import (
	"cmp"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var updateAPI = flag.Bool("update-api", false, "add what is newly exported to testdata/compat/api.txt")

// All that is exported is a promise. A line may be added to the listing, with
// go test ./internal/dev/repocheck -update-api, but none may change or go unless it is
// taken out by hand, with the upgrade step in CHANGELOG.md.
func TestExportedAPI(t *testing.T) {
	const path = "testdata/compat/api.txt"
	got := listing(exports(t))
	want := strings.Split(strings.TrimSpace(readFile(t, path)), "\n")
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("removed or changed: %s", line)
		}
	}
	if *updateAPI && !t.Failed() {
		if err := os.WriteFile(inRepo(t, path), []byte(strings.Join(got, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("exported, but not in %s: %s", path, line)
		}
	}
}

// listing describes the exports. It calls an internal type by its public alias, so that no
// line changes when a type moves.
func listing(objects []types.Object) (lines []string) {
	public := map[string]string{}
	for _, object := range objects {
		if alias, ok := object.Type().(*types.Alias); ok && alias.Obj() == object {
			public[types.TypeString(types.Unalias(alias), short)] = types.TypeString(alias, short)
		}
		lines = append(lines, describe(object)...)
	}
	qualified := regexp.MustCompile(`\w+\.\w+`)
	for i, line := range lines {
		lines[i] = qualified.ReplaceAllStringFunc(line, func(name string) string { return cmp.Or(public[name], name) })
	}
	return lines
}

// exports returns what the public packages export at their top level.
func exports(t *testing.T) (objects []types.Object) {
	listing := goList(t, "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}")
	exportFile := map[string]string{}
	var public []string
	for line := range strings.Lines(listing) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		exportFile[fields[0]] = fields[2]
		if strings.HasPrefix(fields[0], module) && !strings.Contains(fields[0], "/internal/") && fields[1] != "main" {
			public = append(public, fields[0])
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exportFile[path]) })
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		scope := pkg.Scope()
		for _, name := range scope.Names() {
			if object := scope.Lookup(name); object.Exported() {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

func describe(object types.Object) (lines []string) {
	name := object.Pkg().Name() + "." + object.Name()
	if constant, ok := object.(*types.Const); ok {
		return []string{types.ObjectString(object, short) + " = " + constant.Val().String()}
	}
	if _, ok := object.(*types.TypeName); !ok {
		return []string{types.ObjectString(object, short)}
	}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), types.TypeString(field.Type(), short)))
			}
		}
	} else if methods, ok := object.Type().Underlying().(*types.Interface); ok && isSealed(methods) {
		lines = append(lines, "type "+name+" interface{sealed}")
		for method := range methods.Methods() {
			if method.Exported() {
				lines = append(lines, describeMethod(name, method))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+types.TypeString(object.Type().Underlying(), short))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, describeMethod(name, method.Obj()))
		}
	}
	return lines
}

func short(p *types.Package) string { return p.Name() }

func describeMethod(owner string, method types.Object) string {
	return fmt.Sprintf("method %s.%s%s", owner, method.Name(), strings.TrimPrefix(types.TypeString(method.Type(), short), "func"))
}

// isSealed reports whether only its own package can implement the interface. Such
// an interface may gain methods, and its unexported ones are no promise.
func isSealed(methods *types.Interface) bool {
	for method := range methods.Methods() {
		if !method.Exported() {
			return true
		}
	}
	return false
}
