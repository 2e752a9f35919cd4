package clausal_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/testenv"
)

const module = "github.com/clausal-sat/clausal"

// mayImport is the table of docs/architecture.md: what each package may import
// from the project, beside internal/source. A name that ends in / stands for the
// packages below it.
var mayImport = map[string][]string{
	"model":             {},
	"cnf":               {},
	"internal/source":   {},
	"internal/gridtext": {},
	"internal/lzstring": {},
	"internal/kernel":   {},
	"internal/jsonl":    {},

	"internal/combination": {},
	"internal/diagram":     {"model"},
	"internal/presolve":    {"model", "internal/diagram", "internal/combination"},
	"encode":               {"model", "cnf", "internal/diagram", "internal/combination"},
	"solver":               {"cnf"},
	"decode":               {"model", "cnf", "encode"},
	"internal/engine":      {"model", "cnf", "encode", "solver", "decode", "internal/presolve"},
	"internal/search":      {"model", "internal/presolve", "internal/engine"},

	"puzzles":             {"model"},
	"puzzles/sudoku":      {"puzzles", "model", "internal/gridtext", "internal/combination"},
	"puzzles/cryptarithm": {"puzzles", "model"},
	"puzzles/queens":      {"puzzles", "model"},
	"internal/fpuzzles":   {"puzzles/sudoku", "internal/lzstring"},
	"internal/killertext": {"puzzles/sudoku"},
	"internal/format":     {"puzzles", "puzzles/", "internal/gridtext", "internal/fpuzzles", "internal/killertext"},

	".": {"model", "cnf", "encode", "solver", "decode", "puzzles", "puzzles/", "internal/engine", "internal/search", "internal/format"},
}

// onlyFor lists imports from outside the project that belong to few packages.
var onlyFor = map[string][]string{
	"github.com/go-air/gini": {"solver"},
	"os/exec":                {"solver", "cmd/clausal", "bench", "internal/testenv", "internal/release"},
	"github.com/spf13/cobra": {"cmd/clausal"},
	"testing":                {"internal/testenv"},
}

func TestAPuzzleFlowsOneWay(t *testing.T) {
	listing, err := exec.Command(testenv.Program(t, "go"), "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	short := strings.NewReplacer(module+"/", "", module, ".").Replace
	seen := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		name := short(paths[0])
		allowed, isStage := mayImport[name]
		if isStage {
			seen++
		}
		for _, path := range paths[1:] {
			for prefix, users := range onlyFor {
				if strings.HasPrefix(path, prefix) && !slices.Contains(users, name) {
					t.Errorf("%s imports %s, which is for %v alone", name, path, users)
				}
			}
			covers := func(entry string) bool {
				return entry == short(path) || strings.HasSuffix(entry, "/") && strings.HasPrefix(short(path), entry)
			}
			if isStage && strings.HasPrefix(path, module) && !covers("internal/source") && !slices.ContainsFunc(allowed, covers) {
				t.Errorf("%s must not import %s", name, short(path))
			}
		}
	}
	if seen != len(mayImport) {
		t.Errorf("only %d of the table's %d packages exist", seen, len(mayImport))
	}
}
