package web

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A refusal is an error with its HTTP status. Any other error is taken for a
// fault in the puzzle or file that the request carries.
type refusal struct {
	status int
	reason string
}

func (r *refusal) Error() string { return r.reason }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// A fault is an error as the API spells it.
type fault struct {
	Message string `json:"message"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
}

func faultOf(err error) *fault {
	if at, ok := errors.AsType[*source.Error](err); ok {
		return &fault{at.Cause, at.Line, at.Column}
	}
	return &fault{Message: err.Error()}
}

func writeError(w http.ResponseWriter, err error) {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = refuse(http.StatusRequestEntityTooLarge, "a request may hold at most %d MiB", large.Limit>>20)
	}
	status := http.StatusUnprocessableEntity
	if r, ok := errors.AsType[*refusal](err); ok {
		status = r.status
	}
	writeJSON(w, status, map[string]*fault{"error": faultOf(err)})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	// Writing fails only when the client has gone.
	if s, ok := value.(stream); ok {
		_ = s.writeTo(w)
	} else {
		_ = json.NewEncoder(w).Encode(value)
	}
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
