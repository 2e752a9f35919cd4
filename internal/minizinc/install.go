// Package minizinc makes Clausal a solver for MiniZinc. It installs our configuration
// and library, and answers a FlatZinc problem in the protocol that MiniZinc reads.
package minizinc

import (
	"embed"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// library overrides the files of the same names in MiniZinc's standard library. A
// predicate with no body reaches the FlatZinc whole.
//
//go:embed library/*.mzn
var library embed.FS

// The names of what Install writes.
const (
	configurationFile = "clausal.msc"
	libraryFolder     = "clausal-library"
)

// UserFolder returns the folder in which MiniZinc looks for the user's own solvers.
func UserFolder() (string, error) {
	if runtime.GOOS == "windows" {
		settings, err := os.UserConfigDir()
		return filepath.Join(settings, "MiniZinc", "solvers"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".minizinc", "solvers"), err
}

// Install writes the solver's configuration and library into the folder, in place of
// any earlier ones, and returns the configuration's path. MiniZinc will run the command
// with its flags and a file added.
func Install(folder string, command []string, version string) (string, error) {
	files, err := fs.Sub(library, "library")
	if err != nil {
		return "", err
	}
	// A file that an earlier version left would still override the standard one.
	if err := os.RemoveAll(filepath.Join(folder, libraryFolder)); err != nil {
		return "", err
	}
	if err := os.CopyFS(filepath.Join(folder, libraryFolder), files); err != nil {
		return "", err
	}
	configuration, err := json.MarshalIndent(map[string]any{
		"id":             "org.clausal-sat.clausal",
		"name":           "Clausal",
		"description":    "Compiles to CNF, for a SAT solver of its own",
		"version":        version,
		"executable":     command,
		"mznlib":         "./" + libraryFolder,
		"tags":           []string{"sat", "int", "set"},
		"stdFlags":       []string{"-a", "-n", "-i", "-f", "-s", "-p", "-r", "-t"},
		"supportsMzn":    false,
		"supportsFzn":    true,
		"needsSolns2Out": true,
	}, "", "  ")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, configurationFile)
	return path, os.WriteFile(path, append(configuration, '\n'), 0o666)
}
