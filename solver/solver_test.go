package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

func formula(clauses ...cnf.Clause) *cnf.Formula {
	f := new(cnf.Formula)
	for _, clause := range clauses {
		f.Add(clause...)
	}
	return f
}

func satisfiable(f *cnf.Formula, assumptions []cnf.Lit) bool {
	f = f.Clone()
	for _, lit := range assumptions {
		f.Add(lit)
	}
	values := make(cnf.Assignment, f.NumVars()+1)
	for bits := range 1 << f.NumVars() {
		for v := range f.NumVars() {
			values[v+1] = bits>>v&1 == 1
		}
		if f.Falsified(values) < 0 {
			return true
		}
	}
	return false
}

// pigeons is far too hard for any solver here: n pigeons in n-1 holes.
func pigeons(n cnf.Lit) *cnf.Formula {
	f := new(cnf.Formula)
	for pigeon := range n {
		var somewhere cnf.Clause
		for hole := cnf.Lit(1); hole < n; hole++ {
			somewhere = append(somewhere, pigeon*n+hole)
			for other := range pigeon {
				f.Add(-(pigeon*n + hole), -(other*n + hole))
			}
		}
		f.Add(somewhere...)
	}
	return f
}

// askAtRandom mixes new clauses and questions, and holds each answer and each
// core against brute force.
func askAtRandom(t *testing.T, s Solver, seed uint64, questions int) {
	random := rand.New(rand.NewPCG(seed, 0))
	literals := func(n int) (lits []cnf.Lit) {
		for range n {
			lits = append(lits, cnf.Lit(1+random.IntN(6))*cnf.Lit(1-2*random.IntN(2)))
		}
		return lits
	}
	f := new(cnf.Formula)
	for range random.IntN(10) {
		f.Add(literals(2 + random.IntN(2))...)
	}
	session, f := s.Load(f), f.Clone()
	for range questions {
		if clause := literals(random.IntN(4)); len(clause) > 0 && random.IntN(2) == 0 {
			session.Add(clause...)
			f.Add(clause...)
		}
		assumptions := literals(random.IntN(4))
		result, err := session.Solve(t.Context(), assumptions...)
		if err != nil || (result.Verdict == cnf.Satisfiable) != satisfiable(f, assumptions) {
			t.Fatalf("seed %d: %v, %v under %v for\n%v", seed, result.Verdict, err, assumptions, f)
		}
		if result.Verdict == cnf.Satisfiable {
			if f.Falsified(result.Assignment) >= 0 || slices.ContainsFunc(assumptions, func(l cnf.Lit) bool { return !result.Assignment.Holds(l) }) {
				t.Fatalf("seed %d: wrong model", seed)
			}
		} else if satisfiable(f, result.Core) || slices.ContainsFunc(result.Core, func(l cnf.Lit) bool { return !slices.Contains(assumptions, l) }) {
			t.Fatalf("seed %d: wrong core %v under %v for\n%v", seed, result.Core, assumptions, f)
		}
	}
}

func TestGiniAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(3000) {
		askAtRandom(t, Gini{}, seed, 20)
	}
}

func TestCDCLAgreesWithBruteForce(t *testing.T) {
	own, err := Named("cdcl")
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(300) {
		askAtRandom(t, own, seed, 20)
	}
}

// Asked directly, gini ends the process on both of these.
func TestGiniSurvivesSolvingAgainAfterUnsatisfiable(t *testing.T) {
	session := Gini{}.Load(formula(cnf.Clause{1, 2}, cnf.Clause{1, -2}, cnf.Clause{-1, 2}, cnf.Clause{-1, -2}))
	for range 5 {
		if result, err := session.Solve(t.Context()); err != nil || result.Verdict != cnf.Unsatisfiable {
			t.Fatal(result, err)
		}
	}
	session = Gini{}.Load(formula(cnf.Clause{-2, -3}, cnf.Clause{-2, -1}, cnf.Clause{-3, 2}, cnf.Clause{-1, 2}, cnf.Clause{1, 3}))
	for _, assumptions := range [][]cnf.Lit{{2}, nil, nil} {
		if result, err := session.Solve(t.Context(), assumptions...); err != nil || result.Verdict != cnf.Unsatisfiable {
			t.Fatal(result, err)
		}
	}
}

