package repocheck

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

const module = "github.com/clausal-sat/clausal"

// inRepo returns the path of a file that is named from the repository's top.
func inRepo(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(testenv.Root(t), filepath.FromSlash(name))
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(inRepo(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// goList runs "go list" on every package of the module.
func goList(t *testing.T, flags ...string) string {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, "go"), append(append([]string{"list"}, flags...), "./...")...)
	cmd.Dir = testenv.Root(t)
	listing, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(listing)
}
