// Package jsonl writes JSON Lines, the same way for every command.
package jsonl

import (
	"encoding/json"
	"io"
)

// Write writes the value on one line. Signs such as < and & stay readable, since
// formulas are full of them and the line goes into no web page.
func Write(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
