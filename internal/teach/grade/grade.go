// Package grade judges somebody's own encoding of an exercise. It finds a
// solution that the encoding wrongly allows or forbids, or proves that there is
// none.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/solver"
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
	// Vacuous is Equivalent where neither side has a solution, as any contradiction would be.
	Vacuous Verdict = "vacuous"
	// WrongObjective is Equivalent where the two sides would choose other solutions as the best.
	WrongObjective Verdict = "wrong-objective"
)

// A Report is the judgement of one file.
type Report struct {
	File    string  `json:"file"`
	Verdict Verdict `json:"verdict"`
	// Sweep is the size that the report is about, as in "n=4", if a sweep has several.
	Sweep     string `json:"sweep,omitempty"`
	Numbering string `json:"numbering,omitempty"`
	Header    string `json:"header,omitempty"`
	// Givens counts the unit clauses that put a value in a cell. If the exercise
	// has no givens of its own, the verdict leaves them aside.
	Givens  int `json:"givens"`
	Extra   int `json:"extra_variables"`
	Clauses int `json:"clauses"`
	// Rules are those of a reference that is a model.
	Rules []RuleReport `json:"rules,omitzero"`
	// ConditionsMet is nil unless Options set a condition.
	ConditionsMet *bool `json:"conditions_met,omitempty"`
	// NoSolution is "exercise", "submission" or "both", if that is known to have none.
	NoSolution string `json:"no_solution,omitempty"`
	// Counterexample is the one that shows "too weak" if there is such a one, and
	// then Second may show "too strong".
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	Second         *Counterexample `json:"second_counterexample,omitempty"`
	// Notes name the usual slips, and say what was left undecided.
	Notes []string `json:"notes,omitempty"`
	Error string   `json:"error,omitempty"`
	// Score, MaxScore and tests are set by Mark.
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	tests    []Test
	findings

	// The first of the Notes are warnings, which a reader must see before all else.
	warnings int
	// caveat follows a verdict that would mislead on its own.
	caveat string
}

func (r *Report) warn(format string, args ...any) {
	r.Notes = slices.Insert(r.Notes, r.warnings, fmt.Sprintf(format, args...))
	r.warnings++
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Options say how to grade. The zero Options detect the numbering.
type Options struct {
	Numbering *Numbering
	// IgnoreCase takes S(m) for s(M).
	IgnoreCase bool
	// MaxClauses, if positive, and ClausesOnly are conditions on how the file is written.
	MaxClauses  int
	ClausesOnly bool
	// Solver is choose.Embedded() if it is nil.
	Solver solver.Solver
}

// Grade judges DIMACS, named atoms or a model, as read.Theory has read it. When ctx
// ends, what is not settled yet is Undecided.
func (e *Exercise) Grade(ctx context.Context, name string, t *theory.Theory, o Options) (Report, error) {
	o.Solver = cmp.Or(o.Solver, choose.Embedded())
	report, isJudged := e.compareHeaderModel(ctx, t, o)
	if !isJudged {
		var err error
		if report, err = e.compare(ctx, t, o, true); err != nil && ctx.Err() == nil {
			return Report{}, source.Position{File: name}.Errorf("%v", err)
		} else if err != nil {
			report.Verdict = Undecided
			report.noteOpen("it is right", ctx.Err())
		}
	}
	if report.File, report.Clauses = name, t.Formula.NumClauses(); t.File != nil {
		report.Header = t.HeaderVerdict()
	}
	report.checkConditions(t, o)
	return report, nil
}

// compare chooses the method. Two models with integers are compared by their variables. What
// that leaves open goes to the clauses, where the pigeonhole principle may settle it.
func (e *Exercise) compare(ctx context.Context, t *theory.Theory, o Options, withObjective bool) (Report, error) {
	report, pair := Report{Verdict: Undecided}, e.pairWith(t, o)
	byVariables := pair != nil && (!e.problem.HasOnlyAtoms() || !t.Problem.HasOnlyAtoms())
	if byVariables && e.tooWide != nil {
		report = pair.compare(ctx)
	} else if byVariables {
		half, cancel := shareOf(ctx, 2)
		defer cancel()
		report = pair.compare(half)
	}
	if report.Verdict == Undecided {
		var byClauses Report
		g, err := e.newGrading(ctx, t, o)
		if err == nil {
			byClauses, err = g.compare(ctx)
		}
		if err != nil && !byVariables {
			return Report{}, err
		} else if err == nil && (!byVariables || byClauses.Verdict != Undecided) {
			report = byClauses
		}
		if pair == nil && t.Problem != nil && e.problem.HasObjective() {
			pair = g.pairByAtoms()
		}
	}
	switch hasOwn := withObjective && t.Problem.HasObjective(); {
	case !e.problem.HasObjective() && hasOwn:
		report.note("the exercise has no objective, so the file's plays no part")
	case !e.problem.HasObjective():
	case pair == nil || !withObjective:
		report.note("clauses have no objective, so the verdict is about the rules alone")
	case report.Verdict == Equivalent:
		pair.compareObjectives(ctx, &report)
	}
	return report, nil
}

// shareOf gives a step one of so many parts of the time that is left, so that it cannot
// use up that of the steps after it.
func shareOf(ctx context.Context, parts int) (context.Context, context.CancelFunc) {
	if end, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(end)/time.Duration(parts))
	}
	return context.WithCancel(ctx)
}

// askBoth sets the verdict. The two questions are asked at once, so that a hard one cannot
// hide the other's answer.
func (r *Report) askBoth(tooWeak, tooStrong func() (*Counterexample, error)) {
	var forbidden *Counterexample
	var strongErr error
	var other sync.WaitGroup
	other.Go(func() { forbidden, strongErr = tooStrong() })
	allowed, weakErr := tooWeak()
	other.Wait()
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
	r.allowsOnlySolutions, r.allowsEverySolution = allowed == nil && weakErr == nil, forbidden == nil && strongErr == nil
	r.hasSolution = allowed != nil || r.allowsEverySolution // checkSolutions knows better
	r.noteOpen("it is too weak", weakErr)
	r.noteOpen("it is too strong", strongErr)
}

// noteOpen says why a question has no answer, unless err is nil.
func (r *Report) noteOpen(question string, err error) {
	if errors.Is(err, context.DeadlineExceeded) {
		r.note("whether %s is undecided: the time ran out", question)
	} else if err != nil {
		r.note("whether %s is undecided: %v", question, err)
	}
}
