package ground_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/clausal-sat/clausal/internal/language/ground"
)

// withData returns the params and warnings of a model that is given the files, or its error.
func withData(t *testing.T, text string, o ground.Options, files ...string) string {
	o.Data, o.Limit = ground.Data{}, 2000
	for _, file := range files {
		if err := o.Data.Read("d", strings.NewReader(file)); err != nil {
			return err.Error()
		}
	}
	p, err := ground.Load(t.Context(), "m", text, o)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(p.Params(), p.Warnings())
}

func TestData(t *testing.T) {
	const text = "enum C = red, green\nparam one = 1 + red\nparam n, edges"
	for data, want := range map[string]string{
		"\ufeff{\"n\": 3.0, \"edges\": [[1, -2], [\"red\", true], []]}": "{n 3} {edges [[1,-2],[red,true],[]]}] []",
		"c a graph\r\np edge 3 3\r\ne 1 2\r\ne 2 1\r\ne 2 3":            "{n 3} {edges [[1,2],[2,3]]}] []",
		"p edge 2 0\n":                      "{n 2} {edges []}] []",
		"p edge 3 2\ne 1 2\n":               "{edges [[1,2]]}] []",
		"p edge 3 3\ne 3 3\ne 1 2\ne 1 1\n": "{edges [[1,2]]}] [d:2:1: this edge is a loop; the format is for simple graphs, so loops are dropped]",
		"p edge 3 5\ne 1 2\n":               "d:1:1: the header promises 5 edges, but the file has 1: it is cut short",
		"p edge 3 1\ne 1 2\ne 2 3\n":        "the header promises 1 edges, but the file has 2",
		"p band 3 1\ne 1 2 4\n":             "d:1:1: this is a graph with weights",
		"p edge 3 1\ne 1 2 4\n":             "d:2:1: this is a graph with weights",
		"p edge 3 1\ne 0 2\n":               "d:2:1: the vertices are numbered 1 to 3",
		"{\"n\": 1,\n}":                     "d:2:1: this is not JSON",
		`[1]`:                               "must be an object",
		`{"n": 1.5}`:                        "n: 1.5 is no whole number",
		`{"n": null}`:                       "n: a value is",
		`{"n": 1, "n": 2}`:                  "given twice",
		"n = 3;":                            "expected a JSON object",
		`{"n": "8-16"}`:                     `d:1:4: n: the text "8-16" is no member`,
		`{"n": ""}`:                         `n: the text "" is no member`,
		`{"n": "one"}`:                      `n: the text "one" is no member`,
		`{"n": "C"}`:                        `n: the text "C" is no member`,
		`{"n": "4"}`:                        "without the quotation marks",
		`{"n": 1, "edges": [["1..3"]]}`:     `edges: the text "1..3" is no member`,
		`{"n": 1, "edges": ["Red"]}`:        "did you mean red?",
	} {
		if got := withData(t, text, ground.Options{}, data); !strings.Contains(got, want) {
			t.Errorf("%q: got %s", data, got)
		}
	}
	if got := withData(t, text, ground.Options{}, `{"n": 1}`, "p edge 2 0"); !strings.Contains(got, "n is given twice") {
		t.Error(got)
	}
}

func TestNoDefaultStaysByMistake(t *testing.T) {
	const text = "param size = 8, max_load = 2\nparam R = 1..size\nvar x in R\nx > 0"
	for _, c := range []struct {
		data, want string
		o          ground.Options
	}{
		{data: `{"Size": 4}`, want: "d:1:7: the data has Size, which is no param of the model; did you mean size?"},
		{data: `{"size": 4, "maxLoad": "3"}`, want: "did you mean max_load?"},
		{data: `{"size": 4, "capacity": 3}`, want: "while max_load keeps its default"},
		{data: `{"title": "a test"}`, want: "while size keeps its default"},
		{data: `{"size": 4, "max_load": 3, "x": 1}`, want: "only a param takes data"},
		{data: "p edge 3 0", want: "while size keeps its default"},
		{data: `{"size": 4, "title": "a test"}`, want: "{R 1..4}] [d:1:19: the data has title, which is no param of the model]"},
		{data: `{"size": 4, "max_load": 3, "year": 1.5}`, want: "{R 1..4}] [d:1:33: the data has year"},
		{data: `{"Size": 4}`, o: ground.Options{Params: ground.Params{"size": "3", "max_load": "1"}}, want: "while R keeps its default"},
		{data: `{"other": 4}`, o: ground.Options{Lenient: true, Params: ground.Params{"n": "3", "SIZE": "8"}}, want: "{R 1..8}] []"},
		{data: `{}`, o: ground.Options{Lenient: true, Params: ground.Params{"SIZE": "3"}}, want: "did you mean size?"},
	} {
		if got := withData(t, text, c.o, c.data); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s", c.data, got)
		}
	}
}

func TestAFolderHidesNoFileThatAParamIsWaitingFor(t *testing.T) {
	const text = "param staff, fees = [1]\nvar x in 0..len(staff)\nx = len(fees)"
	for files, isRefused := range map[string]bool{"Fees.xlsx": true, "fees.json": true, "fees.xlsx fees.csv": false, "plan.xlsx staff.json": false} {
		folder, o := fstest.MapFS{}, ground.Options{Data: ground.Data{}}
		for file := range strings.FieldsSeq(files + " staff.csv") {
			folder[file] = &fstest.MapFile{Data: []byte("Name\n1\n")}
		}
		if err := o.Data.ReadFolder("week", folder); err != nil {
			t.Fatal(err)
		}
		p, err := ground.Load(t.Context(), "m", text, o)
		if isRefused != (err != nil) || isRefused && !strings.Contains(err.Error(), files+": this may be meant") || !isRefused && len(p.Warnings()) > 0 {
			t.Errorf("%s: %v", files, err)
		}
	}
}

func FuzzData(f *testing.F) {
	f.Add(`{"n": 3, "l": [[1, 2], ["a"]]}`)
	f.Add("p edge 3 1\ne 1 2\n")
	f.Fuzz(func(t *testing.T, data string) {
		withData(t, "enum E = a\nparam n = 1, l = [], edges = []", ground.Options{}, data)
	})
}
