package iss

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

//go:embed rules.clausal
var library string

var (
	definitionPattern = source.Pattern(`(?m)^def (\w+).*(?:\n  .*)*`)
	callPattern       = source.Pattern(`\w+\(`)
)

// definitionsFor returns the library's definitions that the clues use, directly or not.
func definitionsFor(clues []sudoku.Clue) (definitions []string) {
	used := map[string]bool{}
	use := func(text string) {
		for _, called := range callPattern().FindAllString(text, -1) {
			used[strings.TrimSuffix(called, "(")] = true
		}
	}
	for _, clue := range clues {
		use(clue.Text)
	}
	for _, match := range slices.Backward(definitionPattern().FindAllStringSubmatch(library, -1)) {
		if used[match[1]] {
			use(match[0])
			definitions = append(definitions, match[0])
		}
	}
	slices.Reverse(definitions)
	return definitions
}
