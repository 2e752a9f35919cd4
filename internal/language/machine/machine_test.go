package machine

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/model"
)

// sequences returns every sequence of up to four of the values.
func sequences(values ...int) [][]int {
	all := [][]int{nil}
	for i := 0; len(all[i]) < 4; i++ {
		for _, value := range values {
			all = append(all, append(slices.Clone(all[i]), value))
		}
	}
	return all
}

// agree holds the machine and its constraint to the oracle.
func agree(t *testing.T, name string, m *Machine, oracle func([]int) bool) {
	t.Helper()
	for _, values := range sequences(1, 2, 3, 10) {
		vars := []model.Var{0, 1, 2, 3}[:len(values)]
		want := oracle(values)
		if m.Automaton(vars).Holds(values) != want {
			t.Fatalf("%s on %v: want %v", name, values, want)
		}
	}
}

func TestRegexpAgreesWithTheStandardLibrary(t *testing.T) {
	for _, pattern := range []string{"", "1.*", "(12|3)+", "[^1]{2,3}a?", "(1*)*2", "[1-3]*A", "(|1)2{2,}", ".*1.."} {
		m, err := Regexp(pattern)
		if err != nil {
			t.Fatal(err)
		}
		oracle := regexp.MustCompile("(?i)^(" + pattern + ")$")
		agree(t, pattern, m, func(values []int) bool {
			var text []byte
			for _, value := range values {
				text = append(text, digits[value])
			}
			return oracle.Match(text)
		})
	}
}

func TestMalformedRegexpsAreRefused(t *testing.T) {
	for _, pattern := range []string{"(1", "[1", "*", "1-2", "^1", `\d`, "1{", "1{2000}", strings.Repeat(".{1000}", 300), strings.Repeat("(0?1?){1000}", 3)} {
		if _, err := Regexp(pattern); err == nil {
			t.Errorf("%.40q was accepted", pattern)
		}
	}
}

func TestMovesMayBeNondeterministic(t *testing.T) {
	m := New([][3]int{{0, 1, 0}, {0, 2, 0}, {0, 3, 0}, {0, 10, 0}, {0, 1, 7}, {7, 2, 9}}, []int{9})
	agree(t, "ends in 1 2", m, func(v []int) bool { return len(v) >= 2 && slices.Equal(v[len(v)-2:], []int{1, 2}) })
}

func FuzzRegexp(f *testing.F) {
	f.Add("(1|[^2-4]){1,2}.*")
	f.Fuzz(func(_ *testing.T, pattern string) {
		if m, err := Regexp(pattern); err == nil {
			m.Automaton([]model.Var{0, 1, 2, 3}).Holds([]int{1, 40, -1, 10})
		}
	})
}
