package flatzinc

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

const library = "../../minizinc/library"

// declaredIn returns the names of the predicates in the files that match a pattern.
func declaredIn(t *testing.T, pattern string) map[string]bool {
	names := map[string]bool{}
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(?m)^predicate (\w+)`).FindAllSubmatch(text, -1) {
			names[string(match[1])] = true
		}
	}
	if len(names) == 0 {
		t.Fatalf("%s declares nothing", pattern)
	}
	return names
}

func TestLibraryDeclaresTheReifiedFormOfItsOwnPredicates(t *testing.T) {
	declared := declaredIn(t, library+"/*.mzn")
	for name := range declared {
		if _, taken := builtins[name]; taken && slices.Contains(suffixes(name), "_reif") && !declared[name+"_reif"] {
			t.Errorf("the library lacks %s_reif", name)
		}
	}
}

// MiniZinc itself judges the standard builtins: each must flatten under an "or".
func TestEveryBuiltinCanBeReifiedInMiniZinc(t *testing.T) {
	minizinc := testenv.Program(t, "minizinc")
	folders, err := exec.CommandContext(t.Context(), minizinc, "--config-dirs").Output()
	standard := regexp.MustCompile(`"mznStdlibDir" *: *"(.*)"`).FindSubmatch(folders)
	if err != nil || standard == nil {
		t.Fatalf("%s (%v)", folders, err)
	}
	known := declaredIn(t, filepath.Join(string(standard[1]), "std", "flatzinc_builtins.mzn"))
	arguments := map[shape]string{
		intPar: "2", setPar: "1..2", boolVar: "p%d", intVar: "x%d", boolPars: "[true, false]", intPars: "[1, 2]", boolVars: "[p4, p5]", intVars: "[x4, x5]",
	}
	// We take a variable for these arguments too.
	constantInMiniZinc := map[string]int{"array_int_element": 1, "array_bool_element": 1, "bool_lin_le": 2}
	text := "var bool: escape;\n"
	for i := range 6 {
		text += fmt.Sprintf("var bool: p%d; var 0..3: x%d;\n", i, i)
	}
	for _, name := range slices.Sorted(maps.Keys(builtins)) {
		// Sets and int_pow_fixed never reach us. MiniZinc reifies the connectives by itself.
		if !known[name] || strings.Contains(name, "set") || reifiedByLength[name] || name == "bool_not" || name == "int_pow_fixed" {
			continue
		}
		var args []string
		for i, p := range builtins[name].parameters {
			if constant, ok := constantInMiniZinc[name]; ok && constant == i {
				p.isVar = false
			}
			args = append(args, strings.ReplaceAll(arguments[p], "%d", fmt.Sprint(i)))
		}
		text += fmt.Sprintf("constraint escape \\/ %s(%s);\n", name, strings.Join(args, ", "))
	}
	ours, _ := filepath.Abs(library)
	folder := t.TempDir()
	for name, content := range map[string]string{
		"all.mzn":  text,
		"ours.msc": fmt.Sprintf(`{"id": "ours", "name": "ours", "version": "1", "executable": %q, "mznlib": %q}`, minizinc, ours),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), minizinc, "-c", "--solver", "ours.msc", "--output-fzn-to-stdout", "-O-", "all.mzn")
	var complaints strings.Builder
	cmd.Dir, cmd.Stderr = folder, &complaints
	flat, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &complaints)
	}
	if _, err := Parse(t.Context(), string(flat)); err != nil || !strings.Contains(string(flat), "constraint array_bool_xor_reif(") {
		t.Errorf("%v\n%s", err, flat)
	}
}
