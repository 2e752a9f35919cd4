package logic

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
	"github.com/clausal-sat/clausal/solver"
)

// A Report writes what a solver finds about a theory, as "s" and "v" lines or as
// JSON Lines.
type Report struct {
	out       io.Writer
	theory    *theory.Theory
	asJSON    bool
	file      string
	certified bool
	shownOnly bool // a model is written without its hidden variables
	begun     bool // the "s" line is written
}

// NewReport returns a Report that writes to out.
func NewReport(out io.Writer, t *theory.Theory, asJSON bool) *Report {
	return &Report{out: out, theory: t, asJSON: asJSON}
}

// Title says which of several files the report is about. If that cannot be written,
// the answer cannot either, and has the error.
func (r *Report) Title(file string) {
	if r.file = file; !r.asJSON {
		fmt.Fprintln(r.out, "c", source.OneLine(file))
	}
}

type jsonAnswer struct {
	File      string        `json:"file,omitzero"`
	Status    string        `json:"status"`
	Model     []string      `json:"model,omitzero"`
	Core      []theory.Line `json:"core,omitzero"`
	Count     *big.Int      `json:"count,omitzero"`
	AtLimit   bool          `json:"at_limit,omitzero"`
	Certified bool          `json:"certified,omitzero"`
}

func (r *Report) writeJSON(verdict cnf.Verdict, answer jsonAnswer) error {
	answer.File, answer.Status = r.file, strings.ToLower(verdict.String())
	answer.Certified = r.certified && verdict != cnf.Unknown
	return jsonl.Write(r.out, answer)
}

// A Question says what a Report should hold.
type Question struct {
	// Limit is the most models to write or count, or 0 for all.
	Limit int
	// Count asks for the number of models, with a "+" if it stopped at the limit.
	Count bool
	// Core asks for a minimal set of statements that clash, if there is no model.
	Core bool
	// First, if not nil, decides the formula before the solver is asked anything. If the
	// solver certifies, so must First.
	First func(context.Context) (cnf.Answer, error)
}

// Ask writes the answer to the question, and reports whether there is a model.
func (r *Report) Ask(ctx context.Context, s solver.Solver, q Question) (satisfiable bool, err error) {
	_, r.certified = s.(certify.Solver)
	r.shownOnly = r.theory.Shown != nil && q.Limit != 1
	var first cnf.Answer
	if q.First != nil {
		if first, err = q.First(ctx); err == nil {
			err = checkAnswer(r.theory.Formula, first)
		}
	}
	switch {
	case err != nil:
	case first.Verdict == cnf.Unsatisfiable:
		return false, r.none(ctx, s, q)
	case q.Count:
		var count *big.Int
		if count, err = Count(ctx, r.theory, s, q.Limit); err == nil {
			return count.Sign() > 0, r.count(count, q.Limit)
		}
	case first.Verdict == cnf.Satisfiable && q.Limit == 1:
		return true, r.Answer(first)
	default:
		if satisfiable, err = r.models(ctx, s, q.Limit); err == nil && !satisfiable {
			return false, r.none(ctx, s, q)
		}
	}
	if err != nil {
		r.GiveUp(q)
	}
	return satisfiable, err
}

// GiveUp writes that the question has no answer. The caller has an error to report, so
// one in writing is dropped.
func (r *Report) GiveUp(q Question) {
	if !q.Count {
		_ = r.Answer(cnf.Answer{})
	}
}

func (r *Report) models(ctx context.Context, s solver.Solver, limit int) (bool, error) {
	found, models := 0, Models(ctx, r.theory, s)
	if r.certified {
		models = provedModels(ctx, r.theory, s, limit)
	}
	for model, err := range models {
		if err != nil {
			return found > 0, err
		}
		found++
		if err := r.Answer(cnf.Answer{Verdict: cnf.Satisfiable, Assignment: model}); err != nil || found == limit {
			return true, err
		}
	}
	return found > 0, nil
}

// maxLine is the longest "v" line that the SAT competition allows. A model goes on over
// as many as it needs, and ends in 0.
const maxLine = 4096

// Answer writes one answer. Only the first gets an "s" line.
func (r *Report) Answer(answer cnf.Answer) error {
	satisfiable := answer.Verdict == cnf.Satisfiable
	if r.asJSON {
		var model []string
		if satisfiable {
			model = []string{}
			r.eachLiteral(answer.Assignment, func(name string) { model = append(model, name) })
		}
		return r.writeJSON(answer.Verdict, jsonAnswer{Model: model})
	}
	out := bufio.NewWriterSize(r.out, 256) // for its one error; a model may have millions of words
	if !r.begun {
		r.begun = true
		fmt.Fprintln(out, "s", answer.Verdict)
	}
	if satisfiable {
		width, _ := out.WriteString("v")
		word := func(text string) {
			if width > 1 && width+len(text)+len(" \n") > maxLine {
				out.WriteByte('\n')
				width, _ = out.WriteString("v")
			}
			out.WriteByte(' ')
			out.WriteString(text)
			width += 1 + len(text)
		}
		r.eachLiteral(answer.Assignment, word)
		word("0")
		out.WriteByte('\n')
	}
	return out.Flush()
}

func (r *Report) eachLiteral(values cnf.Assignment, use func(name string)) {
	n := r.theory.NumAtoms()
	if r.shownOnly {
		n = len(r.theory.Shown)
	}
	for i := range n {
		lit := cnf.Lit(i + 1)
		if r.shownOnly {
			lit = r.theory.Shown[i].Lit()
		}
		if !values.Holds(lit) {
			lit = -lit
		}
		use(r.theory.Name(lit))
	}
}

// none answers the question about a theory that has no model.
func (r *Report) none(ctx context.Context, s solver.Solver, q Question) error {
	if q.Count {
		return r.count(new(big.Int), q.Limit)
	}
	if !q.Core {
		return r.Answer(cnf.Answer{Verdict: cnf.Unsatisfiable})
	}
	t, facts, err := withRemovableStatements(ctx, r.theory)
	if err != nil {
		return err
	}
	core, err := Core(ctx, t, s, facts...)
	if err != nil {
		return err
	}
	lines := t.Lines(core)
	if r.asJSON {
		return r.writeJSON(cnf.Unsatisfiable, jsonAnswer{Core: lines})
	}
	_, err = fmt.Fprintf(r.out, "s %v\nc minimal core: %d of %d\n", cnf.Unsatisfiable, len(core), t.NumStatements())
	for _, line := range lines {
		_, err = fmt.Fprintln(r.out, "c", line)
	}
	return err
}

func (r *Report) count(count *big.Int, limit int) error {
	verdict, answer, plus := cnf.Unsatisfiable, jsonAnswer{Count: count}, ""
	if count.Sign() > 0 {
		verdict = cnf.Satisfiable
	}
	if reaches(count, limit) {
		answer.Count, answer.AtLimit, plus = big.NewInt(int64(limit)), true, "+"
	}
	if r.asJSON {
		return r.writeJSON(verdict, answer)
	}
	_, err := fmt.Fprintf(r.out, "%v%s\n", answer.Count, plus)
	return err
}
