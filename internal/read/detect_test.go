package read_test

import (
	"errors"
	"strings"
	"testing"

	_ "github.com/clausal-sat/clausal/internal/kind/builtin" // the names such as sudoku-9, and the writers
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
)

func TestAnArgumentIsATextOrAFileName(t *testing.T) {
	for _, arg := range []string{nineLine, nineLine[1:], "1..4..1..3..4..3", "a+b=c", "SEND + MORE", "queens 8", "sudoku-4", "[[1]]", "https://f-puzzles.com/?load=N4I"} {
		if _, err := read.ParseArgument(arg, read.Puzzles); err != nil {
			t.Errorf("%q: %v", arg, err)
		}
	}
	for _, arg := range []string{"puzzle.txt", "puzzles", "../hard/17", "a+b.txt", "2026-01-02.sdk", "20260102", "./1.txt", "sudoku-2026"} {
		for _, want := range []reading.Want{read.Puzzles, read.Either} {
			if _, err := read.ParseArgument(arg, want); !errors.Is(err, read.ErrNoText) {
				t.Errorf("%q is not taken for a file: %v", arg, err)
			}
		}
	}
}

func isTheory(name, text string, o read.Options) bool {
	for item := range read.Items(name, strings.NewReader(text), o) {
		return item.Theory != nil
	}
	return false
}

func TestLogicIsToldFromPuzzles(t *testing.T) {
	either := read.Options{Want: read.Either}
	for _, text := range []string{"p cnf 1 1\n1 0", "1 -2 0\n2 0", "1 2 0\n-2 0", "a b\n-a", "A -> B", "c note\nkim\n-jim"} {
		if !isTheory("", text, either) {
			t.Errorf("%q is taken for a puzzle", text)
		}
		if got := summary(readAll(text, read.Options{})); len(got) != 1 || !strings.Contains(got[0], "clausal sat") {
			t.Errorf("%q as a puzzle: %q", text, got)
		}
	}
	for _, text := range []string{
		"1 2 3 0\n3 4 1 0\n2 1 4 0\n4 3 2 0", "A + B = C && A < B", "x6x1\nxx83\nx2xx\nxxx1", "A B C D\nC D A B\nB A D C\nD C B A",
		"title: a -> b\nsize: 4", "queens 8", "| a | b |\n|---|---|\n| 1 | 2 |", "",
	} {
		if isTheory("", text, either) {
			t.Errorf("%q is taken for logic", text)
		}
	}
}

func TestTheFlagComesBeforeTheExtensionAndThatBeforeTheLooks(t *testing.T) {
	const both = "1 2 3 0\n3 4 1 0\n2 1 4 0\n4 3 2 0"
	for _, c := range []struct {
		name, from string
		want       bool
	}{{"a.txt", "", false}, {"a.CNF", "", true}, {"a.cnf", "grid", false}, {"a.txt", "dimacs", true}} {
		if got := isTheory(c.name, both, read.Options{Want: read.Either, From: c.from}); got != c.want {
			t.Errorf("%+v: read as a theory: %v", c, got)
		}
	}
}

func TestATitleThatLooksLikeLogicLosesNoPuzzle(t *testing.T) {
	for _, title := range []string{"easy -> hard", "Tom & Jerry", "SAT", "12 345 7 0"} {
		for _, o := range []read.Options{{}, {Want: read.Either}} {
			expect(t, title, title+"\n"+rowsOf(nine, ".", ""), o, nineLine)
		}
	}
	expect(t, "a batch", "easy -> hard\n"+nineLine[1:]+"\n"+nineLine, read.Options{}, "in:2:1: the line has 80 cells, expected 81", nineLine)
	expect(t, "words", "hello world", read.Options{}, `in:1:1: no puzzle found: "hello world" is neither a row of a grid nor an equation`)
	expect(t, "-1 for a blank", "1 -1 3 0\n3 4 1 2\n2 1 4 3\n4 3 2 1", read.Options{Want: read.Either}, "1.3.341221434321")
	if got := summary(readAll("A + B = C\np cnf 1 1", read.Options{})); got[0] != "A + B = C" {
		t.Errorf("a header below a sum: got %q", got)
	}
	if isTheory("grid.cnf", nineLine, read.Options{Want: read.Either}) {
		t.Error("a grid is taken for DIMACS by its name alone")
	}
}
