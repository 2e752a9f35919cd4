package encoder_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

var models = flag.Uint64("models", 800, "how many random general models to try")

func seeds() uint64 {
	if testing.Short() {
		return *models / 10
	}
	return *models
}

func someOf[T any](random *rand.Rand, options []T) (choice T) {
	if random.IntN(2) == 0 {
		return options[random.IntN(len(options))]
	}
	return choice
}

func someOptions(random *rand.Rand) encode.Options {
	return encode.Options{
		Encoding: someOf(random, encode.Encodings()), AtMostOne: someOf(random, encode.AtMostOnes()),
		Arithmetic: someOf(random, encode.Arithmetics()), Cardinality: someOf(random, encode.Cardinalities()),
		Describe: random.IntN(4) == 0,
	}
}

// solutionsOf lists the solutions of a formula under the assumptions, as BruteForce does.
func solutionsOf(t *testing.T, m *model.Model, encoded *encode.Result, assumptions ...cnf.Lit) (keys []string) {
	session := cdcl.New(encoded.Formula, cdcl.Options{})
	defer session.Release()
	for {
		answer, _, err := session.Solve(t.Context(), assumptions...)
		if err != nil {
			t.Fatal(err)
		}
		if answer.Verdict != cnf.Satisfiable {
			slices.Sort(keys)
			return keys
		}
		values, err := decode.Values(encoded.Map, answer.Assignment)
		if err == nil {
			err = m.Check(values)
		}
		if err != nil {
			return []string{fmt.Sprint(values, err)}
		}
		keys = append(keys, modeltest.Key(m, values))
		session.Add(decode.Exclude(m, encoded.Map, values)...)
	}
}

// withRatios runs a test with other ratios, so that small models reach the encodings
// that are meant for large ones.
func withRatios(ratio int, test func()) {
	defer func(usual [len(integer.Ratios)]int) { integer.Ratios = usual }(integer.Ratios)
	for i := range integer.Ratios {
		integer.Ratios[i] = ratio
	}
	test()
}

func TestAFreshStartWithALowerRatioKeepsTheSolutions(t *testing.T) {
	defer func(ratios [len(integer.Ratios)]int, saving float64) {
		integer.Ratios, integer.MaxSaving = ratios, saving
	}(integer.Ratios, integer.MaxSaving)
	integer.Ratios = [...]int{32, 1, 0, 0}
	restarted := 0
	for seed := range seeds() / 4 {
		m := modeltest.General(seed)
		integer.MaxSaving = math.Inf(1)
		first, _ := encoder.Estimate(t.Context(), m, encode.Options{})
		integer.MaxSaving = 0
		encoded, err := encode.Encode(t.Context(), m, encode.Options{})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if encoded.Formula.NumClauses() != first.Clauses {
			restarted++
		}
		if got, want := solutionsOf(t, m, encoded), modeltest.BruteForce(m); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n%vgot %.300s\nwant %.300s", seed, m, fmt.Sprint(got), fmt.Sprint(want))
		}
	}
	if restarted == 0 {
		t.Error("no encoding started again")
	}
}

func TestGeneralModelsAgainstBruteForce(t *testing.T) {
	for seed := range seeds() {
		m, random := modeltest.General(seed), rand.New(rand.NewPCG(seed, 2))
		options, ratio := someOptions(random), []int{0, 1, 64}[random.IntN(3)]
		withRatios(ratio, func() {
			encoded, err := encode.Encode(t.Context(), m, options)
			if err != nil {
				t.Fatalf("seed %d: %v\n%v", seed, err, m)
			}
			if got, want := solutionsOf(t, m, encoded), modeltest.BruteForce(m); !slices.Equal(got, want) {
				t.Fatalf("seed %d, ratio %d, %+v:\n%vgot %.300s\nwant %.300s", seed, ratio, options, m, fmt.Sprint(got), fmt.Sprint(want))
			}
			size, err := encoder.Estimate(t.Context(), m, options)
			if err != nil || size.Clauses != encoded.Formula.NumClauses() || size.Variables != encoded.Formula.NumVars() {
				t.Fatalf("seed %d: the estimate is %+v, %v", seed, size, err)
			}
		})
	}
}

func TestSelectorsSwitchCluesOff(t *testing.T) {
	for seed := range seeds() {
		m, random := modeltest.General(seed), rand.New(rand.NewPCG(seed, 3))
		if seed%2 == 0 {
			m = modeltest.Random(seed)
		}
		options := someOptions(random)
		encoded, err := encoder.Run(t.Context(), m, options, encoder.Extras{Selectors: true})
		if err != nil {
			t.Fatal(err)
		}
		var off []model.Clue
		var on []cnf.Lit
		for clue, selector := range encoded.Selectors {
			if random.IntN(3) == 0 {
				off = append(off, model.Clue(clue))
			} else {
				on = append(on, selector)
			}
		}
		rest := m.Without(off...)
		if got, want := solutionsOf(t, rest, &encoded.Result, on...), modeltest.BruteForce(rest); !slices.Equal(got, want) {
			t.Fatalf("seed %d without %v, %+v:\n%vgot %.300s\nwant %.300s", seed, off, options, m, fmt.Sprint(got), fmt.Sprint(want))
		}
	}
}

func TestLookupFindsEachRunAmongBlocksThatHaveNone(t *testing.T) {
	m, atoms := new(model.Model), []model.Var(nil)
	for gap := range 6 {
		for range (gap + 2) % 5 {
			m.NewVar("", model.Between(0, 100))
		}
		atoms = append(atoms, m.NewBool(""))
	}
	m.NewVar("", model.Between(0, 100))
	encoded, err := encode.Encode(t.Context(), m, encode.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i := range encoded.Formula.NumVars() {
		if v, _, ok := encoded.Map.Lookup(cnf.Var(i + 1)); ok != (i < len(atoms)) || ok && v != atoms[i] {
			t.Errorf("variable %d is looked up as %d, %v", i+1, v, ok)
		}
	}
}
