package ground_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
)

var models = flag.Int("models", 150, "how many random models to try")

// A writer makes a random expression twice over: as text, and as a Go function that
// says what the manual says it means. The two share nothing with the package.
type writer struct {
	*rand.Rand
	loops []string
	// The functions read these.
	values map[string]int
}

const declarations = `param w = [2, -1, 0]
param pairs = [[0,1], [2,2], [1,-1]]
atom a, p(0..2)
var x in -2..2
var y in [0, 1, 3]
helper atom h
def near(u, v) = abs(u - v) <= 1
`

// An integer reports false if it has no value.
type (
	integer func() (int, bool)
	formula func() bool
)

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (w *writer) one(spellings ...string) string { return spellings[w.IntN(len(spellings))] }

func (w *writer) leaf() (string, integer) {
	name := w.one(append([]string{"x", "y", ""}, w.loops...)...)
	if n := w.IntN(7) - 3; name == "" {
		return fmt.Sprintf("(%d)", n), func() (int, bool) { return n, true }
	}
	return name, func() (int, bool) { return w.values[name], true }
}

// varying adds a variable, since a constant divisor or index that is bad is an error.
func (w *writer) varying(depth int) (string, integer) {
	text, f := w.integer(depth)
	return "(y + " + text + ")", func() (int, bool) { n, ok := f(); return n + w.values["y"], ok }
}

func (w *writer) integer(depth int) (string, integer) {
	if depth <= 0 {
		return w.leaf()
	}
	s, a := w.integer(depth - 1)
	t, b := w.integer(w.IntN(depth))
	both := func(format string, op func(m, n int) int) (string, integer) {
		return fmt.Sprintf(format, s, t), func() (int, bool) {
			m, okA := a()
			n, okB := b()
			if !okA || !okB || n == 0 && strings.ContainsAny(strings.ReplaceAll(format, "%s", ""), "/%") {
				return 0, false
			}
			return op(m, n), true
		}
	}
	floor := func(m, n int) int { return int(math.Floor(float64(m) / float64(n))) }
	switch w.IntN(13) {
	case 10:
		return both("(pow(%s, 0) + pow(%s, 2))", func(_, n int) int { return 1 + n*n })
	case 0:
		return both("(%s + %s)", func(m, n int) int { return m + n })
	case 1:
		return both("(-(0 + %s) - %s)", func(m, n int) int { return -m - n })
	case 2:
		return both("(%s * %s)", func(m, n int) int { return m * n })
	case 3:
		t, b = w.varying(depth - 1)
		return both("(%s / %s)", floor)
	case 4:
		t, b = w.varying(depth - 1)
		return both("(%s %% %s)", func(m, n int) int { return m - n*floor(m, n) })
	case 5:
		return both("min(%s, abs(%s))", func(m, n int) int { return min(m, max(n, -n)) })
	case 6:
		return both("max([%s, %s])", func(m, n int) int { return max(m, n) })
	case 7:
		s, a = w.varying(depth - 1)
		return fmt.Sprintf(w.one("w(%s)", "w[%s]"), s), func() (int, bool) {
			i, ok := a()
			return []int{2, -1, 0}[min(max(i, 0), 2)], ok && i >= 0 && i <= 2
		}
	case 8:
		c, condition := w.formula(depth - 1)
		return fmt.Sprintf("(if %s then %s else %s)", c, s, t), func() (int, bool) {
			if condition() {
				return a()
			}
			return b()
		}
	case 9:
		loops, each := w.loop()
		s, a = w.integer(depth - 1)
		w.loops = w.loops[:len(w.loops)-2]
		return fmt.Sprintf("sum(%s for %s)", s, loops), func() (sum int, ok bool) {
			ok = true
			each(func() { n, defined := a(); sum, ok = sum+n, ok && defined })
			return sum, ok
		}
	default:
		c, f := w.formula(depth - 1)
		return "(" + c + ")", func() (int, bool) { return count(f()), true }
	}
}

// loop brings two loop variables into scope, under a condition that may be solvable.
func (w *writer) loop() (string, func(body func())) {
	i, j, k := fmt.Sprint("i", len(w.loops)), fmt.Sprint("j", len(w.loops)), w.IntN(3)
	w.loops = append(w.loops, i, j)
	conditions := map[string]func(i, j int) bool{
		"I < J":                       func(i, j int) bool { return i < j },
		"abs(I - J) = K or J = -I":    func(i, j int) bool { return max(i-j, j-i) == k || j == -i },
		"K - J + 1 = I and I != 1":    func(i, j int) bool { return k-j+1 == i && i != 1 },
		"(I, J) in pairs":             func(i, j int) bool { return slices.Contains([][2]int{{0, 1}, {2, 2}, {1, -1}}, [2]int{i, j}) },
		"J + 1 < I and w(I - 1) >= 0": func(i, j int) bool { return j+1 < i && i != 2 },
	}
	text := w.one("I < J", "abs(I - J) = K or J = -I", "K - J + 1 = I and I != 1", "(I, J) in pairs", "J + 1 < I and w(I - 1) >= 0")
	return strings.NewReplacer("I", i, "J", j, "K", fmt.Sprint(k)).Replace("I in 0..2, J in -1..2 where " + text), func(body func()) {
		for n := range 12 {
			if w.values[i], w.values[j] = n/4, n%4-1; conditions[text](n/4, n%4-1) {
				body()
			}
		}
	}
}

