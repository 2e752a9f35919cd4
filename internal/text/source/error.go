// Package source is about input as text: its encoding, positions in it, and
// limits on it.
package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
)

// A Position is a place in an input. Line and Column count from 1, Column in
// characters, and are 0 where they are not known.
type Position struct {
	File         string
	Line, Column int
}

// String returns file:line:column, without the parts that are not known.
func (p Position) String() string {
	text := p.File
	for _, n := range []int{p.Line, p.Column} {
		if n == 0 {
			break
		}
		if text != "" {
			text += ":"
		}
		text += strconv.Itoa(n)
	}
	return text
}

// An Error is a fault in the input. It is public as clausal.InputError, so it
// has the fields of a Position rather than one of this package's types.
type Error struct {
	File         string
	Line, Column int
	Cause        string
}

// PositionOf returns the place of the fault.
func PositionOf(e *Error) Position { return Position{e.File, e.Line, e.Column} }

// Errorf returns an *Error at the position.
func (p Position) Errorf(format string, args ...any) *Error {
	return &Error{p.File, p.Line, p.Column, fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if at := PositionOf(e).String(); at != "" {
		return at + ": " + e.Cause
	}
	return e.Cause
}

// CannotRead returns the error of an input that cannot be opened or read to its end.
// The end of a context is no fault of the input, and stays what it is.
func CannotRead(name string, err error) error {
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Position{File: name}.Errorf("cannot read: %v", err)
}
