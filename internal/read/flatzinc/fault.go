package flatzinc

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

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

// An unboundedError refuses an integer with no bounds.
type unboundedError struct{ error }

func (e unboundedError) Unwrap() error { return e.error }

// An interruption is raised like a fault, when the context is done.
type interruption struct{ error }

func fail(at int, format string, args ...any) {
	panic(fault{at: at, cause: fmt.Sprintf(format, args...)})
}

func stopIfDone(ctx context.Context) {
	if ctx.Err() != nil {
		panic(interruption{context.Cause(ctx)})
	}
}

// catch is deferred, and turns what was raised back into an error.
func catch(name, text string, err *error) {
	switch raised := recover().(type) {
	case nil:
	case interruption:
		*err = raised.error
	case fault:
		before := text[:raised.at]
		line := before[strings.LastIndexByte(before, '\n')+1:]
		at := source.Position{File: name, Line: 1 + strings.Count(before, "\n"), Column: 1 + utf8.RuneCountInString(line)}
		if *err = at.Errorf("%s", raised.cause); raised.unbounded {
			*err = unboundedError{*err}
		}
	default:
		panic(raised)
	}
}
