package sudoku

import (
	"reflect"
	"strings"
	"testing"
)

const jigsawFile = `version: 1
title: No. #1: ünï
author: Kim
size: 4
rules: diagonal anti-king
grid:
  1 . . .
  . . . .
  . . . .
  . . . 2
regions:
  A A A B
  A B B B
  C C C D
  C D D D
cage: 7 r1c3 r1c4`

func TestParseTakesAnySpelling(t *testing.T) {
	p, err := Parse("\ufeff# mine\r\nCAGE : 7, R1C3, r1c4 # note\r\nTitle:  No. #1: ünï\r\nRules: Diagonal,anti-king\r\n" +
		"regions:\n1112\n1222\n3334\n3444\n\ngrid: 1000000000000002\nauthor: Kim\n")
	if err != nil || p.String() != jigsawFile {
		t.Errorf("got %v\n%v", err, p)
	}
}

func TestParseFaults(t *testing.T) {
	for text, want := range map[string]string{
		"version: 2\nfuture: 1":                   `1:10: this program reads version 1 of the puzzle file, not "2"`,
		"size: 4\n  gird:":                        `2:3: unknown key "gird"; did you mean "grid"?`,
		"size: 4\nrules: diagonal, knight":        `2:18: unknown rule "knight"; did you mean "anti-knight"?`,
		"size: 4\nsize: 6":                        "2:1: size appears twice",
		"title: x":                                "1:1: the puzzle has neither a size nor a grid",
		"size: 6\nbox: 2x2":                       "2:6: a 2x2 box does not have 6 cells",
		"size: 6\nbox: 0x0":                       "2:6: a box is rows x columns",
		"layout: star":                            `1:9: unknown layout "star"`,
		"layout: samurai\nsize: 4":                "2:7: a samurai has size 9",
		"size: 4\n1...":                           `2:1: the rows of a grid need a line "grid:"`,
		"size: 6\ngrid:\n1...\n....":              "3:5: row 1 has 4 cells, expected 6",
		"grid: 1000000000000002\ncage 3 r1c1":     "2:1: the grid is complete",
		"regions:\nAAAA\nABBB\nCCCD\nCDDD":        "2:1: the region of r1c1 has 5 cells, expected 4",
		"size: 4\nregions:\nAAAB\nABB\nCCCD\nCDD": "4:1: row 2 of the regions has 3 cells, expected 4",
		"size: 4\ncage: 3 r1c1 r5c1":              "2:14: ",
	} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSamuraiRowsMayListTheGaps(t *testing.T) {
	want := NewSamurai()
	want.Givens[0][12], want.Givens[9][6] = 5, 7
	var board string
	for _, row := range want.spell(want.Givens, ".") {
		board += strings.ReplaceAll(strings.Join(row, ""), " ", ".") + "\n"
	}
	for _, rows := range []string{board, want.Draw(want.Givens, "0")} {
		if got, err := Parse("layout: samurai\ngrid:\n" + rows); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v from\n%s", got, err, rows)
		}
	}
	if _, err := Parse("layout: samurai\ngrid:\n" + board[:9] + "1" + board[10:]); err == nil || !strings.HasPrefix(err.Error(), "3:10: r1c10 lies between") {
		t.Errorf("a value in a gap: got %v", err)
	}
}

func TestJigsawShowsItsRegions(t *testing.T) {
	p, _ := Parse(jigsawFile)
	const want = `+-----------+---+
| 1   .   . | . |
|   +-------+   |
| . | .   .   . |
+---+-------+---+
| .   .   . | . |
|   +-------+   |
| . | .   .   2 |
+---+-----------+`
	if got := p.Draw(p.Givens, "."); got != want {
		t.Errorf("got\n%s", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(jigsawFile)
	f.Add("size: 6\nbox: 3x2\narrow: r1c1+r1c2 r2c2 r3c3\nquad: r1c1 r1c2 r2c1 r2c2 = 1 2\nsandwich: 5 r2\nx-sum: 9 r0c1")
	f.Add("layout: samurai\nthermo: r1c1 r1c2")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		if err := p.Validate(); err != nil {
			t.Fatalf("read a malformed puzzle: %v", err)
		}
		if again, err := Parse(p.String()); err != nil || again.String() != p.String() {
			t.Fatalf("%v\nreads back as %v, %v", p, again, err)
		}
	})
}

func TestNotesKeepTheirWordsAndNoRule(t *testing.T) {
	p, err := Parse("size: 4\nnote: Cage #1 is\n  a liar. Hint: look left.\ncage: 3 r1c1 r1c2\nNOTE: Ｂ\n  note:\n")
	const want = "version: 1\nnote: Cage #1 is a liar. Hint: look left.\nnote: Ｂ\nsize: 4\ncage: 3 r1c1 r1c2"
	if err != nil || p.String() != want {
		t.Errorf("got %v\n%v", err, p)
	}
	for _, line := range []string{"cgae: 3 r1c1 r1c2", "cage: 3 r1c1 r1c2", "Rules: anti-knight", "Thermo: digits rise"} {
		if _, err := Parse("size: 4\nnote: words\n  " + line); err == nil || !strings.Contains(err.Error(), "more of the note") {
			t.Errorf("%q could be a rule or words, and gives %v", line, err)
		}
	}
}
