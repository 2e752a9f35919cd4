package minizinc

import (
	"context"
	"io"
	"strings"
	"testing"
)

// A stoppingReader ends a context when it is read.
type stoppingReader struct{ stop func() }

func (r stoppingReader) Read([]byte) (int, error) {
	r.stop()
	return 0, io.EOF
}

func TestTimeThatEndsWhileReadingGivesUnknown(t *testing.T) {
	text := strings.Repeat("constraint int_le(1, 2);\n", 10_000) + "solve satisfy;"
	for _, at := range []int{0, 30, len(text) / 2} {
		ctx, cancel := context.WithCancel(t.Context())
		var out strings.Builder
		err := Solve(ctx, &out, "f", io.MultiReader(strings.NewReader(text[:at]), stoppingReader{cancel}, strings.NewReader(text[at:])), Options{Solutions: 1})
		if err != nil || out.String() != "=====UNKNOWN=====\n" {
			t.Errorf("after %d bytes: got %q (%v)", at, &out, err)
		}
		cancel()
	}
}
