package read_test

import (
	"errors"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// fuzzRead checks that any text ends in positioned errors, or in valid puzzles
// that read back the same.
func fuzzRead(f *testing.F, from string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = read.ParseArgument(text, read.Either) // it must not panic
		items := readAll(text, read.Options{From: from})
		if len(items) == 0 {
			t.Fatal("neither a puzzle nor an error")
		}
		for _, item := range items {
			if item.Err != nil {
				if fault, ok := errors.AsType[*source.Error](item.Err); !ok || fault.File != "in" {
					t.Fatalf("no position: %v", item.Err)
				}
				continue
			}
			if p, ok := item.Puzzle.(*sudoku.Puzzle); ok && p.Validate() != nil {
				t.Fatalf("read a malformed puzzle: %v", p.Validate())
			}
			readsBack(t, "puzzle", []write.Result{{Status: write.Unsolved, Puzzle: item.Puzzle}})
		}
	})
}

func FuzzRead(f *testing.F) {
	seeds := []string{"1..4..1..3..4..3", " AB\n*CD\n---\nEFG\nHIJ\n---\nABCD", "a+b=c", "queens 4", "c\np cnf 1 1", "size: 4\n---\nsize: 6",
		":0000:x:+" + nineLine + ":112:", "http://a/#play=A%2BB%3DC", "A +\nB = C", "id,puzzle\n#1,\"1...\n....\"", "|   1 |     |"}
	for _, text := range spellings(sample(9, func(r, c int) bool { return r == c })) {
		seeds = append(seeds, text)
	}
	fuzzRead(f, "", seeds...)
}

func FuzzRows(f *testing.F) {
	fuzzRead(f, "grid", "1...\n.2..\n----\n..3.\n...4", "4\n1,,,\n,,,\n,2,,\n,,,3\n,,,", "A B . .\n. . . .\n\n. . . .\n. . C D",
		"12 3 4 1\n1 2 3 4\n1 2 3 4\n1 2 3 34", ",1,2,3,4\n1,1,,,\n2,,,,\n3,,,,\n4,,,,", "| 1 |   |   |   |\n|-|-|-|-|\n")
}

func FuzzLiteral(f *testing.F) {
	fuzzRead(f, "json", "[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,null]]", `[{"puzzle":"1..4..1..3..4..3"}]`, `g = {{1,2},{"\u0033"}};`,
		`["1...","....","....","...."]`, `{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]}`)
}

func FuzzXML(f *testing.F) {
	fuzzRead(f, "xml", `<?xml version="1.0"?><opensudoku><game data="1004001003004003"/></opensudoku>`)
}
