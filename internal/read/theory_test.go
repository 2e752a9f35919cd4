package read_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/source"
)

var theories = read.Options{Want: read.Theories}

// savedAgain returns a text as editors, web pages and other systems pass it on.
func savedAgain(text string) map[string]string {
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	again := map[string]string{
		"utf-16": utf16, "bom": "\ufeff" + text, "ctrl-z": text + "\x1a", "no last line ending": strings.TrimSpace(text),
		"indented": framed(text, "\t ", " "), "full width": fullWidth(text),
	}
	for _, r := range [][2]string{
		{"\n", "\r\n"}, {"\n", "\r"}, {"\n", "\n\n"}, {" ", "\t"}, {" ", "\u00a0"}, {"-", "\u2212"}, {"-", "\u2013"}, {"é", "e\u0301"},
		{"i", "i\u00ad"}, {"i", "\u200di"}, {"1", "1\u200b"}, {"↔", "↔\ufe0e"}, {"\n", "\u200e\n"}, {"m", "m\u034f"},
	} {
		again[fmt.Sprintf("%+q", r)] = strings.ReplaceAll(text, r[0], r[1])
	}
	return again
}

func TestFormulasMeanWhatTheyLookLike(t *testing.T) {
	for _, text := range []string{"kim ↔zoé\n-kim zoé\n(p12 |\n -kim)\n", "p cnf 12 2\n1 -12 0\n-1 2 0\n"} {
		want, _ := outcome(text, theories)
		for name, again := range savedAgain(text) {
			for _, o := range []read.Options{theories, {Want: read.Either}} {
				if got, messages := outcome(again, o); !slices.Equal(got, want) || messages != nil {
					t.Errorf("%s: got %q and %q, want %q", name, got, messages, want)
				}
			}
		}
	}
}

func TestEncodeReadsWhatSatReads(t *testing.T) {
	comments := strings.Repeat("c a long header\n", 6000)
	for _, text := range []string{
		"r1c2=9", "x1 & x2", "N(M)\nkim", "kim jim", "a", "x1 | x2\nx2 | x3\nx3 | x4\nx1 | x4", "a b c -d\nb a d c\nd a b c\nb d a c", "SAT\nSAT -> b",
		"a and b", "(a |\n b\n) & (\n d\n)", "c | d\n-d", "p cnf 2 1\nkim jim 0", "r1c1=1 -r1c2=1", "1 -2 0 2 3 0", "1 2\n-3 0", "p cnf 0 0",
		"c-----\nC 1 2 3\nc*****\np cnf 2 1\n1 2 0", comments + "p cnf 2 1\n1 2 0", strings.ReplaceAll(comments, "c ", "# ") + "a | b",
	} {
		want, _ := outcome(text, theories)
		if got, messages := outcome(text, read.Options{Want: read.Either}); len(want) != 1 || !slices.Equal(got, want) {
			t.Errorf("%.60q: got %q and %q, want %q", text, got, messages, want)
		}
	}
}

