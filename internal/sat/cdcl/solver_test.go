package cdcl

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

// pigeons puts n pigeons in n-1 holes, which is far too hard from 12 on.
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

// planted is random 3-SAT in which all variables true, and all false, are no help.
func planted(vars, clauses int) *cnf.Formula {
	r, f := tester{Rand: rand.New(rand.NewPCG(1, 2)), vars: vars}, new(cnf.Formula)
	hidden := func(l cnf.Lit) bool { return (l.Var()%2 == 0) == (l > 0) }
	for f.NumClauses() < clauses {
		if c := r.lits(3); hidden(c[0]) != hidden(c[1]) || hidden(c[1]) != hidden(c[2]) {
			f.Add(c...)
		}
	}
	return f
}

func TestAnswersAgreeWithMinisat(t *testing.T) {
	path := testenv.Program(t, "minisat")
	minisat := func(t *testing.T, f *cnf.Formula) bool {
		cmd := exec.Command(path, "-verb=0")
		cmd.Stdin = strings.NewReader(f.String())
		err := cmd.Run()
		if status := cmd.ProcessState.ExitCode(); status != 10 && status != 20 {
			t.Fatal(err)
		}
		return cmd.ProcessState.ExitCode() == 10
	}
	for seed := range seeds(12) {
		useAtRandom(t, 1000+seed, 40+int(seed%10)*12, Options{}, minisat)
	}
}

// The second solver also runs in the memory of the first.
func TestTheSameCallsGiveTheSameAnswers(t *testing.T) {
	f := planted(200, 880)
	for _, workers := range []int{1, 3} {
		var answers [2]cnf.Answer
		var stats [2]Stats
		for i := range answers {
			s := New(f, Options{Workers: workers})
			s.hurry()
			answers[i], _, _ = s.Solve(t.Context())
			if stats[i] = s.Stats(); (s.workerStats.Decisions > 0) != (workers > 1) {
				t.Errorf("%d workers: the others did %v", workers, s.workerStats)
			}
			s.Release()
		}
		if answers[0].Verdict != cnf.Satisfiable || !reflect.DeepEqual(answers[0], answers[1]) || stats[0] != stats[1] {
			t.Errorf("%d workers: %v with %v", workers, answers[0].Verdict, stats)
		}
	}
}

func TestSolvingGoesOnAfterItIsStopped(t *testing.T) {
	const easyWayOut = 1000
	f := new(cnf.Formula)
	for _, clause := range pigeons(14).Clauses() {
		f.Add(append(clause, easyWayOut)...)
	}
	for _, options := range []Options{{}, {Workers: 2}, {Method: DPLL}} {
		s := New(f, options)
		s.hurry()
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if answer, _, err := s.Solve(ctx, -easyWayOut); !errors.Is(err, context.DeadlineExceeded) || answer.Verdict != cnf.Unknown {
			t.Errorf("%+v: %v, %v", options, answer.Verdict, err)
		}
		cancel()
		before := s.stats.Conflicts
		s.Budget(300)
		if _, _, err := s.Solve(t.Context(), -easyWayOut); !errors.Is(err, ErrBudget) || s.stats.Conflicts != before+300 {
			t.Errorf("%+v: %v after %d conflicts", options, err, s.stats.Conflicts-before)
		}
		if answer, _, err := s.Solve(t.Context(), easyWayOut); err != nil || answer.Verdict != cnf.Satisfiable {
			t.Errorf("%+v: then %v, %v", options, answer.Verdict, err)
		}
	}
}

func TestAPreferredSolutionIsFoundWithNoConflict(t *testing.T) {
	s := New(planted(500, 2500), Options{})
	for v := range cnf.Lit(250) {
		s.Prefer(2*v+2, -(2*v + 1))
	}
	if answer, _, err := s.Solve(t.Context()); err != nil || answer.Verdict != cnf.Satisfiable || s.Stats().Conflicts > 0 {
		t.Errorf("%v, %v after %v", answer.Verdict, err, s.Stats())
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAProofThatCannotBeWrittenIsAnError(t *testing.T) {
	for _, n := range []cnf.Lit{3, 14} {
		if _, _, err := New(pigeons(n), Options{Proof: fullDisk{}}).Solve(t.Context()); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%d pigeons: %v", n, err)
		}
	}
}

func TestLRATRefusesMoreClausesThanItHasIDsFor(t *testing.T) {
	s := New(formula(cnf.Clause{1, 2}), Options{Proof: io.Discard, LRAT: true, LaterClauses: 1})
	for _, want := range []error{nil, nil, errNoIDs, errNoIDs} {
		if _, _, err := s.Solve(t.Context()); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		s.Add(1, 3)
	}
}

func TestNumbersAreWrittenAsStrconvDoes(t *testing.T) {
	digitsOnce.Do(fillDigits)
	for power := int64(1); power < 1e18; power *= 10 {
		for _, n := range []int64{power, power + 1, 10*power - 1, 7*power + power/3} {
			if got := string(appendNumber([]byte("x"), n)); got != "x"+strconv.FormatInt(n, 10)+" " {
				t.Errorf("%d is written %q", n, got)
			}
		}
	}
}
