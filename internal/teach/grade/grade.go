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

	"github.com/clausal-sat/clausal/cnf"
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
)

// A Report is the judgement of one file.
type Report struct {
	File      string     `json:"file"`
	Verdict   Verdict    `json:"verdict"`
	Numbering string     `json:"numbering,omitempty"`
	Header    cnf.Header `json:"header,omitempty"`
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

	// The first of the Notes are warnings, which a reader must see before all else.
	warnings int
	// but qualifies a verdict that would mislead on its own.
	but string
}

func (r *Report) warn(format string, args ...any) {
	r.Notes = slices.Insert(r.Notes, r.warnings, fmt.Sprintf(format, args...))
	r.warnings++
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

// A grading is the work on one file.
type grading struct {
	*Exercise
	solver solver.Solver
	file   *submission
	// crossings are what the pigeonhole principle can be applied to.
	crossings []pigeonhole
}

// Grade judges DIMACS, named atoms or a model, as read.Theory has read it. When ctx
// ends, what is not settled yet is Undecided.
func (e *Exercise) Grade(ctx context.Context, name string, t *theory.Theory, o Options) (Report, error) {
	report := Report{File: name, Clauses: t.Formula.NumClauses()}
	if t.File != nil {
		report.Header = t.File.Header
	}
	r, notes, err := e.chooseReading(ctx, t, o)
	report.Notes = notes
	switch {
	case ctx.Err() != nil:
		report.conclude(nil, nil, ctx.Err(), ctx.Err())
	case err != nil:
		return Report{}, source.Position{File: name}.Errorf("%s", e.withHints(err, t))
	default:
		g := &grading{Exercise: e, solver: cmp.Or(o.Solver, choose.Embedded()), file: e.newSubmission(t, r)}
		g.judge(ctx, &report)
		if report.Verdict == Both && report.Extra > 0 && len(notes)+report.warnings == 0 && o.Numbering == nil && t.Atoms == nil && e.side > 0 {
			report.Notes = append(report.Notes, "if the file has another numbering, give it with --numbering")
		}
	}
	report.checkConditions(t, o)
	return report, nil
}

func (g *grading) judge(ctx context.Context, report *Report) {
	s := g.file
	report.Numbering, report.Givens, report.Extra = s.reading.name, len(s.givens), s.rules.NumVars()-len(g.atoms)
	report.Notes = append(report.Notes, g.slips(s)...)

	reference, file := g.projections(ctx)
	g.crossings = g.pigeonholes(reference, file)

	// The two questions share the time, so that a hard one cannot hide the other's answer.
	var inReference *search
	var forbidden *Counterexample
	var strongErr error
	var both sync.WaitGroup
	both.Go(func() {
		inReference = g.newSearch(ctx, reference)
		forbidden, strongErr = g.tooStrong(ctx, inReference, file)
	})
	inFile := g.newSearch(ctx, file)
	allowed, weakErr := g.tooWeak(ctx, inFile, reference)
	if g.problem != nil {
		report.Rules = g.impliedRules(ctx, inFile, allowed == nil && weakErr == nil)
	}
	both.Wait()
	report.conclude(allowed, forbidden, weakErr, strongErr)

	isRight := report.Verdict == Equivalent
	if size := g.otherSize(s.source, s.reading); size != "" && !isRight {
		report.warn("%s", size)
	}
	g.lookForSolutions(ctx, report, inReference, inFile)
	report.Notes = append(report.Notes, g.nearMisses(s.source, s.reading, !isRight)...)
	if g.problem.HasObjective() || s.source.Problem.HasObjective() {
		report.Notes = append(report.Notes, "the verdict is about the rules alone: objectives are not compared")
	}
}

// projections removes the extra variables of the two sides, each on a core of its own.
func (g *grading) projections(ctx context.Context) (reference, file *projection) {
	var both sync.WaitGroup
	both.Go(func() { reference = g.reference(ctx) })
	file = project(ctx, g.file.rules, len(g.atoms))
	if t := g.file.source; t.Problem != nil && len(g.file.givens) == 0 {
		m, _ := t.Problem.Model() // a Problem is well formed
		file.stated = stateRules(t.Problem, m, t.NumAtoms(), g.file.reading)
	}
	both.Wait()

	// Counterexamples can be found without the file's projection, so it must leave them
	// time. A file for another size is all but sure to have one.
	parts := 2
	if g.otherSize(g.file.source, g.file.reading) != "" {
		parts = 20
	}
	share, cancel := shareOf(ctx, parts)
	defer cancel()
	var refined *projection
	both.Go(func() { refined = file.against(share, reference) })
	compared := reference.against(ctx, file)
	both.Wait()
	return compared, refined
}

func (e *Exercise) reference(ctx context.Context) *projection {
	if known := e.projected.Load(); known != nil {
		return known
	}
	p := project(ctx, e.rules, len(e.atoms))
	if e.problem != nil {
		m, _ := e.problem.Model() // a Problem is well formed
		p.stated = stateRules(e.problem, m, len(e.atoms), e.denseReading())
	}
	if ctx.Err() == nil {
		e.projected.Store(p)
	}
	return p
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

func (g *grading) tooWeak(ctx context.Context, inFile *search, reference *projection) (*Counterexample, error) {
	values, broken, err := inFile.outside(ctx, reference)
	if values == nil {
		return nil, err
	}
	values = inFile.tidier(ctx, values, broken)
	c := g.counterexample(TooWeak, g.file, values)
	rule, clause := g.brokenRule(ctx, values)
	c.Rule = rule
	g.mark(c, clause)
	return c, nil
}

func (g *grading) tooStrong(ctx context.Context, inReference *search, file *projection) (*Counterexample, error) {
	values, _, err := inReference.outside(ctx, file)
	if values == nil {
		return nil, err
	}
	s := g.file
	c := g.counterexample(TooStrong, s, values)
	for _, i := range g.guiltyClauses(ctx, s.rules, values) {
		if i >= len(s.clauseOf) { // a value that the header settles has no line
			continue
		}
		statement := s.source.StatementOf(s.clauseOf[i])
		if len(c.Lines) == 0 {
			c.Line, c.Clause, c.Meaning = statement.At.Line, s.source.Text(statement), g.spell(s.rules.Clause(i))
			g.mark(c, s.rules.Clause(i))
		} else if len(c.Lines) == 1 && c.Line == statement.At.Line {
			c.Meaning = "" // no one clause says what the line does
		}
		if len(c.Lines) == 0 || c.Lines[len(c.Lines)-1] != statement.At.Line {
			c.Lines = append(c.Lines, statement.At.Line)
		}
	}
	return c, nil
}
