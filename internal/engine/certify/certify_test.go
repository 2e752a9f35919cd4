package certify_test

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/internal/sat/proof"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/queens"
)

// listed is an engine that gives these values of the one variable, right or wrong.
type listed []int

func (l listed) Enumerate(context.Context, engine.Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		for _, value := range l {
			if !yield(model.Assignment{value}, nil) {
				return
			}
		}
	}
}

func TestNoEngineOrProverIsBelieved(t *testing.T) {
	m := new(model.Model)
	m.Require("odd", model.In{Var: m.NewVar("x", model.Range(1, 4)), Values: model.Of(1, 3)})
	honest := choose.OwnProver(cdcl.Options{LRAT: true})
	lazy := func(_ context.Context, _ *cnf.Formula, w io.Writer, _ *engine.Stats) (cnf.Answer, error) {
		_, err := fmt.Fprintln(w, 0)
		return cnf.Answer{Verdict: cnf.Unsatisfiable}, err
	}
	for _, c := range []struct {
		finder listed
		prover certify.Prover
		limit  int
		want   string
	}{
		{listed{3, 1}, honest, 0, "2 <nil>"},
		{listed{3, 1}, honest, 3, "2 <nil>"},
		{listed{3}, honest, 1, "1 <nil>"},
		{listed{}, honest, 1, "missed a solution"},
		{listed{3}, honest, 2, "missed a solution"},
		{listed{3, 3}, honest, 2, "one solution twice"},
		{listed{3, 1, 2}, honest, 0, "answer is wrong"},
		{listed{}, lazy, 0, "proof is rejected"},
	} {
		e := certify.Engine{Finder: c.finder, Prover: c.prover, Options: encode.Options{Encoding: encode.Extended}}
		if shown, err := engine.Collect(t.Context(), e, engine.Query{Model: m, Limit: c.limit}); err != nil && len(shown) > 0 {
			t.Errorf("%v up to %d: %v is given out, and then: %v", c.finder, c.limit, shown, err)
		}
		if got := fmt.Sprintln(engine.Count(t.Context(), e, engine.Query{Model: m, Limit: c.limit})); !strings.Contains(got, c.want) {
			t.Errorf("%v up to %d: got %s, want %s", c.finder, c.limit, got, c.want)
		}
	}
}

func TestCadicalCertifiesAndItsProofsBecomeLRAT(t *testing.T) {
	testenv.Program(t, "cadical")
	choice, err := choose.Decide(choose.Request{Name: "cadical", Certify: true})
	if err != nil {
		t.Fatal(err)
	}
	six, _ := (&queens.Puzzle{N: 6}).Model()
	if count, err := engine.Count(t.Context(), choice.Engine, engine.Query{Model: six}); count != 4 || err != nil {
		t.Errorf("got %d, %v", count, err)
	}
	three, _ := (&queens.Puzzle{N: 3}).Model()
	encoded, _ := encode.Encode(t.Context(), three, encode.Options{Encoding: encode.Extended})
	prover, _ := choice.Prover(cdcl.Options{LRAT: true})
	var lrat strings.Builder
	if _, err := prover(t.Context(), encoded.Formula, &lrat, nil); err != nil {
		t.Fatal(err)
	}
	if err := proof.Check(t.Context(), encoded.Formula, "proof", strings.NewReader(lrat.String())); err != nil || strings.Count(lrat.String(), " 0") < 2 {
		t.Errorf("%v\n%s", err, &lrat)
	}
}
