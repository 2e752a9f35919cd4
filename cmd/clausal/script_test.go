package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"clausal": main})
}

// TestScripts runs testdata/script. Beside the usual commands, a script has
//
//	status N PROGRAM ARGS...   run the program, and require the exit status N
//	needs PROGRAM...           skip unless the programs are installed
//	needs data                 skip unless the collections are at $DATA
//
// and $ROOT is the repository's top folder.
func TestScripts(t *testing.T) {
	root := testenv.Root(t)
	scripts, err := filepath.Glob(filepath.Join(root, "testdata", "script", "*.txtar"))
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, script := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(script), ".txtar"), func(t *testing.T) {
			t.Parallel()
			env := append(scriptNeeds(t, script), "ROOT="+root)
			testscript.Run(t, testscript.Params{
				Files: []string{script},
				Setup: func(e *testscript.Env) error {
					e.Vars = append(e.Vars, env...)
					return nil
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"status": statusCommand,
					"needs":  func(*testscript.TestScript, bool, []string) {}, // scriptNeeds has seen to it
				},
			})
		})
	}
}

func scriptNeeds(t *testing.T, script string) (env []string) {
	text, err := os.ReadFile(script)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if needs, ok := strings.CutPrefix(line, "needs "); ok {
			for need := range strings.FieldsSeq(needs) {
				if need == "data" {
					env = append(env, "DATA="+testenv.Data(t, "."))
				} else {
					testenv.Program(t, need)
				}
			}
		}
	}
	return env
}

func statusCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
