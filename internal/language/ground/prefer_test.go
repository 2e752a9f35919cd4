package ground_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/model"
)

// Whatever shape a cost is given, it must equal its definition at every assignment.
func TestACostCountsOnlyWhereItsWishIsFalse(t *testing.T) {
	const declarations = "var x, y in -2..3\n"
	for _, wish := range []string{"x >= y", "x + y <= 1", "x < y", "2*x > y + 1", "x = y", "x = 1", "x != y", "x > 0 or y > 0", "6 / x >= y", "false", "true"} {
		for _, cost := range []string{"1", "-2", "y - x", "3 * (x - y) + 5", "2 * (y + x - 1)", "y - 2*x", "abs(x - y)", "2 * abs(x - 1)", "max(0, y - x)", "max(x - y, 0)", "x * y", "y - 6 / x"} {
			p := load(t, declarations+"maximize x\nprefer "+wish+" cost "+cost, nil)
			got, _ := p.Model()
			want := modelOf(t, fmt.Sprintf("%smaximize x - (if %s then 0 else %s)", declarations, wish, cost))
			for i := range 36 {
				values := model.Assignment{i/6 - 2, i%6 - 2}
				a, hasA := got.Objective().Expr.Value(values)
				b, hasB := want.Objective().Expr.Value(values)
				s, _ := p.Solution(values)
				listed := values[0]
				for _, breach := range s.(*ground.Solution).Broken() {
					listed -= breach.Cost
				}
				if hasA != hasB || hasA && (a != b || listed != b) {
					t.Fatalf("prefer %s cost %s at %v: got %d (%v) and listed %d, want %d (%v)", wish, cost, values, a, hasA, listed, b, hasB)
				}
			}
		}
	}
}

func TestACostThatGrowsWithTheExcessIsLinear(t *testing.T) {
	m := modelOf(t, "atom a(1..3)\nprefer sum(a) >= 2 cost 100 * (2 - sum(a))")
	if shape := fmt.Sprintf("%#v", m.Objective().Expr); !strings.Contains(shape, "model.Max") || strings.Contains(shape, "model.Element") {
		t.Error(shape)
	}
}

func TestNewWordsAreStillNames(t *testing.T) {
	for text, rules := range map[string]int{
		"atom prefer, cost, show, table\nprefer\nshow -> cost\nprefer | table": 3,
		"atom prefer(1..2), show(1..2)\nprefer (1)\nshow(2)":                   2,
		"var x in 0..3\nforall prefer in 1..2: prefer - 1 <= x":                2,
		"atom prefer, cost\nprefer cost cost 2\nprefer prefer cost cost":       0,
		"atom show\nshow show": 0,
	} {
		if got := len(modelOf(t, text).Rules()); got != rules {
			t.Errorf("%q has %d rules, want %d", text, got, rules)
		}
	}
}

func TestShow(t *testing.T) {
	const declarations = "enum E = \"Zoë\", \"=1\"\nvar x(E, 1..2) in 0..9\nvar y in E\n"
	for text, want := range map[string]string{
		"show x":                    "x    1  2\nZoë  1  2\n=1   3  4",
		`show y, "Row": x("=1")`:    "y = =1\n\nRow  value\n  1      3\n  2      4",
		`show "Sum": sum(x) / 5`:    "Sum = 2",
		"show x(y, 2) > 3\nshow []": "x(y, 2) > 3 = true\n\n[]",
		`show "Big": [(e, x(e), if y = e then "*" else "") for e in E where x(e, 2) > 1]`: "Big\nZoë  1  2\n=1   3  4  *",
		"show y\nforall e in E: prefer x(e, 1) = 1 cost 7":                                "y = =1\n\nbroken\nrule    instance  cost\nline 5  e==1         7",
	} {
		s, _ := load(t, declarations+text, nil).Solution(model.Assignment{1, 2, 3, 4, 1})
		if got := s.String(); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", text, got, want)
		}
	}
}
