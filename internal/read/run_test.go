package read_test

import (
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
)

func randomCells(rng *rand.Rand, blank string) string {
	var line strings.Builder
	for range 81 {
		if rng.IntN(3) == 0 {
			line.WriteByte(byte('1' + rng.IntN(9)))
		} else {
			line.WriteString(blank)
		}
	}
	return line.String()
}

// randomList is mostly plain lines, among the things that lists also hold.
func randomList(rng *rand.Rand, lines int) string {
	var text strings.Builder
	for range lines {
		line := randomCells(rng, []string{".", "0"}[rng.IntN(2)])
		if others := []string{
			"", "# note", "A title", "Anti-king", "\nAnti-king\n", line + " diagonal", "12", "error", "SEND + MORE = MONEY", "puzzle,rating", "1..4.4....4.4..1",
			line[:80], line + "1", line + "\t7.2", line + " # note", line + ",easy", "x" + line[1:], "．" + line[1:],
			"0." + strings.ReplaceAll(line[2:], "9", "8"), strings.Repeat(line[:9]+"\n", 9),
		}; lines < reading.MaxRun && rng.IntN(3) == 0 {
			line = others[rng.IntN(len(others))]
		}
		text.WriteString(line + []string{"\n", "\r\n"}[rng.IntN(2)])
	}
	return strings.TrimSuffix(text.String(), "\n"[:rng.IntN(2)])
}

func TestRunsChangeNothingThatIsRead(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	options := []read.Options{{}, {}, {}, {From: "line"}, {From: "grid"}, {Rules: []string{"diagonal"}}, {Symbols: "0-8"}}
	inRuns := 0
	for i := range 400 {
		text, o := randomList(rng, 1+i%12), options[i%len(options)]
		if i == 0 {
			text = randomList(rng, 2*reading.MaxRun+3)
		}
		want := slices.Collect(read.Items("list", strings.NewReader(text), o))
		var got []read.Item
		o.Runs = true
		for item := range read.Items("list", strings.NewReader(text), o) {
			if item.Run == nil {
				got = append(got, item)
				continue
			}
			for k := range item.Len() {
				got, inRuns = append(got, item.Run.Item(k)), inRuns+1
			}
			item.Run.Release()
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v on\n%s\ngot  %v\nwant %v", o, text, got, want)
		}
	}
	if inRuns < 2*reading.MaxRun+500 {
		t.Errorf("only %d puzzles came in runs", inRuns)
	}
}

func TestRunDoesNotWaitForMoreLines(t *testing.T) {
	r, w := io.Pipe()
	feed := func() { _, _ = io.WriteString(w, strings.Repeat(".", 81)+"\n") } // a failure shows as a missing item
	go feed()
	items := 0
	for item := range read.Items("pipe", r, read.Options{Runs: true}) {
		if item.Run == nil || item.Len() != 1 {
			t.Fatalf("got %+v", item)
		}
		if items++; items == 3 {
			break
		}
		go feed()
	}
}
