package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write/view"
)

type readRequest struct {
	Text string `json:"text"`
	// Data is a file's bytes, in any text encoding. It takes the place of Text.
	Data []byte `json:"data"`
	// Number chooses among several puzzles, from 1.
	Number int `json:"number"`
}

// In a readAnswer a fault is no error: half-typed text is the usual input.
type readAnswer struct {
	Count    int        `json:"count"`
	Source   string     `json:"source,omitempty"`
	Puzzle   *view.View `json:"puzzle,omitempty"`
	Warnings []string   `json:"warnings"`
	Fault    *fault     `json:"fault,omitempty"`
}

func serveRead(ctx context.Context, r readRequest) (readAnswer, error) {
	var answer readAnswer
	input, number := []byte(r.Text), max(r.Number, 1)
	if r.Data != nil {
		input, answer.Source = r.Data, decodeText(r.Data)
	}
	chosen := read.Item{Err: errors.New("there is no puzzle in this text")}
	for item := range read.Items("", bytes.NewReader(input), read.Options{}) {
		if err := ctx.Err(); err != nil {
			return answer, err
		}
		if answer.Count++; answer.Count == number {
			chosen = item
		}
	}
	if 0 < answer.Count && answer.Count < number {
		chosen.Err = fmt.Errorf("there is no puzzle %d: the last is %d", number, answer.Count)
	}
	if chosen.Err == nil {
		answer.Puzzle, chosen.Err = view.Of(chosen.Puzzle)
	}
	if chosen.Err != nil {
		answer.Fault = faultOf(chosen.Err)
	}
	answer.Warnings = orEmpty(chosen.Warnings)
	return answer, nil
}

// decodeText turns a file in any encoding that Read knows into text.
func decodeText(data []byte) string {
	var text strings.Builder
	lines := source.NewLines("", bytes.NewReader(data))
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		text.WriteString(line.Text + "\n")
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// A textAnswer carries a puzzle as text.
type textAnswer struct {
	Puzzle string `json:"puzzle"`
}

// serveEdit returns a grid puzzle with other givens.
func serveEdit(_ context.Context, r positionRequest) (textAnswer, error) {
	p, err := r.parse()
	if err != nil {
		return textAnswer{}, err
	}
	grid, ok := kind.Can[view.Editable](p.puzzle)
	if !ok {
		return textAnswer{}, fmt.Errorf("a %s has no givens to edit", p.puzzle.Kind())
	}
	givens := make([]int, len(p.values))
	for _, entry := range p.entries() {
		givens[entry.Var] = entry.Values.Min()
	}
	edited, err := grid.WithGivens(givens)
	if err != nil {
		return textAnswer{}, err
	}
	return textAnswer{edited.String()}, nil
}
