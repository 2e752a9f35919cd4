package grade

import (
	"context"
	"fmt"
	"sync"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read/theory"
)

// This file compares the clauses of the two sides. It asks a solver to break each clause of
// one side within the other, so the extra variables must go first (project.go).

// A grading is the work on one file's clauses.
type grading struct {
	*Exercise
	Options
	file *submission
	// pigeonholeSets are what the pigeonhole principle can be applied to.
	pigeonholeSets []pigeonhole
}

// bytesPerClause is for its copies in sets, projections and solvers.
const bytesPerClause = 200

// Bytes estimates the memory for the exercise's clauses, and for as many of a file.
func (e *Exercise) Bytes() int64 {
	e.encoding.Lock()
	defer e.encoding.Unlock()
	if e.rules == nil {
		return 0
	}
	return 2 * bytesPerClause * int64(e.rules.NumClauses())
}

func (e *Exercise) newGrading(ctx context.Context, t *theory.Theory, o Options) (*grading, error) {
	if err := e.encode(ctx); err != nil {
		return nil, err
	}
	if err := limit.Reserve(ctx, e.rules.NumClauses()+t.Formula.NumClauses(), bytesPerClause); err != nil {
		return nil, err
	}
	r, err := e.chooseNumbering(ctx, t, o)
	if err != nil {
		return nil, err
	}
	return &grading{Exercise: e, Options: o, file: e.newSubmission(t, r)}, nil
}

func (g *grading) compare(ctx context.Context) (report Report, err error) {
	s := g.file
	report = Report{Numbering: s.reading.name, Givens: len(s.givens), Extra: s.rules.NumVars() - len(g.atoms), Notes: g.slips(s)}
	size := g.otherSize(s.source, s.reading.names)

	reference, file := g.projections(ctx, size != "")
	g.pigeonholeSets = g.pigeonholes(reference, file)

	var inReference, inFile *search
	report.askBoth(func() (*Counterexample, error) {
		inFile = g.newSearch(ctx, file)
		allowed, err := g.tooWeak(ctx, inFile, reference)
		if g.problem != nil {
			g.judgeRulesByClauses(ctx, &report, inFile, allowed == nil && err == nil)
		}
		return allowed, err
	}, func() (*Counterexample, error) {
		inReference = g.newSearch(ctx, reference)
		return g.tooStrong(ctx, inReference, file)
	})

	isWrong := report.Counterexample != nil
	if rival := s.reading.rival; rival != nil && isWrong {
		return Report{}, fmt.Errorf("the file is wrong in the order that the exercise declares, and its variables fit %s better: say which is meant with --numbering", rival.name)
	}
	if size == "" && isWrong {
		size = g.otherParams(ctx, s.source)
	}
	if size != "" && report.Verdict != Equivalent {
		report.warn("%s", size)
	}
	g.lookForSolutions(ctx, &report, inReference, inFile)
	report.Notes = append(report.Notes, s.reading.names.nearMisses(isWrong)...)
	isGuessed := g.Numbering == nil && s.source.Atoms == nil && s.reading.shifted == nil && g.side > 0
	if report.Verdict == Both && report.Extra > 0 && report.warnings == 0 && isGuessed {
		report.note("if the file has another numbering, give it with --numbering")
	}
	return report, nil
}

// projections removes the extra variables of the two sides, each on a core of its own.
func (g *grading) projections(ctx context.Context, isOtherSize bool) (reference, file *projection) {
	var both sync.WaitGroup
	both.Go(func() { reference = g.reference(ctx) })
	file = project(ctx, g.file.rules, len(g.atoms))
	if p := g.file.source.Problem; p != nil && len(g.file.givens) == 0 {
		file.original = newOriginal(modelOf(p), g.file.reading)
	}
	both.Wait()

	// Counterexamples can be found without the file's projection, so it must leave them
	// time. A file for another size is all but sure to have one.
	parts := 2
	if isOtherSize {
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
		p.original = newOriginal(modelOf(e.problem), e.denseReading())
	}
	if ctx.Err() == nil {
		e.projected.Store(p)
	}
	return p
}

func (g *grading) tooWeak(ctx context.Context, inFile *search, reference *projection) (*Counterexample, error) {
	values, broken, err := inFile.outside(ctx, reference)
	if values == nil {
		return nil, err
	}
	values = inFile.preferOneValueEach(ctx, values, broken)
	c := g.counterexampleAt(TooWeak, values)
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
	c := g.counterexampleAt(TooStrong, values)
	for _, i := range g.guiltyClauses(ctx, s.rules, values) {
		if i >= len(s.clauseOf) { // the clauses that give the atoms their meaning have no line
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
