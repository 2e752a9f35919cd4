package clausal_test

import (
	"os"
	"strings"
	"testing"
)

func TestThePageOnOwnPuzzlesShowsTheRealCode(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	page := read("docs/own-puzzle.md")
	for _, name := range []string{"own_puzzle_test.go", "puzzles/sudoku/rule_whisper.go"} {
		if _, code, _ := strings.Cut(read(name), "\n\n"); !strings.Contains(page, code) {
			t.Errorf("the page does not show %s as it is", name)
		}
	}
}