func TestGiniGoesOnAfterADeadline(t *testing.T) {
	hard, f := pigeons(14), new(cnf.Formula)
	const easyWayOut = 1000
	for _, clause := range hard.Clauses() {
		f.Add(append(clause, easyWayOut)...)
	}
	session := Gini{}.Load(f)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if _, err := session.Solve(ctx, -easyWayOut); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	if result, err := session.Solve(t.Context(), easyWayOut); err != nil || result.Verdict != cnf.Satisfiable {
		t.Fatalf("the old deadline or assumption is still in force: %v, %v", result.Verdict, err)
	}
}

func TestProgramsAgreeWithBruteForce(t *testing.T) {
	for _, known := range knownPrograms {
		if known.name == "kissat" { // Debian has no package; it answers as cadical does
			continue
		}
		t.Run(known.name, func(t *testing.T) {
			testenv.Program(t, known.binary)
			program, err := Named(known.name)
			if err != nil {
				t.Fatal(err)
			}
			for seed := range uint64(6) {
				askAtRandom(t, program, seed, 5)
			}
			if result, err := program.Load(new(cnf.Formula)).Solve(t.Context()); err != nil || result.Verdict != cnf.Satisfiable {
				t.Errorf("the empty formula: %v, %v", result.Verdict, err)
			}
		})
	}
}

func TestMissingProgramSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Named("minisat"); !errors.Is(err, exec.ErrNotFound) || !strings.Contains(err.Error(), "apt install minisat") {
		t.Errorf("got %v", err)
	}
}

func script(t *testing.T, body string) *program {
	return &program{name: "mock", path: testenv.Program(t, "sh"), args: []string{"-c", body, "mock"}}
}

func TestFaultyPrograms(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	for body, want := range map[string]string{
		"echo out of memory >&2; exit 1":       `exit status 1; it said "out of memory"`,
		"echo s UNSATISFIABLE; kill -9 $$":     "killed",
		"echo c nothing":                       `no "s" line`,
		"echo s UNKNOWN":                       "gave up",
		"echo s SATISFIABLE; echo v 1":         "cut short",
		"echo s SATISFIABLE; echo v -1 -2 0":   "clause 1 is false",
		"echo s SATISFIABLE; echo v 1 -1 2 0 ": "both",
	} {
		_, err := script(t, body).Load(formula(cnf.Clause{1, 2})).Solve(t.Context())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestCancelEndsTheProgramAndItsChildren(t *testing.T) {
	scratch, fifo := t.TempDir(), filepath.Join(t.TempDir(), "alive")
	if err := exec.Command(testenv.Program(t, "mkfifo"), fifo).Run(); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", scratch)
	t.Setenv("ALIVE", fifo)
	ctx, cancel := context.WithCancel(t.Context())
	gone := make(chan error)
	go func() {
		alive, err := os.Open(fifo) // returns once the grandchild runs
		cancel()
		if err == nil {
			_, _ = alive.Read(make([]byte, 1)) // returns once it is gone
			err = alive.Close()
		}
		gone <- err
	}()
	_, err := script(t, `sleep 3600 >"$ALIVE" & wait`).Load(formula(cnf.Clause{1})).Solve(ctx)
	if left, _ := os.ReadDir(scratch); !errors.Is(err, context.Canceled) || len(left) > 0 || <-gone != nil {
		t.Errorf("got %v, and left %v behind", err, left)
	}
}

func TestSplitCommand(t *testing.T) {
	got, err := splitCommand(` "C:\My Tools\sat" -x='a b' '' $HOME;ls `)
	if want := []string{`C:\My Tools\sat`, "-x=a b", "", "$HOME;ls"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []string{" ", `a "b`} {
		if _, err := splitCommand(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
