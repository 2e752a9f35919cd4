package web

import (
	"encoding/json"
	"errors"
	"fmt"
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
	_ = json.NewEncoder(w).Encode(value) // it fails only when the client has gone
}
