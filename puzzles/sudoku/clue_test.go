package sudoku

import (
	"reflect"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/text/source"
)

func readLine(p *Puzzle, line string) (Clue, error) {
	key, text, _ := strings.Cut(line, ":")
	return p.readClue(key, text, source.Position{Line: 1, Column: len(key) + 2})
}

func withClues(t *testing.T, p *Puzzle, lines ...string) *Puzzle {
	t.Helper()
	for _, line := range lines {
		c, err := readLine(p, line)
		if err != nil {
			t.Fatal(err)
		}
		p.Clues = append(p.Clues, c)
	}
	return p
}

func TestClueSpellings(t *testing.T) {
	for line, want := range map[string]string{
		"cage: 15 R1C1,r1c2":             "cage 15 r1c1 r1c2",
		"cage:?\tr1c1":                   "cage ? r1c1",
		"whisper: 4 r1c1 r1c2":           "whisper 4 r1c1 r1c2",
		"black-dot: 3 r1c1 r1c2":         "black-dot 3 r1c1 r1c2",
		"arrow: r1c1 + r1c2 r2c2, r3c3":  "arrow r1c1+r1c2 r2c2 r3c3",
		"sandwich: 0 R3":                 "sandwich 0 r3",
		"sandwich: 035 r0c7":             "sandwich 35 c7",
		"quad: r1c1 r1c2 r2c1 r2c2=1,1":  "quad r1c1 r1c2 r2c1 r2c2 = 1 1",
		"skyscraper: 3 r3c10":            "skyscraper 3 r3c10",
		"whisper: r1c1 r1c2 r2c2 r1c1  ": "whisper r1c1 r1c2 r2c2 r1c1",
	} {
		if c, err := readLine(emptyBoard(9, Box{3, 3}), line); err != nil || c.String() != want {
			t.Errorf("%q: got %q, %v; want %q", line, c, err, want)
		}
	}
}

func TestClueErrors(t *testing.T) {
	for line, want := range map[string]string{
		"cgae: 3 r1c1":                  `1:1: unknown key "cgae"; did you mean "cage"?`,
		"cage: r1c1 r1c2":               `1:7: found "r1c1", expected a number or "?"`,
		"cage: -3 r1c1":                 `1:7: found "-3"`,
		"cage: 3":                       "1:7: expected cells",
		"cage:":                         "1:6: found nothing",
		"cage: 3 r1c1 r1c10":            "1:14: r1c10 is off the board",
		"cage: 3 r1c1 r1c1":             "1:14: r1c1 is listed twice",
		"cage: 3 r1c1+r1c2":             `1:13: found "+", expected a cell`,
		"sum: ? r1c1":                   `1:6: found "?", expected a number`,
		"thermo: r1c1":                  "1:9: expected 2 or more cells",
		"thermo: r1c1 r1c2 = 3":         `1:19: found "="`,
		"x: r1c1 r1c2 r1c3":             "1:14: expected 2 cells",
		"arrow: r1c1+r1c2":              "1:8: expected a circle of 1 to 6 cells",
		"whisper: 0 r1c1 r1c2":          `1:10: found "0", expected a cell, or a number from 1 up`,
		"modular: 0 r1c1 r1c2":          "1:10: expected a number from 1 up",
		"double-arrow: r1c1 r1c2":       "1:15: expected 3 or more cells",
		"arrow: r1c1 r1c2+r1c3":         `1:17: found "+"`,
		"arrow: r1c1+":                  "1:13: found nothing, expected a cell",
		"sandwich: 5 r10":               "1:13: r10 is no row or column",
		"sandwich: 5 r1c1":              "1:13: r1c1 is no row or column",
		"x-sum: 5 r0c0":                 "1:10: r0c0 is not just outside",
		"x-sum: 5 r3":                   `1:10: found "r3", expected one place just outside`,
		"candidates: r1c1":              `1:13: expected "=" and values`,
		"candidates:\u00a0r1c1 = 1 10":  "1:22: the value 10 is not from 1 to 9",
		"quad: r1c1 r1c2 r2c1 r2c2 1 2": `1:27: found "1", expected a cell`,
	} {
		if _, err := readLine(emptyBoard(9, Box{3, 3}), line); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}

func FuzzClue(f *testing.F) {
	for key, kind := range clueKinds {
		f.Add(key+": "+kind.example, uint8(4))
	}
	f.Add("sum: 9223372036854775807 r1c1 r2c5", uint8(2))
	f.Add("cage: 3 \xff\xff r1c1,", uint8(6))
	boards := append(smallBoards(), NewSamurai())
	f.Fuzz(func(t *testing.T, line string, which uint8) {
		p := *boards[int(which)%len(boards)]
		c, err := readLine(&p, line)
		if err != nil {
			return
		}
		if again, err := readLine(&p, c.Key+":"+c.text()); err != nil || !reflect.DeepEqual(again, c) {
			t.Fatalf("%v came back as %v, %v", c, again, err)
		}
		// A formula is kept as text, and Validate is the first to read it.
		if p.Clues = []Clue{c}; c.Key != requireKey || p.Validate() == nil {
			mustModel(t, &p)
		}
	})
}
