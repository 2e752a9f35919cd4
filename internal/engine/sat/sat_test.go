package sat_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
)

func TestEveryEncodingFindsExactlyTheSolutions(t *testing.T) {
	methods := append(encode.AtMostOnes(), "")
	for seed := range uint64(1500) {
		m := modeltest.Random(seed)
		want := modeltest.BruteForce(m)
		for _, encoding := range encode.Encodings() {
			options := encode.Options{Encoding: encoding, AtMostOne: methods[seed%uint64(len(methods))]}
			got, err := modeltest.Keys(m, engine.Solutions(t.Context(), sat.Engine{Options: options}, engine.Query{Model: m}))
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("seed %d, %+v:\n%v\ngot %v, %v\nwant %v", seed, options, m, got, err, want)
			}
		}
	}
}

func TestLongEnumerationsYieldEachSolutionOnce(t *testing.T) {
	var m model.Model
	var vars []model.Var
	for _, name := range "abcde" {
		vars = append(vars, m.NewVar(string(name), model.Range(1, 7)))
	}
	m.NewHelper("free", model.Range(0, 2))
	m.Require("all differ", model.AllDifferent{Vars: vars})
	got, err := modeltest.Keys(&m, engine.Solutions(t.Context(), sat.Engine{}, engine.Query{Model: &m}))
	if want := modeltest.BruteForce(&m); err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %d solutions, %v; want %d", len(got), err, len(want))
	}
}

func TestEnginesAgreeOnGeneralModels(t *testing.T) {
	for seed := range uint64(300) {
		m := modeltest.General(seed)
		want := modeltest.BruteForce(m)
		for _, e := range []engine.Engine{sat.Engine{}, choose.InProcess(choose.Effort{})} {
			got, err := modeltest.Keys(m, engine.Solutions(t.Context(), e, engine.Query{Model: m}))
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("seed %d, %T: %v\n%vgot %.300s\nwant %.300s", seed, e, err, m, fmt.Sprint(got), fmt.Sprint(want))
			}
		}
	}
}
