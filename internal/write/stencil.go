package write

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A Stencil writes the answers to classic 9x9 puzzles with no allocation. It is
// traced from the output of a Writer, so the two cannot drift apart.
type Stencil struct {
	writer *writer
	// gap is what the format puts between two grids.
	gap                   string
	solved, unsatisfiable template
}

// A template is an entry with holes in it.
type template struct {
	head  []byte // what comes before the puzzle's number; nil if that is not shown
	body  []byte
	cells []int // where each cell's digit goes in body
}

// NewStencil returns a stencil of w's format, or false if the format has no
// fixed place for each cell, as in a compressed link or a picture.
func NewStencil(w Writer) (*Stencil, bool) {
	text, ok := w.(*writer)
	if !ok {
		return nil, false
	}
	s := &Stencil{writer: text}
	s.solved, s.unsatisfiable = text.trace(Solved), text.trace(Unsatisfiable)
	if text.always || bytes.Count(s.solved.body, []byte("\n")) > 1 {
		s.gap = text.between
	}
	return s, len(s.solved.cells) == 81 && s.unsatisfiable.body != nil
}

// trace finds the holes by writing entries that differ in nothing else. It
// returns the zero template if they differ in length.
func (w *writer) trace(status Status) (p template) {
	sample := func(number int, digit int) []byte {
		grid, _ := sudoku.FromGrid(slices.Repeat([][]int{slices.Repeat([]int{digit}, 9)}, 9)) // its shape is valid
		solution := &sudoku.Solution{Puzzle: grid, Grid: grid.Givens}
		text, _ := w.appendResult(nil, Result{Number: number, Status: status, Puzzle: grid, Solution: solution}) // no format refuses a classic grid
		return append(text, '\n')
	}
	base, otherNumber, otherDigits := sample(1, 1), sample(2, 1), sample(1, 2)
	if len(otherNumber) != len(base) || len(otherDigits) != len(base) {
		return p
	}
	start := 0
	for at := range base {
		if base[at] != otherNumber[at] {
			p.head, start = base[:at], at+1
		} else if base[at] != otherDigits[at] {
			p.cells = append(p.cells, at-start)
		}
	}
	p.body = base[start:]
	return p
}

// Append appends the answer to the puzzle with that number: its solution, or
// nil if it has none. It is safe for concurrent use.
func (s *Stencil) Append(out []byte, number int, solution *[81]byte) []byte {
	p := &s.solved
	if solution == nil {
		p = &s.unsatisfiable
	}
	out = append(out, s.gap...)
	if p.head != nil {
		out = strconv.AppendInt(append(out, p.head...), int64(number), 10)
	}
	out = append(out, p.body...)
	if solution != nil {
		p.fill(out[len(out)-len(p.body):], solution)
	}
	return out
}

func (p *template) fill(body []byte, solution *[81]byte) {
	cells := (*[81]int)(p.cells)
	if cells[80]-cells[0] > 80 {
		for i, at := range cells {
			body[at] = '0' + solution[i]
		}
		return
	}
	// The digits stand side by side, so eight go at once.
	const eightZeros = '0' * 0x0101_0101_0101_0101
	digits := (*[81]byte)(body[cells[0]:])
	for at := 0; at < 80; at += 8 {
		binary.LittleEndian.PutUint64(digits[at:at+8], binary.LittleEndian.Uint64(solution[at:at+8])+eightZeros)
	}
	digits[80] = '0' + solution[80]
}

// Write writes appended answers, after all that the Writer has written.
func (s *Stencil) Write(answers []byte) (int, error) {
	w, skip := s.writer, 0
	if !w.started {
		skip = len(s.gap)
	}
	w.started, w.inRows = true, s.gap != ""
	n, err := w.out.Write(answers[skip:])
	return skip + n, err
}
