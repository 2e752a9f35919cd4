package repocheck

import (
	"strings"
	"testing"
)

func TestTheManualQuotesTheRealCode(t *testing.T) {
	for page, name := range map[string]string{libraryPage: "own_puzzle_test.go", "docs/architecture.md": "puzzles/sudoku/rule_whisper.go"} {
		if _, code, _ := strings.Cut(readFile(t, name), "\n\n"); !strings.Contains(readFile(t, page), code) {
			t.Errorf("%s does not show %s as it is", page, name)
		}
	}
}