func (w *writer) comparison(depth int) (string, formula) {
	s, a := w.integer(depth)
	t, b := w.integer(w.IntN(depth + 1))
	tests := []struct {
		format string
		holds  func(m, n int) bool
	}{
		{w.one("%s = %s", "%s == %s"), func(m, n int) bool { return m == n }},
		{w.one("%s != %s", "%s ≠ %s", "distinct(%s, %s)"), func(m, n int) bool { return m != n }},
		{w.one("%s < %s", "%[2]s > %[1]s"), func(m, n int) bool { return m < n }},
		{w.one("%s ≤ %s", "%[2]s >= %[1]s"), func(m, n int) bool { return m <= n }},
		{"near(%s, %s)", func(m, n int) bool { return (m-n)*(m-n) <= 1 }},
		{w.one("%s - %s in w", "%s - %s ∈ [0, 2, -1]"), func(m, n int) bool { return m-n == 0 || m-n == 2 || m-n == -1 }},
		{w.one("(%s, %s) in pairs", "table([%s, %s], pairs)"), func(m, n int) bool { return slices.Contains([][2]int{{0, 1}, {2, 2}, {1, -1}}, [2]int{m, n}) }},
	}
	test := tests[w.IntN(len(tests))]
	return fmt.Sprintf("("+test.format+")", s, t), func() bool {
		m, okA := a()
		n, okB := b()
		return okA && okB && test.holds(m, n)
	}
}

func (w *writer) formula(depth int) (string, formula) {
	if depth <= 0 {
		name := w.one("a", "h", "p(0)", "p(1)", "p(2)", "a", "true", "false")
		return name, func() bool { return w.values[name] == 1 || name == "true" }
	}
	s, a := w.formula(depth - 1)
	t, b := w.formula(w.IntN(depth))
	join := func(signs ...string) string { return "(" + s + " " + w.one(signs...) + " " + t + ")" }
	switch k := w.IntN(4); w.IntN(14) {
	case 0:
		return "(" + w.one("not ", "true & -", "!", "~", "¬") + s + ")", func() bool { return !a() }
	case 1:
		return join("and", "&", "∧"), func() bool { return a() && b() }
	case 2:
		return join("or", "|", "∨"), func() bool { return a() || b() }
	case 3:
		return join("xor"), func() bool { return a() != b() }
	case 4:
		return join("->", "→"), func() bool { return !a() || b() }
	case 5:
		return join("<->", "↔"), func() bool { return a() == b() }
	case 6:
		name := w.one("exactly", "atmost", "atleast")
		return fmt.Sprintf("%s(%d, %s, %s, p)", name, k, s, t), func() bool {
			n := count(a()) + count(b()) + w.values["p(0)"] + w.values["p(1)"] + w.values["p(2)"]
			return n == k || n < k && name == "atmost" || n > k && name == "atleast"
		}
	case 7:
		s, i := w.varying(depth - 1)
		return "p(" + s + ")", func() bool { n, ok := i(); return ok && w.values[fmt.Sprintf("p(%d)", n)] == 1 }
	case 8:
		word := w.one("forall", "∀", "exists", "∃")
		loops, each := w.loop()
		s, a = w.formula(depth - 1)
		w.loops = w.loops[:len(w.loops)-2]
		return fmt.Sprintf("(%s %s: %s)", word, loops, s), func() bool {
			all, some := true, false
			each(func() { all, some = all && a(), some || a() })
			if word == "forall" || word == "∀" {
				return all
			}
			return some
		}
	case 9:
		return fmt.Sprintf(`regular("0*1+0?", %s, a, %s)`, s, t), func() bool {
			return slices.Contains([]int{1, 10, 11, 110, 111}, 100*count(a())+10*w.values["a"]+count(b()))
		}
	default:
		return w.comparison(depth - 1)
	}
}

func TestRandomModelsAgreeWithAnEvaluator(t *testing.T) {
	rounds := *models
	if testing.Short() {
		rounds /= 10
	}
	for seed := range rounds {
		w := &writer{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), values: map[string]int{}}
		text, holds := w.formula(2 + seed%3)
		want := map[string]bool{}
		for n := range 480 {
			w.values["h"], w.values["a"], w.values["p(0)"], w.values["p(1)"], w.values["p(2)"] = n&1, n>>1&1, n>>2&1, n>>3&1, n>>4&1
			if w.values["x"], w.values["y"] = n>>5%5-2, []int{0, 1, 3}[n/160]; holds() {
				want[fmt.Sprint([]int{n >> 1 & 1, n >> 2 & 1, n >> 3 & 1, n >> 4 & 1, w.values["x"], w.values["y"]})] = true
			}
		}
		m := modelOf(t, declarations+text)
		options := encode.Options{Encoding: []encode.Encoding{encode.Compact, encode.Extended}[seed%2]}
		found, err := engine.Collect(t.Context(), sat.Engine{Options: options}, engine.Query{Model: m})
		isWrong := func(values model.Assignment) bool { return !want[fmt.Sprint(values[:6])] }
		if err != nil || len(found) != len(want) || slices.ContainsFunc(found, isWrong) {
			t.Fatalf("seed %d: %s\nhas %d solutions, want %d: %v", seed, text, len(found), len(want), err)
		}
	}
}
