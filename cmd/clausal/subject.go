package main

import (
	"bytes"
	"fmt"
	"io"

	"github.com/clausal-sat/clausal/internal/format"
	"github.com/clausal-sat/clausal/internal/grade"
	"github.com/clausal-sat/clausal/internal/logic"
)

// maxSubject bounds what is held in memory to be read twice.
const maxSubject = 128 << 20

// A subject is the input of a command that takes one puzzle or one theory.
type subject struct {
	format.Item
	theory *logic.Theory
}

// readSubject reads a puzzle, a name such as sudoku-9, or else a theory. The
// advice is for an input with several puzzles.
func (a *app) readSubject(args []string, options format.Options, method logic.Method, advice string) (s subject, err error) {
	if len(args) == 1 && !exists(args[0]) {
		if s.Puzzle, err = grade.Builtin(args[0]); s.Puzzle != nil || err != nil {
			return s, err
		}
		if isFormula(args[0]) && logic.HasConnective(args[0]) && !format.LooksLikePuzzle(args[0]) {
			s.theory, err = a.readTheory(args[0], false, method)
			return s, err
		}
	}
	inputs, err := a.findInputs(args)
	if err != nil {
		return s, err
	}
	if len(inputs) > 1 || a.typed(inputs[0]) || options.From != "" {
		s.Item, err = a.onlyItem(inputs, options, advice)
		return s, err
	}
	text, err := inputs[0].hold()
	if err != nil {
		return s, err
	}
	if !logic.Resembles(text) {
		s.Item, err = a.onlyItem(inputs, options, advice)
	} else if s.theory, err = logic.Read(inputs[0].name, bytes.NewReader(text), method); err == nil {
		a.warnOf(s.theory.Warnings)
	}
	return s, err
}

// hold reads the input into memory, where it can be opened again.
func (in *input) hold() ([]byte, error) {
	r, err := in.open()
	if err != nil {
		return nil, cannotRead(in.name, err)
	}
	defer func() { _ = r.Close() }() // it was only read
	text, err := io.ReadAll(io.LimitReader(r, maxSubject+1))
	if err == nil && len(text) > maxSubject {
		err = fmt.Errorf("it is longer than the limit of %d MB", maxSubject>>20)
	}
	if err != nil {
		return nil, cannotRead(in.name, err)
	}
	in.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil }
	return text, nil
}
