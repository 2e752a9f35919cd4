package main

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
)

func TestAnUnusedFlagIsRefusedBeforeALongListIsAnswered(t *testing.T) {
	list := strings.Repeat("...4.3....2.2...\n", maxHeldBack+1)
	for text, want := range map[string]int{list: 0, list + "A + A = B\n": maxHeldBack + 2} {
		a := &app{unused: unusedFlags{flags: []unusedFlag{{"--base", sumScope}}}}
		in := input{name: "list", size: int64(len(text)), open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}
		items := slices.Collect(a.items([]input{in}, read.Options{}))
		if puzzles := slices.DeleteFunc(items, func(item read.Item) bool { return item.Err != nil }); len(puzzles) != want {
			t.Errorf("got %d puzzles, want %d", len(puzzles), want)
		}
	}
}
