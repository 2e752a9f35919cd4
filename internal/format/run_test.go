package format

import (
	"bytes"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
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
			"", "# note", "A title", "12", "error", "SEND + MORE = MONEY", "puzzle,rating", "1..4.4....4.4..1",
			line[:80], line + "1", line + "\t7.2", line + " # note", line + ",easy", "x" + line[1:], "．" + line[1:],
			"0." + strings.ReplaceAll(line[2:], "9", "8"), strings.Repeat(line[:9]+"\n", 9),
		}; lines < maxRun && rng.IntN(3) == 0 {
			line = others[rng.IntN(len(others))]
		}
		text.WriteString(line + []string{"\n", "\r\n"}[rng.IntN(2)])
	}
	return strings.TrimSuffix(text.String(), "\n"[:rng.IntN(2)])
}

func TestRunsChangeNothingThatIsRead(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	options := []Options{{}, {}, {}, {From: "line"}, {From: "grid"}, {Rules: []string{"diagonal"}}, {Symbols: "0-8"}}
	inRuns := 0
	for i := range 400 {
		text, o := randomList(rng, 1+i%12), options[i%len(options)]
		if i == 0 {
			text = randomList(rng, 2*maxRun+3)
		}
		want := slices.Collect(Read("list", strings.NewReader(text), o))
		var got []Item
		o.Runs = true
		for item := range Read("list", strings.NewReader(text), o) {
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
	if inRuns < 2*maxRun+500 {
		t.Errorf("only %d puzzles came in runs", inRuns)
	}
}

func TestRunDoesNotWaitForMoreLines(t *testing.T) {
	r, w := io.Pipe()
	feed := func() { _, _ = io.WriteString(w, strings.Repeat(".", 81)+"\n") } // a failure shows as a missing item
	go feed()
	items := 0
	for item := range Read("pipe", r, Options{Runs: true}) {
		if item.Run == nil || item.Len() != 1 {
			t.Fatalf("got %+v", item)
		}
		if items++; items == 3 {
			break
		}
		go feed()
	}
}

func TestStencilWritesAsItsWriterDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for _, name := range Names {
		for range 20 {
			var got, want bytes.Buffer
			fast, _ := NewWriter(&got, name)
			plain, _ := NewWriter(&want, name)
			stencil, ok := NewStencil(fast)
			if isLink := name == "fpuzzles" || name == "sudokupad"; ok == isLink {
				t.Fatalf("%s has a stencil: %v", name, ok)
			} else if isLink {
				break
			}
			for number := 8; number < 13; number++ {
				writeBothWays(t, rng, number, stencil, fast, plain)
			}
			if got.String() != want.String() {
				t.Fatalf("%s: got\n%s\nwant\n%s", name, &got, &want)
			}
		}
	}
}

// writeBothWays writes a random result to plain, and to fast or its stencil.
func writeBothWays(t *testing.T, rng *rand.Rand, number int, stencil *Stencil, fast, plain Writer) {
	var givens, cells [81]byte
	parsePlain([]byte(randomCells(rng, ".")), &givens)
	parsePlain([]byte(randomCells(rng, "5")), &cells)
	r := Result{Number: number, Puzzle: classic(&givens), Status: []Status{Solved, Unsatisfiable, Failed}[rng.IntN(3)]}
	var err error
	switch r.Status {
	case Solved:
		r.Solution = &sudoku.Solution{Puzzle: classic(&givens), Grid: classic(&cells).Givens}
		_, err = stencil.Write(stencil.Append(nil, number, &cells))
	case Unsatisfiable:
		_, err = stencil.Write(stencil.Append(nil, number, nil))
	default:
		err = fast.Write(r)
	}
	if err != nil || plain.Write(r) != nil {
		t.Fatalf("cannot write %+v", r)
	}
}

func TestParsePlainTakesOnlyDigitsAndOneKindOfBlank(t *testing.T) {
	for _, blank := range []byte(".0") {
		for at := range 81 {
			for c := range 256 {
				line := bytes.Repeat([]byte{blank}, 81)
				line[at] = byte(c)
				var got, want [81]byte
				if '1' <= c && c <= '9' {
					want[at] = byte(c - '0')
				}
				if ok := parsePlain(line, &got); ok != (want[at] > 0 || line[at] == blank) || ok && got != want {
					t.Fatalf("%q: got %v, %v", line, got, ok)
				}
			}
		}
	}
}
