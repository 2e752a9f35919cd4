package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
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
	// Any admits models, formulas and DIMACS, which have no board to play on.
	Any bool `json:"any"`
	readOptions
}

// In a readAnswer a fault is no error: half-typed text is the usual input.
type readAnswer struct {
	Count    int        `json:"count"`
	Source   string     `json:"source,omitempty"`
	Puzzle   *view.View `json:"puzzle,omitempty"`
	Warnings []string   `json:"warnings"`
	Params   []param    `json:"params,omitempty"`
	Fault    *fault     `json:"fault,omitempty"`
}

func serveRead(ctx context.Context, r readRequest) (readAnswer, error) {
	var answer readAnswer
	input, number, want := []byte(r.Text), max(r.Number, 1), read.Puzzles
	if r.Data != nil {
		input, answer.Source = r.Data, decodeText(r.Data)
	}
	if r.Any {
		want = read.Either
	}
	inputBytes, err := r.reserveReading(ctx, len(input))
	if err != nil {
		return answer, err
	}
	var passedOver []error
	r.warn = func(warning error) { passedOver = append(passedOver[:min(len(passedOver), maxWarnings-1)], warning) }
	chosen := read.Item{Err: errNoPuzzle}
	for item := range r.items(ctx, input, want) {
		if answer.Count++; answer.Count == number {
			chosen = item
		}
	}
	if err := ctx.Err(); err != nil {
		return answer, err
	}
	if 0 < answer.Count && answer.Count < number {
		chosen.Err = fmt.Errorf("there is no puzzle %d: the last is %d", number, answer.Count)
	}
	p, err := problemOf(ctx, chosen, inputBytes)
	if errors.Is(err, ErrNoRoom) {
		return answer, err
	}
	if err == nil {
		answer.Puzzle, err = p.view()
	}
	if err != nil {
		answer.Fault = faultOf(err)
	}
	answer.Warnings = append(lists.Map(p.Warnings, forPage), lists.Map(p.doubts(passedOver), spellWarning)...)
	answer.Params = paramsOf(ctx, p, cmp.Or(r.Text, answer.Source))
	return answer, nil
}

// maxWarnings is as many as anybody reads.
const maxWarnings = 20

// doubts returns the warnings that have positions, after those given.
func (p problem) doubts(earlier []error) []error {
	doubts := slices.Concat(earlier, p.Doubts)
	if p.Theory != nil {
		doubts = append(doubts, p.Theory.Warnings...)
	}
	return doubts[:min(len(doubts), maxWarnings)]
}

func spellWarning(warning error) string {
	f := faultOf(warning)
	switch {
	case f.File != "":
		return source.Position{File: f.File, Line: f.Line}.String() + ": " + f.Message
	case f.Line != 0:
		return fmt.Sprintf("Line %d: %s", f.Line, f.Message)
	}
	return f.Message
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
