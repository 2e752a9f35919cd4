package cnf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/clausal-sat/clausal/cnf"
)

func TestReadDIMACS(t *testing.T) {
	const plain = "p cnf 3 2\n1 -2 0\n3 0\n"
	for _, c := range []struct{ name, text, want, warning string }{
		{"plain", plain, plain, ""},
		{"across and within lines", "p cnf 3 2\n1\n\n-2 0 3\n0", plain, ""},
		{"SATLIB trailer", "c x\np  cnf 3  2\n 1 -2 0\n3 0\n%\n0\n\n", plain, ""},
		{"BOM and CRLF", "\ufeffp cnf 3 2\r\n1 -2 0\r\n3 0\r\n", plain, ""},
		{"CR and tabs", "p cnf 3 2\r1\t-2\t0\r3 0\r", plain, ""},
		{"a line longer than any buffer", "p cnf 3 2\r1" + strings.Repeat(" ", 1<<17) + "-2 0\r3 0", plain, ""},
		{"unused variables", "p cnf 3 1\n1 0\n", "p cnf 3 1\n1 0\n", ""},
		{"empty clause", "p cnf 0 1\n0\n", "p cnf 0 1\n0\n", ""},
		{"no header", "1 -2 0\n3 0\n", plain, `f:1:1: the header "p cnf 3 2" is missing`},
		{"wrong header", "p cnf 2 9\n1 -2 0\n3 0\n", plain, "f:1:1: the header says 2 variables and 9 clauses, but the file has 3 and 2"},
		{"no counts", "p cnf\n1 -2 0\n3 0\n", plain, "f:1:1: the header should be"},
		{"open last clause", "1 -2 0\n3", plain, "f:2:1: the last clause does not end in 0"},
	} {
		file, err := cnf.ReadDIMACS("f", iotest.OneByteReader(strings.NewReader(c.text)))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		warnings := fmt.Sprint(file.Warnings)
		if file.Formula.String() != c.want || !strings.Contains(warnings, c.warning) || (c.warning == "") != (warnings == "[]") {
			t.Errorf("%s: read %q with warnings %s", c.name, file.Formula, warnings)
		}
	}
}

func TestReadDIMACSErrors(t *testing.T) {
	for text, want := range map[string]string{
		"p cnf 12 2\n1 0\n-1":        "f:3:1: the last clause does not end in 0",
		"p cnf 2 2\n1 0\n-1\n%\n0":   "f:3:1: the last clause does not end in 0",
		"1 0\n1 2\n-1\n":             "f:2:1: the clause that starts here runs to the end",
		"p cnf 2 1\n  1 x 0":         "f:2:5: expected a literal",
		"1 4294967297 0":             "f:1:3: the literal 4294967297 is beyond the limit",
		"p cnf 2000000000 1\n1 0":    "f:1:1: 2000000000 variables are beyond the limit",
		"p cnf 1 1\np cnf 1 1\n1 0":  "f:2:1: a second header",
		"p wcnf 1 1\n5 1 0":          "f:1:1: this is WCNF",
		"p cnf 2 1\n-1 - 2 0\n1 2 0": "f:2:4: expected a literal",
	} {
		if _, err := cnf.ReadDIMACS("f", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatTheFormulaLeavesOut(t *testing.T) {
	for text, want := range map[string][2]bool{
		"p cnf 2 2\n1 0\n2 0": {}, "p cnf 1 1\n1 0\n2 0": {}, "1 2": {}, "c weight 5 is the most\n1 0": {},
		"p cnf 2 3\n1 0\n2 0": {true, false}, "1 0\n2": {true, false},
		"c p weight -1 0.7 0\n1 0": {false, true}, "w 1 0.5\n1 0": {false, true}, "c weights 0.3 7e-1\n1 0": {false, true}, "c w 1 0.5\n1 0": {false, true},
	} {
		file, err := cnf.ReadDIMACS("f", strings.NewReader(text))
		if err != nil || [2]bool{file.Incomplete != nil, file.Weighted != nil} != want {
			t.Errorf("%q: got %+v, %v, want incomplete and weighted to be %v", text, file, err, want)
		}
	}
}

func TestACommentCannotBecomeAClause(t *testing.T) {
	var f cnf.Formula
	f.Add(1)
	var text strings.Builder
	if err := cnf.WriteDIMACS(&text, &f, []cnf.Comment{{Before: cnf.Preamble, Text: "a\n-1 0\r-1 0\u2028b"}}); err != nil {
		t.Fatal(err)
	}
	if want := "c a -1 0 -1 0 b\np cnf 1 1\n1 0\n"; text.String() != want {
		t.Errorf("wrote %q, want %q", text.String(), want)
	}
}

func TestReadAnswer(t *testing.T) {
	for _, text := range []string{
		"SAT\n1 -2 3 0\n", "c hello\ns SATISFIABLE\nv 1 -2\nc\nv 3\nv 0\n", "1 -2 3 0", "1 3", "s SATISFIABLE\nv 1 -2 3", "sat\n1 -2 3 \n", "[1, -2, 3]", "1\r\n-2\r\n3\r\n", "\ufeffsat 1 3 0",
	} {
		answer, err := cnf.ReadAnswer("a", strings.NewReader(text), 3)
		if err != nil || answer.Verdict != cnf.Satisfiable || !slices.Equal(answer.Assignment, cnf.Assignment{false, true, false, true}) {
			t.Errorf("%q: got %v, %v", text, answer, err)
		}
	}
	for text, want := range map[string]cnf.Verdict{"UNSAT\n": cnf.Unsatisfiable, "s UNSATISFIABLE": cnf.Unsatisfiable, "INDET": cnf.Unknown, "s UNKNOWN": cnf.Unknown} {
		if answer, err := cnf.ReadAnswer("a", strings.NewReader(text), 3); err != nil || answer.Verdict != want {
			t.Errorf("%q: got %v, %v", text, answer, err)
		}
	}
	for text, want := range map[string]string{
		"": "no verdict", "SAT\n": "cut short", "SAT\n1 -2": "cut short", "s SATISFIABLE\nv 1 -2 1": "cut short", "s SATISFIABLE": "printed no model",
		"1 -1 0": "both", "1 4 0": "another formula", "1 0\n2 0": "one answer", "UNSAT\n1 0": "yet has literals",
		"p cnf 1 1": "a formula", "WARNING: for repeatability\nSATISFIABLE": "minisat's report",
	} {
		if _, err := cnf.ReadAnswer("a", strings.NewReader(text), 3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzReadDIMACS(f *testing.F) {
	f.Add("c a\np cnf 3 2\n1 -2 0\n3 0\n%\n0")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := cnf.ReadDIMACS("f", strings.NewReader(text))
		if err != nil {
			return
		}
		written := file.Formula.String()
		again, err := cnf.ReadDIMACS("f", strings.NewReader(written))
		if err != nil || len(again.Warnings) > 0 || again.Formula.String() != written || len(file.Lines) != file.Formula.NumClauses() {
			t.Fatalf("%q does not read back: %v", written, err)
		}
	})
}

func FuzzReadAnswer(f *testing.F) {
	f.Add("s SATISFIABLE\nv 1 -2 3 0\n")
	f.Add("SAT\n[1, 2] 0")
	f.Fuzz(func(t *testing.T, text string) {
		answer, err := cnf.ReadAnswer("a", strings.NewReader(text), 5)
		if err == nil && (answer.Verdict == cnf.Satisfiable) != (len(answer.Assignment) == 6) {
			t.Fatalf("got %v", answer)
		}
	})
}
