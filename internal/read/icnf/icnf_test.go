package icnf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read/icnf"
)

var faults = map[string]string{
	"1 2 0\na 1 0":                  `f:1:1: expected the header "p inccnf"`,
	"c nothing":                     `f: the header "p inccnf" is missing`,
	"p inccnf\na 1 0\n1 2 0":        "f:3:1: a clause follows a cube",
	"p inccnf\n1 2 0\na 1 -2":       "f:3: the line does not end in 0",
	"p inccnf\n1 0 2 0":             "f:2: more follows the closing 0",
	"p inccnf\na 1 x 0":             "f:2:5: expected a literal",
	"c clausal-cubes 2\np inccnf":   "f:1: the file has format version 2",
	"c clausal-cubes 1 x\np inccnf": "f:1: the counts on this line are damaged",
	"c clausal-cubes 1 variables 2 clauses 2 cubes 0\np inccnf\n1 0": "f:1: the file was written with 2 clauses",
}

func TestFaults(t *testing.T) {
	for text, want := range faults {
		if _, err := icnf.Read(t.Context(), "f", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range faults {
		f.Add(text)
	}
	f.Add("c clausal-cubes 1 variables 9 clauses 2 cubes 2\nc a note\np inccnf\n1 -2 0\n0\na 3 0\na 0\n")
	f.Add("c clausal-cubes\x190\np inccnf") // a comment that is written as if it had counts
	f.Fuzz(func(t *testing.T, text string) {
		file, err := icnf.Read(t.Context(), "f", strings.NewReader(text))
		if err != nil {
			return
		}
		var written strings.Builder
		if err := file.Write(&written); err != nil {
			t.Fatal(err)
		}
		again, err := icnf.Read(t.Context(), "f", strings.NewReader(written.String()))
		if err != nil || again.LostCubes != nil || fmt.Sprint(again.Formula, again.Cubes) != fmt.Sprint(file.Formula, file.Cubes) {
			t.Fatalf("%q was written as %q, which reads otherwise: %v", text, &written, err)
		}
	})
}
