package api

import (
	"context"
	"fmt"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/grade"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

type gradeRequest struct {
	problemRequest
	// Exercise is a name such as sudoku-9. Without one, the problem is the reference.
	Exercise string `json:"exercise"`
	// Numbering is detected if it is empty.
	Numbering string `json:"numbering"`
	// Data is the submission, and DataFrom its format if that cannot be told from it.
	Data     []byte `json:"data"`
	DataFrom string `json:"dataFrom"`
}

type gradeAnswer struct {
	Verdict         grade.Verdict      `json:"verdict"`
	Notes           []string           `json:"notes"`
	Rules           []grade.RuleReport `json:"rules,omitempty"`
	Puzzle          *view.View         `json:"puzzle"`
	Counterexamples []counterexample   `json:"counterexamples"`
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
	reference, err := r.reference(ctx)
	if err != nil {
		return gradeAnswer{}, err
	}
	report, err := r.gradeAgainst(ctx, reference)
	if err != nil {
		return gradeAnswer{}, err
	}
	v, err := reference.view()
	if err != nil {
		return gradeAnswer{}, err
	}
	answer := gradeAnswer{report.Verdict, []string{}, report.Rules, v, []counterexample{}}
	if report.Numbering != "" {
		answer.Notes = append(answer.Notes, "Numbering: "+report.Numbering+".")
	}
	if report.Givens > 0 {
		answer.Notes = append(answer.Notes, fmt.Sprintf("%d unit clauses are a puzzle's givens.", report.Givens))
	}
	answer.Notes = append(answer.Notes, lists.Map(report.Notes, forPage)...)
	for _, c := range []*grade.Counterexample{report.Counterexample, report.Second} {
		if c != nil {
			answer.Counterexamples = append(answer.Counterexamples, counterexampleOf(reference, c, len(v.Variables)))
		}
	}
	return answer, nil
}

func (r gradeRequest) reference(ctx context.Context) (problem, error) {
	if r.Exercise == "" {
		return r.parse(ctx, read.Either)
	}
	p, err := kind.Named(r.Exercise)
	if p == nil && err == nil {
		err = fmt.Errorf("there is no exercise %q", r.Exercise)
	}
	return problemOf(ctx, read.Item{Puzzle: p, Err: err}, 0)
}

func (r gradeRequest) gradeAgainst(ctx context.Context, reference problem) (report grade.Report, err error) {
	var options grade.Options
	if r.Numbering != "" {
		if options.Numbering, err = grade.ParseNumbering(r.Numbering); err != nil {
			return report, err
		}
	}
	submission, err := r.submission(ctx, reference)
	if err != nil {
		return report, err
	}
	exercise, err := grade.Of(ctx, reference.Item)
	if err != nil {
		return report, err
	}
	return exercise.Grade(ctx, "", submission, options)
}

// submission reads the file, once there is room to grade it against the reference.
func (r gradeRequest) submission(ctx context.Context, reference problem) (*theory.Theory, error) {
	m := readOptions{From: r.DataFrom, Params: r.Params, Files: r.Files, lenient: true}
	textbook := encode.Options{Encoding: encode.Extended}
	// Reading a model as clauses encodes it, so it is first read as it is, and measured.
	// Any fault in the file comes up again below.
	if item, err := m.only(ctx, r.Data, read.Either); err == nil {
		own, err := problemOf(ctx, item, 0)
		if err != nil {
			return nil, err
		}
		size, err := own.estimate(ctx, textbook)
		if err != nil {
			return nil, err
		}
		reference.bytes += own.bytes + bytesOf(size, perGradedClause)
	}
	if err := reference.reserveClauses(ctx, textbook, perGradedClause); err != nil {
		return nil, err
	}
	item, err := m.only(ctx, r.Data, read.Theories)
	return item.Theory, err
}

func counterexampleOf(reference problem, c *grade.Counterexample, variables int) counterexample {
	shown := counterexample{Shows: c.Shows, Text: c.Reason(), Variables: orEmpty(c.Vars), Candidates: make([][]int, variables)}
	for _, held := range c.Holds {
		shown.Candidates[held.Var] = append(shown.Candidates[held.Var], held.Value)
	}
	for v, held := range shown.Candidates {
		if isAtom := reference.model == nil || reference.model.IsBool(model.Var(v)); held == nil && isAtom {
			held = []int{0}
		}
		shown.Candidates[v] = orEmpty(held)
	}
	return shown
}
