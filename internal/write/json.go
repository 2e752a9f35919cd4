package write

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/clausal-sat/clausal/puzzles"
)

// Entries of JSON are appended piece by piece, so that their keys keep their order
// and a long batch allocates nothing.

// appendHeading opens the object of a result.
func appendHeading(out []byte, number int, status Status) []byte {
	out = strconv.AppendInt(append(out, `{"puzzle":`...), int64(number), 10)
	return append(append(append(out, `,"status":"`...), status...), '"')
}

// SweepOf returns the values that a sweep gave the puzzle's params, as in "n=4,seed=1",
// or "" if it is no part of one.
func SweepOf(p puzzles.Puzzle) string {
	if swept, ok := p.(interface{ Point() string }); ok {
		return swept.Point()
	}
	return ""
}

func appendSweep(out []byte, sweep string) []byte {
	if sweep == "" {
		return out
	}
	return AppendField(out, "sweep", sweep)
}

// appendClaims appends what a result says beyond its solution.
func appendClaims(out []byte, r Result) []byte {
	if r.Objective != nil {
		out = AppendField(AppendField(out, "objective", *r.Objective), "optimal", r.Optimal)
		out = AppendField(out, "bound", r.Bound)
	}
	if r.Certified {
		out = append(out, certified...)
	}
	return out
}

const certified = `,"certified":true`

// AppendField appends a field to an object that has one already. The value is a
// string, a number, a Boolean, or a list or json.RawMessage of those.
func AppendField(out []byte, key string, value any) []byte {
	return AppendValue(append(AppendValue(append(out, ','), key), ':'), value)
}

// AppendValue appends a value of the types that AppendField takes.
func AppendValue(out []byte, value any) []byte {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // these types always encode, and a buffer takes anything
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}
