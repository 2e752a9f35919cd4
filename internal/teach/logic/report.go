package logic

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
	"github.com/clausal-sat/clausal/solver"
)

// A Report writes what a solver finds about a theory, as "s" and "v" lines or as
// JSON Lines.
type Report struct {
	out    io.Writer
	theory *theory.Theory
	asJSON bool
	begun  bool // the "s" line is written
}

// NewReport returns a Report that writes to out.
func NewReport(out io.Writer, t *theory.Theory, asJSON bool) *Report {
	return &Report{out: out, theory: t, asJSON: asJSON}
}

type jsonAnswer struct {
	Status  string        `json:"status"`
	Model   []string      `json:"model,omitzero"`
	Core    []theory.Line `json:"core,omitzero"`
	Count   *big.Int      `json:"count,omitzero"`
	AtLimit bool          `json:"at_limit,omitzero"`
}

// Models writes up to limit models, or all if it is 0. If there is none, it
// writes a minimal core on request. It reports whether there was a model.
func (r *Report) Models(ctx context.Context, s solver.Solver, limit int, withCore bool) (bool, error) {
	found := 0
	for model, err := range Models(ctx, r.theory, s) {
		if err != nil {
			_ = r.Answer(cnf.Answer{}) // the first error is the one to report
			return found > 0, err
		}
		found++
		if err := r.Answer(cnf.Answer{Verdict: cnf.Satisfiable, Assignment: model}); err != nil || found == limit {
			return true, err
		}
	}
	switch {
	case found > 0:
		return true, nil
	case withCore:
		return false, r.core(ctx, s)
	default:
		return false, r.Answer(cnf.Answer{Verdict: cnf.Unsatisfiable})
	}
}

// Answer writes one answer. Only the first gets an "s" line.
func (r *Report) Answer(answer cnf.Answer) (err error) {
	var model []string
	if answer.Verdict == cnf.Satisfiable {
		model = r.theory.Literals(answer.Assignment)
	}
	if r.asJSON {
		return jsonl.Write(r.out, jsonAnswer{Status: status(answer.Verdict), Model: model})
	}
	if !r.begun {
		r.begun = true
		_, err = fmt.Fprintln(r.out, "s", answer.Verdict)
	}
	if model != nil {
		_, err = fmt.Fprintln(r.out, "v", strings.Join(append(model, "0"), " "))
	}
	return err
}

func status(verdict cnf.Verdict) string { return strings.ToLower(verdict.String()) }

func (r *Report) core(ctx context.Context, s solver.Solver) error {
	core, err := Core(ctx, r.theory, s)
	if err != nil {
		return err
	}
	lines := r.theory.Lines(core)
	if r.asJSON {
		return jsonl.Write(r.out, jsonAnswer{Status: status(cnf.Unsatisfiable), Core: lines})
	}
	_, err = fmt.Fprintf(r.out, "s %v\nc minimal core: %d of %d\n", cnf.Unsatisfiable, len(core), len(r.theory.Statements))
	for _, line := range lines {
		_, err = fmt.Fprintln(r.out, "c", line)
	}
	return err
}

// Count writes the number of models, with a "+" if it stopped at a positive limit.
func (r *Report) Count(ctx context.Context, s solver.Solver, limit int) (satisfiable bool, err error) {
	count, err := Count(ctx, r.theory, s, limit)
	if err != nil {
		return false, err
	}
	answer := jsonAnswer{Status: status(cnf.Unsatisfiable), Count: count}
	if satisfiable = count.Sign() > 0; satisfiable {
		answer.Status = status(cnf.Satisfiable)
	}
	plus := ""
	if most := big.NewInt(int64(limit)); limit > 0 && count.Cmp(most) >= 0 {
		answer.Count, answer.AtLimit, plus = most, true, "+"
	}
	if r.asJSON {
		return satisfiable, jsonl.Write(r.out, answer)
	}
	_, err = fmt.Fprintf(r.out, "%v%s\n", answer.Count, plus)
	return satisfiable, err
}
