package solver

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

// The test starts a copy of itself, which runs a solver that never answers.
func TestProgramEndsWhenWeAreKilled(t *testing.T) {
	if os.Getenv("ALIVE") != "" {
		_, err := script(t, `exec sleep 30 >"$ALIVE"`).Load(formula(cnf.Clause{1})).Solve(t.Context())
		t.Fatal(err)
	}
	scratch := t.TempDir()
	fifo := filepath.Join(scratch, "alive")
	if err := exec.Command(testenv.Program(t, "mkfifo"), fifo).Run(); err != nil {
		t.Fatal(err)
	}
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), "ALIVE="+fifo, "TMPDIR="+scratch)
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	alive, err := os.Open(fifo) // returns once the solver runs
	_, _ = parent.Process.Kill(), parent.Wait()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = alive.Close() }() // it was only read
	if err := alive.SetReadDeadline(time.Now().Add(20 * time.Second)); err != nil {
		t.Fatal(err)
	}
	if _, err := alive.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("the solver runs on")
	}
}
