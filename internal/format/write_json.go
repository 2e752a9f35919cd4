package format

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/queens"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// jsonEntry appends an object. It is built by hand so that its keys, and a
// cryptarithm's letters, keep their order.
func jsonEntry(out []byte, r Result) ([]byte, error) {
	out = fmt.Appendf(out, `{"puzzle":%d,"status":"%s"`, r.Number, r.Status)
	p, isGrid := r.Puzzle.(*sudoku.Puzzle)
	switch {
	case r.Status == Failed || r.Status == Unknown:
		if r.Err != nil {
			out = appendString(append(out, `,"error":`...), r.Err.Error())
		}
	case isGrid:
		if err := keepsRules(p, r.Status == Unsolved); err != nil {
			return nil, err
		}
		out = appendGrid(append(out, `,"grid":`...), gridOf(p, r))
		if s, ok := r.Solution.(*sudoku.Solution); ok && r.Status == Unsolved {
			out = appendGrid(append(out, `,"solution":`...), s.Grid)
		}
	case r.Status == Solved:
		out = appendSolution(out, r)
	case r.Status == Unsolved:
		out = appendString(append(out, `,"text":`...), r.Puzzle.String())
		if r.Solution != nil {
			out = appendString(append(out, `,"solution":`...), r.Solution.String())
		}
	}
	return append(out, '}'), nil
}

func appendSolution(out []byte, r Result) []byte {
	switch s := r.Solution.(type) {
	case queens.Solution:
		return append(appendCells(append(out, `,"queens":[`...), s, ",", "0", ""), ']')
	case *cryptarithm.Solution:
		out = append(out, `,"letters":{`...)
		digits := s.Digits()
		for i, letter := range s.Letters() {
			out = fmt.Appendf(appendString(out, letter), ":%d,", digits[i])
		}
		out = append(bytes.TrimSuffix(out, []byte(",")), '}')
	}
	return appendString(append(out, `,"text":`...), r.Solution.String())
}

func appendGrid(out []byte, grid [][]int) []byte {
	out = append(out, '[')
	for _, row := range grid {
		out = append(appendCells(append(out, '['), row, ",", "0", "null"), "],"...)
	}
	return append(out[:len(out)-1], ']')
}

func appendString(out []byte, text string) []byte {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string encodes, and a buffer takes it
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}
