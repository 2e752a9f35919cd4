package ground_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/model"
)

func solutions(t *testing.T, m *model.Model, encoding encode.Encoding) []model.Assignment {
	t.Helper()
	found, err := engine.Collect(t.Context(), sat.Engine{Options: encode.Options{Encoding: encoding}}, engine.Query{Model: m})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// numberPlaces are the places where the language wants a number. The number goes in at the @.
var numberPlaces = []string{
	"@ + y >= 0", "y - @ < 9", "0 * @ = 0", "@ * 0 <= y", "@ / 1 >= 0", "y / (@ + 5) = 0", "@ % 1 = 0", "-(1 * @) < 9", "@ - @ = 0",
	"sum(@) >= 0", "sum(@ for i in 1..2) >= 0", "sum([y, @]) >= 0", "min(@) < 9", "min(-1, @) = -1", "max(9, @) = 9", "abs(@) >= 0",
	"pow(@, 0) = 1", "pow(@, 1) < 9", "pow(@, 2) < 99", "pow(pow(@, 0), 0) = 1", "pow(abs(max(1, 2 * @ + 1)), 0) = 1",
	"distinct(@)", "distinct(@, 9)", "atmost(@ + 1, y = 9)", "atleast(0 * @)", "exactly(0 * @, false)",
	"@ < 9", "@ != 9", "y + 9 != @", "@ in -9..9", "@ in [0, 1, 2]", "y in [y, @]", "(y, 1) in [[y, 1], [@, 2]]",
	"[@] != [9]", "[[y, @]] != [[9, 9]]", "table([@, y], [[i, j] for i, j in 0..2])",
	"[5, 5, 5][@] = 5", "[true, true, true][@]", "[[5, 5, 5]][0 * y][@] = 5", "(if y < 9 then @ else 0) < 9", "same(@) < 9",
	"sum(e for e in [@]) < 9", "[@, 0][0 * y] < 9",
}

const numberNames = "var x, y in 0..2\natom a\ndef same(e) = e\n"

// Each place holds a formula that is true whenever its number has a value.
func TestWhatHasNoValueHasNoneInAnyFunction(t *testing.T) {
	for i, place := range append(numberPlaces, "[@] != [1, 2]") {
		for j, undefined := range []string{"(2 / x)", "(2 % x)", "[1, 2][x - 1]"} {
			formula := strings.ReplaceAll(place, "@", undefined)
			m := modelOf(t, numberNames+"a <-> ("+formula+")")
			for n := range 18 {
				if values := (model.Assignment{n % 3, n / 3 % 3, n / 9}); (m.Check(values) == nil) != ((values[0] != 0) == (values[2] == 1)) {
					t.Errorf("%s is judged wrongly at %v", formula, values)
				}
			}
			found := solutions(t, m, []encode.Encoding{encode.Compact, encode.Extended}[(i+j)%2])
			if len(found) != 9 {
				t.Errorf("%s gives %v", formula, found)
			}
		}
	}
}

func TestAMinusBeforeAFormulaThatCountsIsRefused(t *testing.T) {
	texts := []string{"minimize -a", "def f = -a\nf + 1 = 1", "param p = -true\nx = p", "(if y = 1 then -a else a) + 1 = 1", "[-a, a][x] + 1 = 1", "-a < a"}
	for _, place := range numberPlaces {
		texts = append(texts, strings.ReplaceAll(place, "@", "-a"), strings.ReplaceAll(place, "@", "(-(x = 1))"))
	}
	for _, text := range texts {
		_, err := ground.Load(t.Context(), "m", numberNames+text, ground.Options{})
		if err == nil || !strings.Contains(err.Error(), "(not F)") || !strings.Contains(err.Error(), "-1 * F") {
			t.Errorf("%s: %v", text, err)
		}
		if _, err := ground.Load(t.Context(), "m", numberNames+text, ground.Options{Stored: true}); err != nil {
			t.Errorf("%s in a header: %v", text, err)
		}
	}
	for _, text := range []string{"-a | a", "atmost(1, -a, a)", "-a = a", "(-a | false) + (-a <-> true) + (not a) = -1 * a", "runs([1], -a, a)", `regular("01", -a, a)`, "-x < -sum(a)"} {
		load(t, numberNames+text, nil)
	}
}

func TestAHeaderIsReadAsItsWriterMeantIt(t *testing.T) {
	const old = "var x in 0..1\npow(1/x, 0) = 1"
	for text, zeroIsRight := range map[string]bool{old: true, load(t, old, nil).HeaderText(): false} {
		p, err := ground.Load(t.Context(), "", text, ground.Options{Stored: true})
		if err != nil {
			t.Fatal(err)
		}
		if m, _ := p.Model(); (m.Check(model.Assignment{0}) == nil) != zeroIsRight || p.HeaderText() != text {
			t.Errorf("%q is read as %v", text, m)
		}
	}
}

// The deterministic machine of this pattern has 2^41 states.
func TestAPatternThatExplodesIsUnrolled(t *testing.T) {
	const pattern = "[01]*1.{40}2?"
	oracle := regexp.MustCompile("^" + pattern + "$")
	m := modelOf(t, "var v(1..44) in 0..2\natom a\na <-> regular(\""+pattern+"\", v)\nforall i in 2..43 where i > 4 or i = 2: v(i) = i % 2")
	found := solutions(t, m, encode.Compact)
	for _, values := range found {
		line := strings.NewReplacer(" ", "", "[", "", "]", "").Replace(fmt.Sprint(values[:44]))
		if oracle.MatchString(line) != (values[44] == 1) {
			t.Errorf("%s is judged wrongly", line)
		}
	}
	const meaning = "after v(1) to v(2), the pattern [01]*1.{40}2? can go on with its symbol 3"
	if len(found) != 81 || !strings.Contains(m.String(), meaning) {
		t.Errorf("there are %d solutions, and %.2000v", len(found), m)
	}
}

func TestHelpersAreNamedByWhatTheyStandFor(t *testing.T) {
	m := modelOf(t, "enum E = off, on\natom a\nvar e in E\nregular(\"1*\", a | e = on, 1, a, e = 7)")
	if got := m.Name(2) + "; " + m.Name(3) + "; " + m.Name(4); got != "whether a or (e = on); the constant 1; whether e = 7" {
		t.Error(got)
	}
}
