package flatzinc

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A fault is an error at an offset of the text. The parser and the translator raise it
// with panic, which spares each of their many small steps an error result.
type fault struct {
	at    int
	cause string
	// unbounded is set if the cause is an integer with no bounds.
	unbounded bool
}

// An UnboundedError refuses a file for an integer with no bounds. A Restriction with a
// Range may still give some of its solutions.
type UnboundedError struct{ error }

func (e UnboundedError) Unwrap() error { return e.error }

// An interruption is raised like a fault, when the time or the memory has run out.
type interruption struct{ error }

func fail(at int, format string, args ...any) {
	panic(fault{at: at, cause: fmt.Sprintf(format, args...)})
}

func stopOn(err error) {
	if err != nil {
		panic(interruption{err})
	}
}

// The least that a variable or a rule takes, and a part of a rule. What they take beyond
// that shows at the next look at the heap.
const (
	bytesPerItem = 200
	bytesPerPart = 50
)

// An allowance is the time and the memory that reading may take.
type allowance struct {
	ctx context.Context
	// unchecked is how many bytes were reserved since the last look at the limits.
	unchecked int
}

// reserve is called before count things of that size are made.
func (a *allowance) reserve(count, bytesEach int) {
	const bytesPerCheck = 1 << 20
	if a.unchecked += count * bytesEach; a.unchecked >= bytesPerCheck {
		stopOn(limit.Reserve(a.ctx, a.unchecked, 1))
		a.unchecked = 0
	}
}

// catch is deferred, and turns what was raised back into an error.
func (f File) catch(err *error) {
	switch raised := recover().(type) {
	case nil:
	case interruption:
		*err = named(f.name, raised.error)
	case fault:
		before := f.text[:raised.at]
		line := before[strings.LastIndexByte(before, '\n')+1:]
		at := source.Position{File: f.name, Line: 1 + strings.Count(before, "\n"), Column: 1 + utf8.RuneCountInString(line)}
		if *err = at.Errorf("%s", raised.cause); raised.unbounded {
			*err = UnboundedError{*err}
		}
	default:
		panic(raised)
	}
}

// named adds the name of the file to the error for a lack of memory.
func named(name string, err error) error {
	if name != "" && errors.Is(err, limit.ErrMemory) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}
