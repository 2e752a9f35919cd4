package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

func TestWindowsExpandsWildcards(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"class/a.cnf", "class/B[1].CNF", "class/notes.txt", "late/c.cnf"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ args, want []string }{
		{[]string{"grade", "class/*.cnf"}, []string{"grade", "class/B[1].CNF", "class/a.cnf"}},
		{[]string{"*/?.cnf", "class/b[1].*"}, []string{"class/a.cnf", "late/c.cnf", "class/B[1].CNF"}},
		{[]string{"AB*C=DE", "none/*", "-o", "class/*"}, []string{"AB*C=DE", "none/*", "-o", "class/*"}},
	} {
		got := expandWildcards("windows", c.args)
		if !slices.EqualFunc(got, c.want, func(a, b string) bool { return filepath.ToSlash(a) == b }) {
			t.Errorf("%q: got %q, want %q", c.args, got, c.want)
		}
		if got := expandWildcards("linux", c.args); !slices.Equal(got, c.args) {
			t.Errorf("the shell has had its turn, yet %q became %q", c.args, got)
		}
	}
}

func TestWindowsHasItsOwnKeysAndErrors(t *testing.T) {
	if got := fmt.Sprint(endOfInputOn("windows"), ", ", endOfInputOn("darwin")); got != "Ctrl-Z and Enter, Ctrl-D" {
		t.Errorf("the keys are %s", got)
	}
	closing := &fs.PathError{Op: "write", Path: "/dev/stdout", Err: syscall.Errno(232)}
	if !isClosedPipe("windows", closing) || isClosedPipe("linux", closing) || !isClosedPipe("linux", syscall.EPIPE) {
		t.Error("a closed pipe is not told by the system's own number")
	}
}

// stuck is a puzzle whose model takes until the channel is closed.
type stuck struct {
	puzzles.Puzzle
	release chan struct{}
}

func (s stuck) Model() (*model.Model, error) {
	<-s.release
	return new(model.Model), nil
}

func TestTheTimeLimitReachesModelBuilding(t *testing.T) {
	p := stuck{release: make(chan struct{})}
	defer close(p.release)
	b := puzzleBatch{flags: &batchFlags{workFlags: workFlags{timeout: duration(time.Millisecond)}}}
	b.work = func(context.Context, *job) error { return errors.New("the work began without a model") }
	j := new(job)
	j.Puzzle = p
	if err := b.attempt(t.Context(), j); !errors.As(err, new(gaveUpError)) {
		t.Errorf("got %v, want it to give up", err)
	}
}
