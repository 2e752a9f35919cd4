package minizinc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func firstSolution(t *testing.T, text string, free bool) string {
	t.Helper()
	var out strings.Builder
	if err := Solve(t.Context(), &out, "f", strings.NewReader(text), Options{Solutions: 1, Free: free}); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	first, _, _ := strings.Cut(out.String(), "\n---")
	return strings.ReplaceAll(first, "\n", " ")
}

func TestEachChoiceGivesItsOwnFirstSolution(t *testing.T) {
	const rules = `var 1..9: x :: output_var; var {2,7,8}: y :: output_var; var 0..5000: z :: output_var;
		constraint int_ne(x, y); constraint int_lin_le([100,100,1], [x,y,z], 1500);`
	for annotation, want := range map[string]string{
		"int_search([x,y,z], input_order, indomain_min, complete)":                                         "x = 1; y = 2; z = 0;",
		"int_search([x,y,z], input_order, indomain_max, complete)":                                         "x = 9; y = 2; z = 400;",
		"int_search([x,y,z], input_order, indomain_reverse_split, complete)":                               "x = 9; y = 2; z = 400;",
		"int_search([x,y,z], first_fail, indomain_max, complete)":                                          "x = 7; y = 8; z = 0;",
		"int_search([x,y,z], anti_first_fail, indomain_max, complete)":                                     "x = 1; y = 2; z = 1200;",
		"int_search([x,y,z], largest, indomain_max, complete)":                                             "x = 1; y = 2; z = 1200;",
		"int_search([y,x,z], smallest, indomain_max, complete)":                                            "x = 1; y = 2; z = 1200;",
		"int_search([x,y,z], max_regret, indomain_max, complete)":                                          "x = 7; y = 8; z = 0;",
		"int_search([x,y,3,z], input_order, indomain_median, complete)":                                    "x = 5; y = 7; z = 150;",
		"int_search([y,x,z], input_order, indomain_middle, complete)":                                      "x = 4; y = 7; z = 200;",
		"seq_search([int_search([y], a, indomain_max, b), c(1), int_search([z,x], a, indomain_split, b)])": "x = 1; y = 8; z = 0;",
	} {
		if got := firstSolution(t, rules+"solve :: restart_luby(9) :: "+annotation+" satisfy;", false); got != want {
			t.Errorf("%s: got %s, want %s", annotation, got, want)
		}
	}
	const set = "var set of 1..4: s :: output_var; constraint set_card(s, 2); solve :: set_search([s], input_order, indomain_max, complete) satisfy;"
	if got := firstSolution(t, set, false); got != "s = 3..4;" && got != "s = {3,4};" {
		t.Errorf("a set: got %s", got)
	}
}

// The order reads the literals of single values, which may come after all those of bounds.
func TestAnOrderThatCountsValues(t *testing.T) {
	const text = `var 1..20: x :: output_var; var 1..20: y :: output_var;
		constraint int_le(x, y); constraint int_ne(x, y);
		solve :: int_search([x,y], first_fail, indomain_median, complete) satisfy;`
	if got, want := firstSolution(t, text, false), "x = 10; y = 15;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Whatever is learnt on the way, the first solution is the least in the order of the annotation.
func TestTheFirstSolutionIsThatOfADepthFirstSearch(t *testing.T) {
	const n, values = 5, 6
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		var weights [n]int
		for i := range n {
			weights[i] = 1 + random.IntN(4000)
			fmt.Fprintf(&text, "var 0..%d: x%d :: output_var;\n", values-1, i)
		}
		total, want := 0, "=====UNSATISFIABLE===== "
		for _, weight := range weights {
			total += weight * random.IntN(values)
		}
		list := strings.ReplaceAll(fmt.Sprint(weights), " ", ",")
		fmt.Fprintf(&text, "constraint int_lin_eq(%s, [x0,x1,x2,x3,x4], %d); constraint int_ne(x0, x4);\n", list, total)
		text.WriteString("solve :: int_search([x0,x1,x2,x3,x4], input_order, indomain_min, complete) satisfy;")
		for code := values*values*values*values*values - 1; code >= 0; code-- {
			var x [n]int
			sum := 0
			for i, rest := n-1, code; i >= 0; i, rest = i-1, rest/values {
				x[i] = rest % values
				sum += weights[i] * x[i]
			}
			if sum == total && x[0] != x[4] {
				want = fmt.Sprintf("x0 = %d; x1 = %d; x2 = %d; x3 = %d; x4 = %d;", x[0], x[1], x[2], x[3], x[4])
			}
		}
		if got := firstSolution(t, text.String(), false); got != want {
			t.Fatalf("seed %d: got %s, want %s", seed, got, want)
		}
		if got := firstSolution(t, text.String(), true); strings.HasPrefix(got, "x0") != strings.HasPrefix(want, "x0") {
			t.Fatalf("seed %d, free: got %s, want one like %s", seed, got, want)
		}
	}
}
