package flatzinc

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/source"
)

const everyKindOfItem = `% a comment
predicate fzn_all_different_int(array [int] of var int: xs);
int: ten = 0x0A;
float: unused = -1.5e+3;
array [1..2] of float: weights = [1.0, 2e3];
set of int: odd = {1, 3, 5};
array [1..2] of int: ones = [1, 0o1];
var 1..5: x :: output_var :: mzn_path("a \"quoted\"; (path") ;
var 010..12: _y :: output_var = ten;
var bool: b :: is_defined_var :: output_var;
var set of 1..4: s :: output_var;
array [1..2] of var 1..2: old;
array [1..4] of var 0..10: grid :: output_array([0..1, 2..3]) = [x, _y, old[1], 7];
array [1..0] of var int: nothing :: output_array([1..0]) = [];
constraint set_in(x, odd) :: domain :: "named";
constraint int_lin_eq(ones, [x, old[1]], 7);
constraint int_le_reif(x, old[2], b) :: defines_var(b);
constraint set_eq(s, {1, 2, 4});
solve :: seq_search([int_search(grid, first_fail, indomain_min, complete)]) satisfy;
`

func TestFilesAndTheirSolutions(t *testing.T) {
	for text, want := range map[string][]string{
		everyKindOfItem: {"x = 5;\n_y = 10;\nb = false;\ns = {1,2,4};\ngrid = array2d(0..1, 2..3, [5, 10, 2, 7]);\nnothing = array1d(1..0, []);"},

		"solve satisfy;":                                         {""},
		"var 1..0: x; solve satisfy;":                            nil,
		"var 1..3: x = 4; solve satisfy;":                        nil,
		"var int: unused; solve satisfy;":                        {""},
		"var 1..2: x :: output_var; var 1..9: y; solve satisfy;": {"x = 1;", "x = 2;"},

		// The bounds come from a disjunction, and then through a product.
		`var int: x; var int: y :: output_var; var bool: p; var bool: q;
		constraint int_times(x, x, y); constraint array_bool_or([p, q], true);
		constraint int_eq_reif(x, -3000, p); constraint int_eq_reif(x, 7, q); solve satisfy;`: {"y = 49;", "y = 9000000;"},

		// Each case of a Boolean gives a bound, and so does each stretch of a wide integer.
		`var bool: c; var bool: p; var bool: q; var int: fee :: output_var;
		constraint bool_clause([p], [c]); constraint bool_clause([c, q], []);
		constraint int_eq_reif(fee, 40, p); constraint int_eq_reif(fee, 0, q); solve satisfy;`: {"fee = 0;", "fee = 40;"},
		`var 0..9000: age; var bool: young; var bool: old; var bool: p; var bool: q; var bool: r; var int: fee :: output_var;
		constraint int_le_reif(age, 17, young); constraint int_lt_reif(64, age, old);
		constraint int_eq_reif(fee, 1, p); constraint int_eq_reif(fee, 2, q); constraint int_eq_reif(fee, 3, r);
		constraint bool_clause([p], [young]); constraint bool_clause([q], [old]); constraint bool_clause([young, old, r], []);
		solve satisfy;`: {"fee = 1;", "fee = 2;", "fee = 3;"},

		// A bound flows back through products, though forwards they would overflow.
		`var 0..2000000000: a :: output_var; var 0..2000000000: b; var 0..2000000000: c; var int: ab;
		constraint int_times(a, b, ab); constraint int_times(ab, c, 49); solve satisfy;`: {"a = 1;", "a = 49;", "a = 7;"},

		`var int: x :: output_var; constraint int_le(x, 2); constraint int_le(3, x); solve satisfy;`: nil,

		`var 0..4000000000000: x :: output_var; constraint int_lin_eq([3], [x], 9000000000003); solve satisfy;`: {"x = 3000000000001;"},
	} {
		if got, err := solutionsOf(t, text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s\ngot %q (%v), want %q", text, got, err, want)
		}
	}
}

