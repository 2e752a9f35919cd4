package repocheck

import (
	"strings"
	"testing"
)

func TestThePageOnOwnPuzzlesShowsTheRealCode(t *testing.T) {
	page := readFile(t, "docs/own-puzzle.md")
	for _, name := range []string{"own_puzzle_test.go", "puzzles/sudoku/rule_whisper.go"} {
		if _, code, _ := strings.Cut(readFile(t, name), "\n\n"); !strings.Contains(page, code) {
			t.Errorf("the page does not show %s as it is", name)
		}
	}
}
