package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/build"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

const small = "1..4.4.....3..2."

var smallSolution = []int{1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1}

type object = map[string]any

type response struct {
	Code int
	Body *bytes.Buffer
}

func call(t *testing.T, route, body string) response {
	t.Helper()
	reply, text := Call(t.Context(), route, []byte(body)), new(bytes.Buffer)
	if err := reply.Write(text); err != nil {
		t.Fatal(err)
	}
	return response{reply.Status, text}
}

func ask[Answer any](t *testing.T, route string, request object) (answer Answer) {
	t.Helper()
	body, _ := json.Marshal(request)
	response := call(t, route, string(body))
	if err := json.Unmarshal(response.Body.Bytes(), &answer); err != nil || response.Code != statusOK {
		t.Fatalf("%s %s: status %d, %v: %.300s", route, body, response.Code, err, response.Body)
	}
	return answer
}

func TestRulesInWordsAreShownAndNeverAnsweredPast(t *testing.T) {
	const words, open = "The corner cells must be odd.", "\n................"
	got := ask[readAnswer](t, "read", object{"text": words + open})
	if len(got.Warnings) > 0 || !slices.Contains(got.Puzzle.Rules, words) {
		t.Errorf("the rules are %q, and the warnings %q", got.Puzzle.Rules, got.Warnings)
	}
	body, _ := json.Marshal(object{"puzzle": got.Puzzle.Text})
	for _, route := range []string{"solve", "check", "answer"} {
		if response := call(t, route, string(body)); response.Code != statusUnprocessable || !strings.Contains(response.Body.String(), words) {
			t.Errorf("%s: status %d: %.200s", route, response.Code, response.Body)
		}
	}
	if advice := ask[checkAnswer](t, "check", object{"puzzle": words + "\n" + small}).Advice; !strings.Contains(fmt.Sprint(advice), words) {
		t.Errorf("the advice is %q", advice)
	}
}

func TestThePackageKnowsNoHTTP(t *testing.T) {
	if p, err := build.ImportDir(".", 0); err != nil || slices.Contains(p.Imports, "net/http") {
		t.Errorf("the imports are %v (%v)", p.Imports, err)
	}
}

// Each paragraph of the file is a request, and the part of its answer that
// version 1 promises.
func TestVersion1(t *testing.T) {
	file, err := os.ReadFile("testdata/v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	untested := routes()
	for exchange := range strings.SplitSeq(strings.TrimSpace(string(file)), "\n\n") {
		request, want, _ := strings.Cut(exchange, "\n")
		route, body, _ := strings.Cut(request, " ")
		delete(untested, route)
		response := call(t, route, body)
		var got, promised any
		if err := json.Unmarshal([]byte(want[4:]), &promised); err != nil {
			t.Fatalf("%s: %v", request, err)
		}
		if json.Unmarshal(response.Body.Bytes(), &got) != nil || fmt.Sprint(response.Code) != want[:3] || !includes(got, promised) {
			t.Errorf("%s\n got %d %.900s\nwant %s", request, response.Code, response.Body, want)
		}
	}
	for route := range routes() {
		if untested[route] != nil || !strings.Contains(string(manual), "\n| `"+route+"` | ") {
			t.Errorf("the route %s needs an exchange in v1.txt and a row in api.md", route)
		}
	}
}

// includes allows further fields in an object. In what is promised, "…" stands
// for any value, and at the end of a list for the rest of it.
func includes(got, promised any) bool {
	switch promised := promised.(type) {
	case object:
		fields, ok := got.(object)
		return ok && !slices.ContainsFunc(slices.Collect(maps.Keys(promised)), func(name string) bool {
			field, ok := fields[name]
			return !ok || !includes(field, promised[name])
		})
	case []any:
		items, ok := got.([]any)
		if n := len(promised) - 1; n >= 0 && promised[n] == "…" && len(items) >= n {
			items, promised = items[:n], promised[:n]
		}
		return ok && slices.EqualFunc(items, promised, includes)
	default:
		return promised == "…" || got == promised
	}
}

func TestAPuzzleIsNeverAFileName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "puzzle.txt")
	if err := os.WriteFile(path, []byte(small), 0o600); err != nil {
		t.Fatal(err)
	}
	body, _ := json.Marshal(object{"puzzle": path, "text": path, "exercise": path, "kind": path, "data": nil})
	for route := range routes() {
		response := call(t, route, string(body))
		if refused := response.Code == statusUnprocessable || strings.Contains(response.Body.String(), `"fault"`); !refused && route != "catalog" {
			t.Errorf("%s: got %d %.200s", route, response.Code, response.Body)
		}
	}
}

func TestReviewAndCandidatesAgreeWithTheSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		entries, right, wrong := make(view.Values, 16), make(view.Values, 16), []model.Var{}
		for v, value := range smallSolution {
			if entry := random.IntN(8) + 1; small[v] != '.' || entry == value {
				entries[v], right[v] = &value, &value
			} else if entry <= 4 {
				entries[v], wrong = &entry, append(wrong, model.Var(v))
			}
		}
		if got := ask[reviewAnswer](t, "review", object{"puzzle": small, "values": entries}); !slices.Equal(got.Wrong, wrong) {
			t.Errorf("wrong entries %v, want %v", got.Wrong, wrong)
		}
		for v, candidates := range ask[candidatesAnswer](t, "candidates", object{"puzzle": small, "values": right}).Candidates {
			if !slices.Contains(candidates, smallSolution[v]) {
				t.Errorf("variable %d has the candidates %v, without its value", v, candidates)
			}
		}
	}
}

func TestLevels(t *testing.T) {
	levels := ask[catalog](t, "catalog", nil).Levels
	for i, level := range levels {
		p, err := problemRequest{Puzzle: level.Puzzle}.parse(t.Context(), read.Puzzles)
		if err != nil {
			t.Fatal(err)
		}
		if count, err := clausal.Count(t.Context(), p.model, clausal.Options{Limit: 2}); count != 1 || err != nil {
			t.Errorf("level %d has %d solutions (%v)", level.Number, count, err)
		}
		if level.Number != i+1 || i > 0 && level.Rating < levels[i-1].Rating {
			t.Errorf("level %d is out of order", level.Number)
		}
	}
	// Players' best times refer to these puzzles.
	if sum := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(strings.Fields(levelsFile), "")))); sum != "80006e97" {
		t.Errorf("the levels have changed: their checksum is %s", sum)
	}
}

func TestWhereToLookIsAPlaceThatTheStepUses(t *testing.T) {
	cages := 0
	for _, puzzle := range []string{"size: 4\ncage: 3 r1c1 r1c2\ncage: 4 r1c1 r2c1\ncage: 7 r3c3 r3c4\neven: r4c4", ask[catalog](t, "catalog", object{}).Levels[20].Puzzle} {
		for _, s := range ask[explanation](t, "explain", object{"puzzle": puzzle}).Steps {
			if strings.Contains(s.Where.Text, "cage") && slices.Equal(s.Where.Variables, s.Because) {
				cages++
			} else if s.Where.Text != "the marked cells" && !strings.Contains(strings.ToLower(s.Text), s.Where.Text) {
				t.Errorf("%q has nothing to do with %s", s.Text, s.Where.Text)
			}
		}
	}
	if cages == 0 {
		t.Error("no step says to look at its cage")
	}
}
