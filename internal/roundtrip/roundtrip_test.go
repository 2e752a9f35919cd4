package roundtrip_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	_ "github.com/clausal-sat/clausal/internal/kind/builtin"
	"github.com/clausal-sat/clausal/internal/roundtrip"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// FuzzDecode damages the stored files, whose headers hold a puzzle and a map of its variables.
func FuzzDecode(f *testing.F) {
	for _, path := range must(filepath.Glob("../../testdata/compat/*.cnf")) {
		if text := must(os.ReadFile(path)); len(text) < 8000 {
			f.Add(text, must(os.ReadFile(strings.TrimSuffix(path, "cnf")+"answer")))
		}
	}
	f.Fuzz(func(t *testing.T, text, answerText []byte) {
		ctx, stop := context.WithTimeout(t.Context(), time.Second) // a header may state a huge model
		defer stop()
		file, err := cnf.ReadDIMACS("f", bytes.NewReader(text))
		if err != nil {
			return
		}
		answer, _ := cnf.ReadAnswer("a", bytes.NewReader(answerText), file.Formula.NumVars())
		if p, values, err := roundtrip.Values(ctx, file, answer); err == nil && values != nil {
			if err := must(p.Model()).Check(values); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// lamps is a kind of puzzle that no reader knows.
type lamps struct{ puzzles.Puzzle }

func (lamps) Kind() string   { return "lamps" }
func (lamps) String() string { return "lamps" }

func (lamps) Model() (*model.Model, error) {
	m := new(model.Model)
	on, off, level := m.NewBool("on"), m.NewBool("off"), m.NewVar("level", model.Range(0, 1))
	m.Require("settled", model.And{on, model.Not{Of: off}, level.Is(1)})
	return m, nil
}

func TestAForeignBooleanStaysOneInEveryEncoding(t *testing.T) {
	for _, encoding := range encode.Encodings() {
		var text strings.Builder
		if err := must(roundtrip.Compile(t.Context(), lamps{}, encode.Options{Encoding: encoding})).WriteDIMACS(&text); err != nil {
			t.Fatal(err)
		}
		file := must(cnf.ReadDIMACS("f", strings.NewReader(text.String())))
		_, solution, err := roundtrip.Decode(t.Context(), file, must(solver.Gini{}.Load(file.Formula).Solve(t.Context())).Answer)
		if err != nil || solution.String() != "on = true\noff = false\nlevel = 1" {
			t.Errorf("%s: %v, %v", encoding, solution, err)
		}
	}
}
