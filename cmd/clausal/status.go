package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"golang.org/x/term"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A status is an exit status. Over several puzzles the highest wins.
type status int

const (
	statusYes      status = 0
	statusNo       status = 1
	statusBadInput status = 2
	statusGaveUp   status = 3
	// These are what a shell reports for a program that the signal has killed.
	statusInterrupted status = 130
	statusClosedPipe  status = 141
)

// maxMessages keeps a million bad lines from printing a million messages.
const maxMessages = 20

// An app is one run of the program. In a batch, only steps that run in order
// may call its methods, other than note, say and those that find inputs.
type app struct {
	stdin, stdout, stderr *os.File

	status   status
	progress *progress
	// Errors are counted apart from notes, so that notes cannot crowd them out.
	errors int
	notes  atomic.Int64
	// hasBest is set once an optimiser has a solution, which Ctrl-C must not lose.
	hasBest atomic.Bool
	// read holds the fs.FileInfo of each input file by its name.
	read sync.Map
	// data has the names of the --data files.
	data []string
	// args is how many arguments the command has, beside its flags.
	args   int
	unused unusedFlags
}

// raise makes the exit status at least s.
func (a *app) raise(s status) { a.status = max(a.status, s) }

// fail reports an error that the command goes on after.
func (a *app) fail(s status, err error) {
	a.raise(s)
	a.unused.excuse() // the input at fault may be the one that a flag was meant for
	if a.errors++; a.errors <= maxMessages {
		a.say(describe(err))
	}
}

// note reports something about one puzzle that is no error.
func (a *app) note(format string, args ...any) {
	if a.notes.Add(1) <= maxMessages {
		a.say(fmt.Sprintf(format, args...))
	}
}

// say writes a message. It may quote the input, which must not steer a terminal.
func (a *app) say(message string) {
	a.progress.clear()
	fmt.Fprintln(a.stderr, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, message))
}

// describe starts a message with its position, or else with the program's name.
func describe(err error) string {
	// ErrUnsupported picks the exit status. Its own words add nothing to the cause.
	message := strings.TrimSuffix(err.Error(), ": "+errors.ErrUnsupported.Error())
	if _, ok := errors.AsType[*source.Error](err); ok {
		return message
	}
	return "clausal: " + message
}

// A gaveUpError is an error that ends a command with statusGaveUp. Any other
// error that a command returns is bad usage or bad input.
type gaveUpError struct{ error }

func (e gaveUpError) Unwrap() error { return e.error }

// conclude reports what ended the command, and returns the exit status.
func (a *app) conclude(ctx context.Context, err error) status {
	if hidden := max(a.errors-maxMessages, 0) + max(int(a.notes.Load())-maxMessages, 0); hidden > 0 {
		a.say(fmt.Sprintf("clausal: %d more messages are not shown", hidden))
	}
	switch {
	case err == nil:
		return a.status
	case ctx.Err() != nil:
		return statusInterrupted
	case isClosedPipe(runtime.GOOS, err):
		return statusClosedPipe
	}
	a.say(describe(err))
	if _, ok := errors.AsType[gaveUpError](err); ok || errors.Is(err, context.DeadlineExceeded) {
		return statusGaveUp
	}
	return statusBadInput
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
