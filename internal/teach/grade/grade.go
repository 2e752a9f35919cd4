// Package grade judges somebody's own encoding of an exercise. It finds a
// solution that the encoding wrongly allows or forbids, or proves that there is
// none.
package grade

import (
	"context"
	"errors"
	"fmt"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A Verdict compares an encoding's solutions with the exercise's.
type Verdict string

// The verdicts. Equivalent is always proved.
const (
	Equivalent Verdict = "equivalent"
	TooWeak    Verdict = "too-weak"
	TooStrong  Verdict = "too-strong"
	Both       Verdict = "both"
	Undecided  Verdict = "undecided"
	Unreadable Verdict = "error"
)

// A Report is the judgement of one file.
type Report struct {
	File      string     `json:"file"`
	Verdict   Verdict    `json:"verdict"`
	Numbering string     `json:"numbering,omitempty"`
	Header    cnf.Header `json:"header,omitempty"`
	// Givens counts the unit clauses that put a value in a cell. If the exercise
	// has no givens of its own, the verdict leaves them aside.
	Givens int `json:"givens"`
	Extra  int `json:"extra_variables"`
	// Counterexample is the one that shows "too weak" if there is such a one, and
	// then Second may show "too strong".
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	Second         *Counterexample `json:"second_counterexample,omitempty"`
	// Notes name the usual slips, and say what was left undecided.
	Notes []string `json:"notes,omitempty"`
	Error string   `json:"error,omitempty"`
}

// Options say how to grade. The zero Options detect the numbering.
type Options struct {
	Numbering *Numbering
}

// Grade judges a file as theory.Read has read it. When ctx ends, what is not
// settled yet is Undecided.
func (e *Exercise) Grade(ctx context.Context, name string, t *theory.Theory, o Options) (Report, error) {
	r, err := e.chooseReading(ctx, t, o.Numbering)
	if ctx.Err() != nil {
		report := Report{File: name}
		report.conclude(nil, nil, ctx.Err(), ctx.Err())
		return report, nil //nolint:nilerr // running out of time is a verdict
	} else if err != nil {
		return Report{}, source.Position{File: name}.Errorf("%v", err)
	}
	var notes []string
	if r.slipOf != nil {
		notes = append(notes, fmt.Sprintf("off by one: the variables fit %s, where %s is usual; to judge the file as it is numbered, give --numbering %[1]s", r.name, r.slipOf.name))
		r = r.slipOf
	}
	s := e.newSubmission(t, r)
	report := Report{
		File: name, Numbering: r.name, Givens: len(s.givens),
		Extra: s.rules.NumVars() - len(e.atoms), Notes: append(notes, e.slips(s)...),
	}
	if t.File != nil {
		report.Header = t.File.Header
	}

	// The two questions share the time, so that a hard one cannot hide the other's answer.
	var forbidden *Counterexample
	strong := make(chan error, 1)
	go func() {
		var err error
		forbidden, err = e.tooStrong(ctx, s)
		strong <- err
	}()
	allowed, weakErr := e.tooWeak(ctx, s)
	strongErr := <-strong
	report.conclude(allowed, forbidden, weakErr, strongErr)
	if report.Verdict == Both && report.Extra > 0 && len(notes) == 0 && o.Numbering == nil && t.Atoms == nil && e.side > 0 {
		report.Notes = append(report.Notes, "if the file has another numbering, give it with --numbering")
	}
	return report, nil
}

func (r *Report) conclude(allowed, forbidden *Counterexample, weakErr, strongErr error) {
	switch {
	case allowed != nil && forbidden != nil:
		r.Verdict, r.Counterexample, r.Second = Both, allowed, forbidden
	case allowed != nil:
		r.Verdict, r.Counterexample = TooWeak, allowed
	case forbidden != nil:
		r.Verdict, r.Counterexample = TooStrong, forbidden
	case weakErr != nil || strongErr != nil:
		r.Verdict = Undecided
	default:
		r.Verdict = Equivalent
	}
	for i, err := range []error{weakErr, strongErr} {
		if errors.Is(err, context.DeadlineExceeded) {
			err = errors.New("the time ran out")
		}
		if err != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("whether it is too %s is undecided: %v", [...]string{"weak", "strong"}[i], err))
		}
	}
}

func (e *Exercise) tooWeak(ctx context.Context, s *submission) (*Counterexample, error) {
	values, err := e.outside(ctx, s.rules, e.rules)
	if values == nil {
		return nil, err
	}
	c := e.counterexample(TooWeak, s, values)
	c.Rule, c.Cells = e.brokenRule(ctx, values)
	return c, nil
}

func (e *Exercise) tooStrong(ctx context.Context, s *submission) (*Counterexample, error) {
	values, err := e.outside(ctx, e.rules, s.rules)
	if values == nil {
		return nil, err
	}
	c := e.counterexample(TooStrong, s, values)
	for _, i := range e.guiltyClauses(ctx, s.rules, values) {
		statement := s.source.StatementOf(s.clauseOf[i])
		if len(c.Lines) == 0 {
			c.Line, c.Clause, c.Meaning = statement.At.Line, s.source.Text(statement), e.spell(s.rules.Clause(i))
			c.Cells = e.cellsOf(s.rules.Clause(i))
		}
		if len(c.Lines) == 0 || c.Lines[len(c.Lines)-1] != statement.At.Line {
			c.Lines = append(c.Lines, statement.At.Line)
		}
	}
	return c, nil
}
