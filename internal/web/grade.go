package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

type gradeRequest struct {
	puzzleRequest
	// Exercise is a name such as sudoku-9. Without one, the puzzle is the exercise.
	Exercise string `json:"exercise"`
	// Numbering is detected if it is empty.
	Numbering string `json:"numbering"`
	Data      []byte `json:"data"`
}

type gradeAnswer struct {
	Verdict         grade.Verdict    `json:"verdict"`
	Notes           []string         `json:"notes"`
	Puzzle          *view.View       `json:"puzzle"`
	Counterexamples []counterexample `json:"counterexamples"`
}

type counterexample struct {
	Shows grade.Verdict `json:"shows"`
	Text  string        `json:"text"`
	// Candidates are each variable's true values. A weak encoding may allow
	// none, or several.
	Candidates [][]int `json:"candidates"`
	// Variables are those of the broken rule, or of the guilty clause.
	Variables []model.Var `json:"variables"`
}

func serveGrade(ctx context.Context, r gradeRequest) (gradeAnswer, error) {
	p, err := r.exercise()
	if err != nil {
		return gradeAnswer{}, err
	}
	v, err := view.Of(p)
	if err != nil {
		return gradeAnswer{}, err
	}
	var options grade.Options
	if r.Numbering != "" {
		if options.Numbering, err = grade.ParseNumbering(r.Numbering); err != nil {
			return gradeAnswer{}, err
		}
	}
	report, err := gradeFile(ctx, p, r.Data, options)
	if err != nil {
		return gradeAnswer{}, err
	}
	answer := gradeAnswer{report.Verdict, []string{"Numbering: " + report.Numbering + "."}, v, []counterexample{}}
	if report.Givens > 0 {
		answer.Notes = append(answer.Notes, fmt.Sprintf("%d unit clauses are a puzzle's givens.", report.Givens))
	}
	answer.Notes = append(answer.Notes, report.Notes...)
	for _, c := range []*grade.Counterexample{report.Counterexample, report.Second} {
		if c != nil {
			answer.Counterexamples = append(answer.Counterexamples, counterexampleOn(v, c))
		}
	}
	return answer, nil
}

func (r gradeRequest) exercise() (puzzles.Puzzle, error) {
	if r.Exercise == "" {
		p, _, err := r.parse()
		return p, err
	}
	p, err := kind.Named(r.Exercise)
	if p == nil && err == nil {
		err = fmt.Errorf("there is no exercise %q", r.Exercise)
	}
	return p, err
}

func gradeFile(ctx context.Context, p puzzles.Puzzle, data []byte, options grade.Options) (grade.Report, error) {
	m, err := p.Model()
	if err != nil {
		return grade.Report{}, err
	}
	if err := checkEncodable(m); err != nil {
		return grade.Report{}, err
	}
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) { // it could unpack to far more than maxBody
		return grade.Report{}, errors.New("the file is gzipped: unpack it first")
	}
	submission, err := read.Theory("", bytes.NewReader(data), read.Options{})
	if err != nil {
		return grade.Report{}, err
	}
	exercise, err := grade.OfPuzzle(ctx, p)
	if err != nil {
		return grade.Report{}, err
	}
	return exercise.Grade(ctx, "", submission, options)
}

// counterexampleOn lays the grader's atoms, named as in "r1c2=9", on the board.
func counterexampleOn(v *view.View, c *grade.Counterexample) counterexample {
	shown := counterexample{Shows: c.Shows, Text: c.Reason(), Variables: []model.Var{}}
	shown.Candidates = listOf(v.Variables, func(x view.Variable) []int {
		held := []int{}
		for value := v.Low; value <= v.High; value++ {
			if slices.Contains(c.True, fmt.Sprintf("%s=%d", x.Name, value)) {
				held = append(held, value)
			}
		}
		return held
	})
	for _, s := range v.Layout.Slots {
		if v.Layout.Drawing != nil && slices.Contains(c.Cells, [2]int{s.Row, s.Column}) {
			shown.Variables = append(shown.Variables, s.Variable)
		}
	}
	return shown
}