func TestMessagesAboutTheories(t *testing.T) {
	for text, want := range map[string]string{
		"(declare-const a Bool)\n(assert a)": "in:1:1: this is SMT-LIB",
		"fof(one, axiom, p | ~p).":           "in:1:1: this is TPTP",
		"p inccnf\n1 2 0\na -1 0":            "in:1:1: this is iCNF",
		"p cnf 2 1\na 1 0\ne 2 0\n1 2 0":     "in:2:1: this is a quantifier of QDIMACS",
		"p cnf 2 1\nx1 -2 0":                 "in:2:1: this is an XOR clause",
		"p cnf 2 2\nx1 0\n-1 0":              "in:2:1: this is an XOR clause",
		"p 2 1\n1\n2\n0":                     "in:1:1: the header lacks the word cnf",
		"p cnf 1 1\n1 0\n%\n0\n-1 0":         "in:5:1: the \"%\" and the 0 on line 4 end the file",
		"p cnf 2 1\nc ind 1 x 0\n1 0":        "in:2:9: expected a literal",
		"p cnf 2 1\nc p show 3 0\n1 0":       "in:2: this line lists variable 3",
		"<?xml version='1.0'?>\n<instance format=\"XCSP3\" type=\"CSP\">": "in:1:1: this is XCSP3",
		"aag 1 1 0 1 0\n2\n3":            "in:1:1: this is AIGER",
		"aig 3 2 0 1 1\n6\n\x02\x00":     "in:1:1: this is AIGER",
		"{\n \"variables\": {\n}}":       "in:1:1: this is FlatZinc in JSON",
		"; a comment\n(set-logic QF_UF)": "in:1:1: this is SMT-LIB",
		"a b\nc ind a 0":                 "in:2: only DIMACS",
		"s UNSATISFIABLE":                "in:1:1: this is a SAT solver's answer",
		"a\nexists y Q(y)":               "in:2:1: this is a quantifier of the model language",
		"(a &\n exactly(2, a, b, d))":    "in:1:1: this is a counting constraint",
		"atom rain":                      "in:1:1: this is a statement of the model language",
		"(a |\n  # why\n  b d)":          "in:3:5: expected a connective",
		"(a | b\nd":                      "in:1:7: expected a connective",
		"a b\nc -d":                      "in:2: this line may be a clause",
		"a b\nc & (d":                    "in:2:7: expected",
		"a b\nc | d &":                   "in:2:8: expected",
		"a\n-\u0430":                     "in:2: a and \u0430 look alike",
	} {
		for _, o := range []read.Options{theories, {Want: read.Either}} {
			if _, messages := outcome(text, o); len(messages) != 1 || !strings.HasPrefix(messages[0], want) {
				t.Errorf("%q, wanting %d: got %q, want %q", text, o.Want, messages, want)
			}
		}
	}
}

func TestMaxSATAndOPBAreForThoseWhoAsk(t *testing.T) {
	for text, kind := range map[string]string{
		"p wcnf 2 1 9\n9 1 2 0":                      "wcnf",
		"c new form\nh 1 2 0\n3 -1 0":                "wcnf",
		"3 -1 0\nh 1 2 0":                            "wcnf",
		"* #variable= 2 #constraint= 1\n+1 x1 >= 1;": "opb",
		"* a note\n+1 x1 +2 ~x2 >= 1 ;":              "opb",
	} {
		if item, err := read.Formula("in", strings.NewReader(text), read.Options{Relatives: true}); err != nil || item.Puzzle.Kind() != kind {
			t.Errorf("%q: got %v, want %s", text, err, kind)
		}
		for _, o := range []read.Options{theories, {}} {
			if _, messages := outcome(text, o); len(messages) != 1 || !strings.HasPrefix(messages[0], "in:1:1: this is "+strings.ToUpper(kind)) {
				t.Errorf("%q, wanting %d: got %q", text, o.Want, messages)
			}
		}
	}
}

func TestShownVariables(t *testing.T) {
	for comments, want := range map[string]string{
		"c p show 3 1 0\nc p show 1 2 0": "[1 2 3]", "c ind 2 0": "[2]", "c p show 0": "[]", "c ind is short for index": "none", "c independent 1 0": "none",
	} {
		theory, err := read.Theory("in", strings.NewReader("p cnf 3 1\n1 0\n"+comments), read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(theory.Shown); (theory.Shown == nil) != (want == "none") || theory.Shown != nil && got != want {
			t.Errorf("%q: got %s, want %s", comments, got, want)
		}
	}
}

func FuzzTheory(f *testing.F) {
	for _, seed := range []string{"(a |\n b)\nc d", "p cnf 2 1\nc ind 1 0\n1 -2 0\n%\n0", "x1 | x2", "SAT\n1 0", "forall x P(x)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, o := range []read.Options{theories, {Want: read.Either}} {
			for _, item := range readAll(text, o) {
				if _, placed := errors.AsType[*source.Error](item.Err); item.Err != nil && !placed {
					t.Fatalf("no position: %v", item.Err)
				}
			}
		}
	})
}

func TestAnswersMeanWhatTheyLookLike(t *testing.T) {
	want := make(cnf.Assignment, 13)
	want[1], want[12] = true, true
	for _, text := range []string{"SAT\n1 -2 -11 12 0\n", "c minisat\ns SATISFIABLE\nv 1 -2\nv -11 12 0\n", "[1, -2, 12]\n"} {
		for name, again := range savedAgain(text) {
			if got, err := cnf.ReadAnswer("in", strings.NewReader(again), 12); err != nil || !slices.Equal(got.Assignment, want) {
				t.Errorf("%q, %s: got %v, %v", text, name, got, err)
			}
		}
	}
}
