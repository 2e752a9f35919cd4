package encoder_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

func meaningsOf(r *encode.Result) (meanings []string) {
	for v := range r.Formula.NumVars() {
		meanings = append(meanings, r.Meaning(cnf.Var(v+1)))
	}
	return meanings
}

func TestEveryBooleanHasAMeaningInTheUsersNames(t *testing.T) {
	for seed := range seeds() / 2 {
		m, random := modeltest.General(seed), rand.New(rand.NewPCG(seed, 4))
		if seed%3 == 0 {
			m = modeltest.Random(seed)
		}
		options := someOptions(random)
		withRatios([]int{0, 1, 64}[random.IntN(3)], func() {
			options.Describe = true
			described, err := encode.Encode(t.Context(), m, options)
			if err != nil {
				t.Fatal(err)
			}
			meanings := meaningsOf(described)
			for i, meaning := range meanings {
				if meaning == "" || strings.Contains(meaning, "unnamed") || strings.Contains(meaning, "auxiliary") {
					t.Fatalf("seed %d, %+v: variable %d means %q\n%v", seed, options, i+1, meaning, m)
				}
			}
			options.Describe = false
			if bare, _ := encode.Encode(t.Context(), m, options); !slices.Equal(meaningsOf(bare), meanings) {
				t.Fatalf("seed %d, %+v: without Describe, the meanings differ", seed, options)
			}
		})
	}
}

var (
	comparison = regexp.MustCompile(`^((?:[-+]?(?:\d+\*)?(?:x\d|\(x\d>?=-?\d+\)))+)([<>]?=)(-?\d+)$`)
	summand    = regexp.MustCompile(`([-+]?)(?:(\d+)\*)?(?:x(\d)|\((x\d>?=-?\d+)\))`)
)

// evaluate works out a meaning such as "x0-2*(x1=3)>=4". It reports false for one of another form.
func evaluate(meaning string, values model.Assignment) (holds, ok bool) {
	parts := comparison.FindStringSubmatch(meaning)
	if parts == nil {
		return false, false
	}
	total := 0
	for _, term := range summand.FindAllStringSubmatch(parts[1], -1) {
		weight, err := strconv.Atoi(term[1] + term[2])
		if err != nil {
			weight, _ = strconv.Atoi(term[1] + "1")
		}
		if v, err := strconv.Atoi(term[3]); err == nil {
			total += weight * values[v]
		} else if inner, _ := evaluate(term[4], values); inner {
			total += weight
		}
	}
	bound, _ := strconv.Atoi(parts[3])
	return total == bound || parts[2] == ">=" && total > bound || parts[2] == "<=" && total < bound, true
}

// An equation fixes all of its Booleans, so each must be true just when its meaning is.
func TestTheMeaningsOfPartialSumsAreTrue(t *testing.T) {
	partialSums := 0
	for seed := range uint64(300) {
		m := randomSums(seed)
		if slices.ContainsFunc(m.Rules(), func(r model.Rule) bool { return r.Constraint.(model.Linear).Op != model.Equal }) {
			continue
		}
		for _, arithmetic := range []encode.Arithmetic{encode.OneHotSums, encode.OrderSums, encode.TotalizerSums} {
			encoded, err := encode.Encode(t.Context(), m, encode.Options{Encoding: encode.Extended, Arithmetic: arithmetic})
			if err != nil {
				t.Fatal(err)
			}
			answer, err := solver.Gini{}.Load(encoded.Formula).Solve(t.Context())
			if err != nil || answer.Verdict != cnf.Satisfiable {
				continue
			}
			values, _ := decode.Values(encoded.Map, answer.Assignment)
			for i, meaning := range meaningsOf(encoded) {
				holds, ok := evaluate(meaning, values)
				if ok && holds != answer.Assignment.Holds(cnf.Lit(i+1)) {
					t.Fatalf("seed %d, %s: %q is %v for %v, and its variable is not\n%v", seed, arithmetic, meaning, holds, values, m)
				}
				if ok && strings.Count(meaning, "x") > 1 {
					partialSums++
				}
			}
		}
	}
	if partialSums < 500 {
		t.Errorf("only %d partial sums were checked", partialSums)
	}
}
