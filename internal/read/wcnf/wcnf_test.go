package wcnf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read/wcnf"
)

// problems has what each text reads as, or the start of its error.
var problems = map[string]string{
	"":                                 "p wcnf 0 0 1\n",
	"c new\nh 1 -2 0\n0 3 0\n4 0\nh 0": "p wcnf 3 4 5\n5 1 -2 0\n5 0\n0 3 0\n4 0\n",
	"p wcnf 4 3 9\n9 1 0\n8 2 0\n10 0": "p wcnf 4 3 9\n9 1 0\n9 0\n8 2 0\n",
	"p wcnf 1 1\n900 1 0":              "p wcnf 1 1 901\n900 1 0\n",
	"p cnf 2 2\n1 2 0\n-1 0":           "p wcnf 2 2 3\n1 1 2 0\n1 -1 0\n",
	"p wcnf 1 2 5\n5 1 0":              "f:1: the header says 2 clauses, but the file has only 1",
	"p wcnf 1 1 0\n5 1 0":              `f:1:1: expected "p wcnf`,
	"h 1 0\np wcnf 1 1 5":              "f:2:1: a file has one header",
	"h 1 2\n3 -1 0":                    "f:1: the line does not end in 0",
	"5 0 1 0":                          "f:1: more follows the closing 0",
	"-5 1 0":                           `f:1:1: expected "h" or a weight`,
	"0.5 1 0":                          `f:1:1: expected "h" or a weight`,
	"9223372036854775807 1 0":          "f:1:1: the weight 9223372036854775807 takes the sum",
	"99999999999999999999999 1 0":      "f:1:1: the weight 99999999999999999999999 takes the sum",
	"576460752303423488 1 0\n1 2 0":    "f:2:1: the weight 1 takes the sum",
	"p wcnf 1 0 99999999999999999999":  "f:1:1: the number 99999999999999999999 is beyond",
	"p wcnf 1 1 18446744073709551615\n18446744073709551615 1 0": "p wcnf 1 1 1\n1 1 0\n",
}

func TestRead(t *testing.T) {
	for text, want := range problems {
		file, err := wcnf.Read(t.Context(), "f", strings.NewReader(text))
		if err == nil && file.String() != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %q and %v, want %q", text, file, err, want)
		}
	}
}

const problem = "h 1 2 3 0\n2 -1 0\n3 -3 0\n"

var answers = map[string]string{
	"o 0\ns OPTIMUM FOUND\nv 010":                       "SATISFIABLE [false true false] true",
	"s SATISFIABLE\nv 1 0\nv 1\no 5":                    "SATISFIABLE [true false true] false",
	"o 2\ns OPTIMUM FOUND\nv 1 -2 -3":                   "SATISFIABLE [true false false] true",
	"v 1 2 3 0\no 5\nv -1 2\nv -3\nv 0\no 0\ns UNKNOWN": "SATISFIABLE [false true false] false",
	"o 5\nv 111\no 2\nv 100":                            "SATISFIABLE [true false false] false",
	"c none\ns UNSATISFIABLE":                           "UNSATISFIABLE [] false",
	"o 5\ns UNKNOWN":                                    "UNKNOWN [] false",
	"o 0\ns OPTIMUM FOUND":                              "a:2: the solver printed no v line",
	"s OPTIMUM FOUND\nv 01":                             "a:2: the answer has 2 values, but the formula has 3",
	"s OPTIMUM FOUND\nv -1 2":                           "a:2: the answer is cut short",
	"o 0\ns OPTIMUM FOUND\nv 100":                       "a:1: the answer is wrong: it claims the cost 0, but its values cost 2",
	"s UNSATISFIABLE\nv 100":                            "a:2: the answer says UNSATISFIABLE, yet has values",
	"SAT\n1 2 3 0":                                      "a:1:1: expected the o, s and v lines",
}

func TestReadAnswer(t *testing.T) {
	file, err := wcnf.Read(t.Context(), "f", strings.NewReader(problem))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range answers {
		answer, err := file.ReadAnswer("a", strings.NewReader(text))
		got := fmt.Sprint(answer.Verdict, answer.Assignment[min(1, len(answer.Assignment)):], answer.Optimal)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range problems {
		f.Add(text, "")
	}
	for text := range answers {
		f.Add(problem, text)
	}
	f.Fuzz(func(t *testing.T, text, answerText string) {
		file, err := wcnf.Read(t.Context(), "f", strings.NewReader(text))
		if err != nil {
			return
		}
		if again, err := wcnf.Read(t.Context(), "f", strings.NewReader(file.String())); err != nil || again.String() != file.String() {
			t.Fatalf("%q is spelled as %q, which reads otherwise: %v", text, file, err)
		}
		if answer, err := file.ReadAnswer("a", strings.NewReader(answerText)); err == nil && answer.Assignment != nil && len(answer.Assignment) != file.Formula.NumVars()+1 {
			t.Fatalf("%q has %d values for %q", answerText, len(answer.Assignment)-1, text)
		}
	})
}
