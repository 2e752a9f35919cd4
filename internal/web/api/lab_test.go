package api

import (
	"encoding/json"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/setter/check"
)

func TestEditKeepsAllButTheCell(t *testing.T) {
	for _, c := range []struct {
		text                string
		number, cell, value int
		want                string
	}{
		{"# 1 of 2...\n" + small + "\n" + small + " # again\n", 2, 2, 3, "# 1 of 2...\n" + small + "\n1.34.4.....3..2. # again\n"},
		{"1004040000030020", 1, 3, 0, "1000040000030020"},
		{"1 . | . 4\r\n. 4 | . .\r\n----+----\r\n. . | . 3\r\n. . | 2 .\r\n", 1, 8, 2, "1 . | . 4\r\n. 4 | . .\r\n----+----\r\n2 . | . 3\r\n. . | 2 .\r\n"},
		{"title: No. 4\n# why\nsize: 4\ngrid:\n  1 . . 4\n  . 4 . .\n  . . . 3\n  . . 2 .\n", 1, 5, 3, "title: No. 4\n# why\nsize: 4\ngrid:\n  1 . . 4\n  . 3 . .\n  . . . 3\n  . . 2 .\n"},
		{"size: 12\ngrid:\n" + strings.Repeat("10 . . . . . . . . . . .\n", 12), 1, 12, 11, "size: 12\ngrid:\n10 . . . . . . . . . . .\n11 . . . . . . . . . . .\n" + strings.Repeat("10 . . . . . . . . . . .\n", 10)},
		{"# a killer\nsize: 4\n# the corner\ncage: 3 r1c1 r1c2", 1, 0, 1, "# a killer\nsize: 4\n# the corner\ncage: 3 r1c1 r1c2\ngrid:\n  1 . . .\n  . . . .\n  . . . .\n  . . . .\n"},
	} {
		values := ask[readAnswer](t, "read", object{"text": c.text, "number": c.number}).Puzzle.Givens
		if values[c.cell] = &c.value; c.value == 0 {
			values[c.cell] = nil
		}
		if got := ask[editAnswer](t, "edit", object{"puzzle": c.text, "number": c.number, "values": values}).Text; got != c.want {
			t.Errorf("editing\n%s\ngave\n%s", c.text, got)
		}
	}
}

func TestPossibleValuesAreThoseOfAllSolutions(t *testing.T) {
	for _, text := range []string{"1234............", "size: 4\nthermo: r1c1 r2c2 r3c3\ncage: 7 r4c1 r4c2", "TWO + TWO = FOUR"} {
		p, _ := clausal.Parse(text)
		m, _ := p.Model()
		got := ask[checkAnswer](t, "check", object{"puzzle": text, "possible": true})
		want := make([][]int, m.NumVars())
		for solution, err := range clausal.Solutions(t.Context(), m, clausal.Options{}) {
			if err != nil {
				t.Fatal(err)
			}
			for v, value := range solution {
				want[v] = append(want[v], value)
			}
		}
		for _, v := range got.Open {
			if all := slices.Compact(slices.Sorted(slices.Values(want[v]))); !got.Complete || !slices.Equal(got.Possible[v], all) {
				t.Errorf("%q: %s can take %v, not %v", text, m.Name(v), all, got.Possible[v])
			}
		}
	}
}

func TestCandidatesRespectSums(t *testing.T) {
	got := ask[candidatesAnswer](t, "candidates", object{"puzzle": "size: 9\ncage: 7 r1c1 r1c2 r1c3\ncage: 10 r2c1 r2c2\narrow: r9c9 r8c8 r7c7"}).Candidates
	for v, want := range map[int][]int{0: {1, 2, 4}, 9: {1, 2, 3, 4, 6, 7, 8, 9}, 70: {1, 2, 3, 4, 5, 6, 7, 8}} {
		if !slices.Equal(got[v], want) {
			t.Errorf("variable %d has %v, want %v", v, got[v], want)
		}
	}
}

func TestStreamedDIMACSIsTheFile(t *testing.T) {
	text := "title: \"é\\\t<b>\" " + strings.Repeat("ü", 90) + "\nsize: 6"
	p, _ := clausal.Parse(text)
	c, _ := clausal.Compile(t.Context(), p, encode.Options{Describe: true})
	var want strings.Builder
	if err := c.WriteDIMACS(&want); err != nil || ask[struct{ DIMACS string }](t, "dimacs", object{"puzzle": text}).DIMACS != want.String() {
		t.Errorf("the route gives another file (%v)", err)
	}
}

func TestExtraVariablesAreExplained(t *testing.T) {
	for amo, want := range map[string]string{
		"sequential": "one of r1c1=1, r1c1=2, r1c1=3",
		"commander":  "one of r1c1=4, r1c1=5, r1c1=6",
		"product":    "one of r1c1=2, r1c1=5, r1c1=8",
		"binary":     "one of r1c1=2, r1c1=4, r1c1=6, r1c1=8",
	} {
		var got []string
		for _, m := range ask[clausesAnswer](t, "clauses", object{"puzzle": "size: 9", "encoding": "efficient", "amo": amo, "limit": 30}).Meanings {
			if m.Extra != nil {
				got = append(got, m.Extra.Means)
			}
		}
		if !slices.Contains(got, want) {
			t.Errorf("%s: %q is not among %q", amo, want, got)
		}
	}
}

func TestEveryExampleWorksInTheLab(t *testing.T) {
	for _, e := range ask[catalog](t, "catalog", nil).Problems {
		if testing.Short() && e.Name != "zebra" {
			continue
		}
		if read := ask[readAnswer](t, "read", object{"text": e.Puzzle, "any": true}); read.Fault != nil || read.Puzzle.Kind != e.Kind || len(read.Puzzle.Tables) == 0 {
			t.Errorf("%s is read as %+v", e.Name, read)
			continue
		}
		request := object{"puzzle": e.Puzzle, "learn": true, "limit": 1}
		listing, total := ask[clausesAnswer](t, "clauses", request), 0
		for _, rule := range listing.Rules {
			total += rule.Clauses
		}
		if total != listing.Sizes.Clauses {
			t.Errorf("%s: the rules have %d of %d clauses", e.Name, total, listing.Sizes.Clauses)
		}
		answer, trace := ask[outcome](t, "answer", request), ask[traceAnswer](t, "trace", request)
		if none := answer.Verdict == check.None; none != (len(answer.Conflict) > 0) || trace.Verdict != "unknown" && none != (trace.Verdict == "unsatisfiable") {
			t.Errorf("%s is %s with %d clashes, and its trace is %s", e.Name, answer.Verdict, len(answer.Conflict), trace.Verdict)
		}
	}
}

var allOffers = flag.Bool("offers", false, "make every game that the page offers, and not only the smallest")

func TestOffers(t *testing.T) {
	_, offers := listOffers()
	for _, o := range offers {
		for _, difficulty := range o.Difficulties {
			if o.Size > 4 && !*allOffers {
				continue
			}
			body, _ := json.Marshal(object{"kind": o.Kind, "size": o.Size, "difficulty": difficulty, "seed": 3})
			if response := call(t, "generate", string(body)); response.Code != 200 {
				t.Errorf("%s: %s", body, response.Body)
			}
		}
	}
}
