package endtoend

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/solver"
)

var generalSeeds = flag.Uint64("general", 60, "the number of random models in TestGeneralModels")

// TestGeneralModels holds every engine and encoding to brute force, on the solutions and
// the optimum of random general models. An engine that writes proofs must also prove
// that it has missed nothing.
func TestGeneralModels(t *testing.T) {
	for _, e := range []struct {
		name              string
		proves, isProgram bool
	}{
		{name: "gini"}, {name: "cdcl", proves: true}, {name: "auto", proves: true}, {name: "native", proves: true},
		{name: "minisat", isProgram: true}, {name: "cadical", isProgram: true, proves: true},
	} {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			options := clausal.Options{Engine: e.name, Certify: e.proves}
			if e.isProgram {
				testenv.Program(t, e.name)
				options.Limit = 3 // it is started once for each solution
			}
			solvable := uint64(0)
			for seed := range modeltest.Seeds(*generalSeeds) {
				m := modeltest.General(seed)
				solutions := modeltest.BruteForce(m)
				solvable += uint64(min(len(solutions), 1))
				if e.name != "native" && e.name != "auto" { // these choose their own
					options.Encode = randomEncoding(rand.New(rand.NewPCG(seed, uint64(len(e.name)))))
				}
				if err := errors.Join(sameSolutions(t, m, options, solutions), sameOptimum(t, m, options)); err != nil {
					t.Fatalf("seed %d, %+v: %v\n%v", seed, options, err, m)
				}
			}
			if solvable < *generalSeeds/4 || solvable == *generalSeeds {
				t.Errorf("%d of %d models had a solution, so one verdict was hardly tested", solvable, *generalSeeds)
			}
		})
	}
}

func randomEncoding(random *rand.Rand) encode.Options {
	return encode.Options{
		Encoding:    pick(random, encode.Encodings()...),
		AtMostOne:   pick(random, append(encode.AtMostOnes(), "")...),
		Arithmetic:  pick(random, append(encode.Arithmetics(), "")...),
		Cardinality: pick(random, append(encode.Cardinalities(), "")...),
	}
}

func sameSolutions(t *testing.T, m *model.Model, o clausal.Options, want []string) error {
	got, err := modeltest.Keys(m, clausal.Solutions(t.Context(), m, o))
	stoppedRightly := o.Limit > 0 && len(got) == o.Limit && !slices.ContainsFunc(got, func(key string) bool { return !slices.Contains(want, key) })
	if err == nil && !stoppedRightly && !slices.Equal(got, want) {
		return fmt.Errorf("got %d solutions, want %d", len(got), len(want))
	}
	return err
}

func sameOptimum(t *testing.T, m *model.Model, o clausal.Options) error {
	want, exists := modeltest.Best(m)
	got, err := clausal.Optimize(t.Context(), m, o, nil)
	if exists && (err != nil || !got.Optimal || got.Objective != want) || !exists && !errors.Is(err, clausal.ErrNoSolution) {
		return errors.Join(err, fmt.Errorf("got the optimum %+v, want %d, %v", got, want, exists))
	}
	return nil
}

// TestGeneralModelsThroughDIMACS decodes minisat's answer from the written file alone.
func TestGeneralModelsThroughDIMACS(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "minisat")
	minisat := must(solver.Named("minisat"))
	for seed := range modeltest.Seeds(*generalSeeds) {
		m, options := modeltest.General(seed), randomEncoding(rand.New(rand.NewPCG(seed, 0)))
		var dimacs bytes.Buffer
		if err := must(clausal.Compile(t.Context(), bareModel{m}, options)).WriteDIMACS(&dimacs); err != nil {
			t.Fatal(err)
		}
		file := must(cnf.ReadDIMACS("", &dimacs))
		answer := must(minisat.Load(file.Formula).Solve(t.Context())).Answer
		_, solution, err := clausal.Decode(t.Context(), file, answer)

		var want []string
		for values, err := range clausal.Solutions(t.Context(), m, clausal.Options{}) {
			want = append(want, valueLines(m, must(values, err)))
		}
		if len(want) == 0 && !errors.Is(err, clausal.ErrNoSolution) || len(want) > 0 && (err != nil || !slices.Contains(want, asNumbers.Replace(solution.String()))) {
			t.Fatalf("seed %d, %+v: decoded %q, %v, want one of %.300q\n%v", seed, options, solution, err, want, m)
		}
	}
}

// A bareModel is a kind of puzzle that Decode does not know, so it prints values by name.
type bareModel struct{ m *model.Model }

func (p bareModel) Kind() string                 { return "bare" }
func (p bareModel) String() string               { return "a random model" }
func (p bareModel) Model() (*model.Model, error) { return p.m, nil }

func (p bareModel) Solution(model.Assignment) (puzzles.Solution, error) {
	return nil, errors.New("only the file is decoded")
}

var asNumbers = strings.NewReplacer("false", "0", "true", "1")

func valueLines(m *model.Model, values model.Assignment) string {
	var lines []string
	for i, value := range values {
		if v := model.Var(i); !m.IsHelper(v) {
			lines = append(lines, fmt.Sprint(m.Name(v), " = ", value))
		}
	}
	return strings.Join(lines, "\n")
}
