package api

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// The statuses have their meanings in HTTP.
const (
	statusOK            = 200
	statusBadRequest    = 400
	statusNotFound      = 404
	statusUnprocessable = 422
	statusUnavailable   = 503
	statusTimeout       = 504
)

var errMalformed = errors.New("malformed request")

// A Reply is a status, and the JSON that Write writes.
type Reply struct {
	Status int
	// Err is the error that the JSON reports, or nil.
	Err    error
	answer any
}

// Failure returns the reply to a request that is turned down before, or apart from, its work.
func Failure(status int, format string, args ...any) Reply {
	return Reply{Status: status, Err: fmt.Errorf(format, args...)}
}

// replyTo takes any other error for a fault in the puzzle or file that the request carries.
func replyTo(err error) Reply {
	if errors.Is(err, errMalformed) {
		return Reply{Status: statusBadRequest, Err: err}
	}
	return Reply{Status: statusUnprocessable, Err: err}
}

// Write writes the reply's JSON.
func (r Reply) Write(w io.Writer) error {
	if r.Err != nil {
		r.answer = map[string]*fault{"error": faultOf(r.Err)}
	}
	if s, ok := r.answer.(stream); ok {
		return s.writeTo(w)
	}
	return json.NewEncoder(w).Encode(r.answer)
}

// A fault is an error as the API spells it.
type fault struct {
	Message string `json:"message"`
	// File is set if the place is in a file of data, or in a param's value.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func faultOf(err error) *fault {
	if at, ok := errors.AsType[*source.Error](err); ok {
		return &fault{forPage(at.Cause), forPage(at.File), at.Line, at.Column}
	}
	return &fault{Message: forPage(err.Error())}
}

// A stream is an answer whose one field is a long text. It is written as it is
// made, and so is never in memory as a whole.
type stream struct {
	field string
	write func(io.Writer) error
}

func (s stream) writeTo(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `{%q:"`, s.field)
	if err := s.write(jsonText{out}); err != nil {
		return err
	}
	fmt.Fprintln(out, `"}`)
	return out.Flush()
}

// A jsonText writes the inside of a JSON string. It goes by bytes, because a
// write may end in the middle of a character.
type jsonText struct{ out *bufio.Writer }

func (j jsonText) Write(text []byte) (n int, err error) {
	for _, b := range text {
		switch {
		case b == '\n':
			_, err = j.out.WriteString(`\n`)
		case b < ' ' || b == '"' || b == '\\':
			_, err = fmt.Fprintf(j.out, `\u%04x`, b)
		default:
			err = j.out.WriteByte(b)
		}
	}
	return len(text), err // a bufio.Writer repeats its first error
}
