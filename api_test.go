package clausal_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/testenv"
)

var updateAPI = flag.Bool("update-api", false, "rewrite testdata/compat/api.txt")

// All that is exported is a promise. A line may be added to the listing, with
// go test -run TestExportedAPI -update-api, but none may change or go.
func TestExportedAPI(t *testing.T) {
	const path = "testdata/compat/api.txt"
	got := exportedAPI(t)
	if *updateAPI {
		if err := os.WriteFile(path, []byte(strings.Join(got, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("removed or changed: %s", line)
		}
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("exported, but not in %s: %s", path, line)
		}
	}
}

func exportedAPI(t *testing.T) (lines []string) {
	listing := must(exec.Command(testenv.Program(t, "go"), "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "./...").Output())
	exportFile := map[string]string{}
	var public []string
	for line := range strings.Lines(string(listing)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		exportFile[fields[0]] = fields[2]
		if strings.HasPrefix(fields[0], module) && !strings.Contains(fields[0], "/internal/") && fields[1] != "main" {
			public = append(public, fields[0])
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exportFile[path]) })
	for _, path := range public {
		scope := must(packages.Import(path)).Scope()
		for _, name := range scope.Names() {
			if object := scope.Lookup(name); object.Exported() {
				lines = append(lines, describe(object)...)
			}
		}
	}
	return lines
}

func describe(object types.Object) (lines []string) {
	short := func(p *types.Package) string { return p.Name() }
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
	} else {
		lines = append(lines, types.ObjectString(object, short))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, fmt.Sprintf("method %s.%s%s", name, method.Obj().Name(), strings.TrimPrefix(types.TypeString(method.Type(), short), "func")))
		}
	}
	return lines
}