var faults = map[string]string{
	"":                                  "f:1:1: expected a declaration, a constraint or the solve item, but the file ends here",
	"var 1..3: x;\n":                    "f:1:13: expected a declaration, a constraint or the solve item, but the file ends here",
	"var 1..3: x\nsolve satisfy;":       `f:2:1: expected ";", not "solve"`,
	"solve satisfy; solve satisfy;":     "f:1:16: expected nothing after the solve item",
	"var 1..3: x; var bool: x;":         "f:1:24: x is declared twice",
	"constraint int_le(x, 1);":          "f:1:19: x is not declared",
	"var float: x;":                     "f:1:12: x is a float variable",
	"var 0.0..1.0: x;":                  "f:1:15: x is a float variable",
	"var 1..99999999999999999999: x;":   "f:1:8: 99999999999999999999 is beyond the limit",
	"int: n = 12x;":                     `f:1:10: "12x" is not a number`,
	"int: n = true;":                    "f:1:10: the value of n is not of its type, int",
	"array [1..2] of int: a = [1];":     "f:1:26: a should have 2 entries, and has 1",
	`var bool: b :: a("x);`:             "f:1:18: this string is not closed",
	`include "globals.mzn";`:            "f:1:1: this is MiniZinc, not FlatZinc",
	"var set of int: s; solve satisfy;": "f:1:17: s needs a range",

	"array [1..99999999] of var bool: a;":                              "f:1:34: a goes beyond the limit",
	"array [1..1] of var bool: a :: output_array([1..2]);":             "f:1:27: the output annotation of a does not fit",
	"constraint float_le(1.0, 2.0); solve satisfy;":                    "f:1:12: float_le is about floats",
	"constraint gecode_sort([1]); solve satisfy;":                      "f:1:12: Clausal does not know the constraint gecode_sort",
	"constraint int_le(1); solve satisfy;":                             "f:1:12: int_le takes 2 arguments, not 1",
	"constraint int_le(1, [2]); solve satisfy;":                        "f:1:12: argument 2 of int_le must be of the type var int",
	"constraint int_lin_le([1], [], 0); solve satisfy;":                "f:1:12: the arrays of int_lin_le have 1 and 0 entries",
	"var int: x; solve minimize x;":                                    "f:1:10: x has no bounds",
	"var int: x; constraint int_le(0, x); solve maximize x;":           "f:1:10: x has no upper bound",
	"var int: x; var int: y; constraint int_lt(x, y); solve satisfy;":  "f:1:10: x has no bounds",
	"constraint clausal_regular([], 1, 1, [2], 1, {}); solve satisfy;": "f:1:12: the transitions of clausal_regular do not fit",

	// No message has a name that MiniZinc made up.
	"var float: X_INTRODUCED_1_;": "f:1:12: this is a float variable",
	"var int: X_INTRODUCED_1_; var int: y; constraint int_lt(X_INTRODUCED_1_, y); solve satisfy;":                       "f:1:36: y has no bounds",
	"var int: X_INTRODUCED_1_; array [1..1] of var int: ys = [X_INTRODUCED_1_]; solve minimize ys[1];":                  "f:1:10: an entry of ys has no bounds",
	"var int: X_INTRODUCED_1_; array [1..1] of var int: ys :: output_array([4..4]) = [X_INTRODUCED_1_]; solve satisfy;": "f:1:10: ys[4] has no bounds",

	// A product that is too large is refused, and never taken for one that has no value.
	"var 3000000000..4000000000: x; var int: X_INTRODUCED_1_;\nconstraint int_times(x, x, X_INTRODUCED_1_); solve satisfy;": "f:2:12: a value in this int_times has no upper bound",

	"var 0..1000000000000: x; var 0..9: y;\nconstraint int_lin_ne([1000000000000, 1], [x, y], 5); solve satisfy;": "f:2:12: the numbers in this int_lin_ne could pass the limit",
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for text, want := range faults {
		_, err := Load(t.Context(), "f", strings.NewReader(text))
		if _, placed := errors.AsType[*source.Error](err); !placed || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestReadingEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Load(ctx, "f", strings.NewReader(everyKindOfItem)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestShortFilesThatGrowAreRefusedBeforeTheyDo(t *testing.T) {
	for _, text := range []string{
		"var set of 1..1000000: s; solve satisfy;",
		"array [1..5000000] of var bool: a; solve satisfy;",
		"constraint set_eq(1..1000000, 2..1000001); solve satisfy;",
		"var 1..1000: x; var 1..1000: y; var 1..9: z; constraint int_pow(x, y, z); solve satisfy;",
	} {
		if _, err := Load(limit.WithHeap(t.Context(), 32<<20), "f", strings.NewReader(text)); !errors.Is(err, limit.ErrMemory) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everyKindOfItem)
	f.Add(`var 1..3: x; var bool: b; var set of 1..2: s; solve :: restart_luby(9) :: seq_search([int_search([x, 1], max_regret, indomain_split),
		bool_search([b], input_order, outdomain_min, credit(1, "a")), seq_search([set_search([s, {1}], smallest, indomain_max)])]) maximize x;`)
	for text := range faults {
		f.Add(text)
	}
	for seed := range uint64(40) {
		f.Add(mixed(seed).String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(t.Context(), text)
		if err != nil {
			if _, placed := errors.AsType[*source.Error](err); !placed {
				t.Fatalf("an error with no position: %v", err)
			}
			return
		}
		if again, err := Parse(t.Context(), p.String()); err != nil || again.model.NumVars() != p.model.NumVars() {
			t.Fatalf("the text does not read back: %v", err)
		}
	})
}
