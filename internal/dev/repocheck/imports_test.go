package repocheck

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// anything stands for every package of the project.
const anything = "..."

var (
	forEveryone = []string{"internal/text/...", "internal/abort", "internal/figure", "internal/limit", "internal/lists", "internal/meta", "internal/partition"}
	pipeline    = []string{"model", "cnf", "encode", "solver", "decode", "puzzles/...", "internal/compile/...", "internal/sat/..."}
	// stages are what the tools for setters and teachers are built on.
	stages = slices.Concat(pipeline, []string{"internal/header", "internal/kind", "internal/language/...", "internal/read/...", "internal/engine/...", "internal/write/..."})
)

// mayImport is the table of docs/architecture.md: what each package may import from
// the project, beside those for everyone. A name that ends in /... includes the
// packages below it, and the longest name that covers a package is its row.
var mayImport = map[string][]string{
	"model":       {},
	"cnf":         {},
	"encode":      {"model", "cnf", "internal/compile/..."},
	"solver":      {"cnf", "internal/sat/..."},
	"examples":    {},
	"decode":      {"model", "cnf", "encode"},
	"puzzles/...": {"puzzles", "model", "internal/compile/bounds", "internal/compile/combination", "internal/compile/tabulate", "internal/language/..."},
	".":           append(slices.Clip(stages), "internal/kind/builtin", "internal/roundtrip"),

	"internal/text/...":      {},
	"internal/abort":         {},
	"internal/figure":        {},
	"internal/meta":          {},
	"internal/limit":         {},
	"internal/lists":         {},
	"internal/partition":     {},
	"internal/language/...":  {"model", "puzzles", "internal/language/..."},
	"internal/header":        {"model", "cnf", "encode", "puzzles", "internal/kind"},
	"internal/roundtrip":     stages,
	"internal/kind":          {"puzzles"},
	"internal/kind/builtin":  stages,
	"internal/read/...":      {"model", "cnf", "encode", "puzzles/...", "internal/compile/...", "internal/header", "internal/kind", "internal/language/...", "internal/read/..."},
	"internal/compile/...":   {"model", "cnf", "internal/compile/..."},
	"internal/sat/...":       {"cnf", "internal/sat/..."},
	"internal/lp":            {},
	"internal/engine/...":    append(slices.Clip(pipeline), "internal/kind", "internal/lp", "internal/engine/..."),
	"internal/engine/kernel": {},
	"internal/write/...":     {"model", "puzzles/...", "internal/kind", "internal/write/..."},
	"internal/batch":         {},
	"internal/batch/runs":    append(slices.Clip(stages), "internal/batch"),
	"internal/minizinc":      stages,
	"internal/setter/...":    append(slices.Clip(stages), "internal/setter/..."),
	"internal/teach/...":     append(slices.Clip(stages), "internal/roundtrip", "internal/teach/..."),
	"internal/web/...":       append(slices.Clip(stages), ".", "examples", "internal/setter/...", "internal/teach/...", "internal/web/..."),

	"internal/dev/...": {anything},
	"cmd/clausal":      {anything},
	"cmd/site":         {"internal/web"},
	"bench/...":        {anything},
}

// onlyFor lists imports that belong to few packages.
var onlyFor = map[string][]string{
	"github.com/go-air/gini/...": {"solver"},
	"github.com/spf13/cobra":     {"cmd/clausal"},
	"os/exec":                    {"solver", "cmd/...", "bench/...", "internal/dev/..."},
	"testing":                    {"internal/dev/..."},
	"internal/engine/search":     {"internal/engine/choose"},
}

func covers(pattern, name string) bool {
	folder, isTree := strings.CutSuffix(pattern, "/...")
	return pattern == anything || name == folder || isTree && strings.HasPrefix(name, folder+"/")
}

func among(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return covers(pattern, name) })
}

// rowOf returns the name of a package's row, or "".
func rowOf(name string) (row string) {
	for pattern := range mayImport {
		if covers(pattern, name) && len(pattern) > len(row) {
			row = pattern
		}
	}
	return row
}

func TestAProblemFlowsOneWay(t *testing.T) {
	short := strings.NewReplacer(module+"/", "", module, ".").Replace
	unused := maps.Clone(mayImport)
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`)) {
		paths := strings.Fields(line)
		name := short(paths[0])
		row := rowOf(name)
		if delete(unused, row); row == "" {
			t.Errorf("%s has no row in the table", name)
		}
		for _, path := range paths[1:] {
			for pattern, users := range onlyFor {
				if covers(pattern, short(path)) && !among(users, name) {
					t.Errorf("%s imports %s, which is for %v alone", name, path, users)
				}
			}
			if strings.HasPrefix(path, module) && !among(forEveryone, short(path)) && !among(mayImport[row], short(path)) {
				t.Errorf("%s must not import %s", name, short(path))
			}
		}
	}
	for row := range unused {
		t.Errorf("the row %s has no package", row)
	}
}
