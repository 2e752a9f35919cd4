package read_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// unappliedIn returns, for each item of a text, its unapplied rules or its error.
func unappliedIn(text string, o read.Options) (found []string) {
	for _, item := range readAll(text, o) {
		switch grid, _ := item.Puzzle.(*sudoku.Puzzle); {
		case item.Err != nil:
			found = append(found, "error")
		case item.Run != nil:
			found = append(found, make([]string, item.Len())...)
		case grid != nil:
			found = append(found, strings.Join(grid.Unapplied, " | "))
		default:
			found = append(found, "")
		}
	}
	return found
}

func TestEveryReaderCarriesTheRulesThatItDoesNotApply(t *testing.T) {
	const rows, sum = "...4\n.3..\n..2.\n2...\n", "TO + GO = OUT\n"
	line, quoted := nineLine+"\n", `"`+small+`"`
	for text, want := range map[string][]string{
		"Anti-knight\n" + rows:                                                                      {"Anti-knight"},
		"KILLER SUDOKU\nby Kim\n\n" + rows + "\n" + rows:                                            {"KILLER SUDOKU", "KILLER SUDOKU"},
		"Hypersudoku\n" + line + line + "\nClassic\n" + line + line:                                 {"Hypersudoku", "Hypersudoku", "", ""},
		"Sudoku X\nGrid 01\n" + rows + "Grid 02\n" + rows:                                           {"Sudoku X", "Sudoku X"},
		"Grid 01\n" + rows + "Thermo\n" + rows + "Grid 03\n" + rows:                                 {"", "Thermo", ""},
		"The corner cells add up to ten.\n" + rows:                                                  {"The corner cells add up to ten."},
		"variant: wheels\n" + rows:                                                                  {"variant: wheels"},
		"r1c1 + r1c2 = 5\n" + line:                                                                  {"r1c1 + r1c2 = 5"},
		"#A Kim\n#D An anti-king puzzle\n" + rows:                                                   {"An anti-king puzzle"},
		"[[0,0,0,4],[0,3,0,0],[0,0,2,0],[2,0,0,0]] anti-king":                                       {"anti-king"},
		"puzzle,type\n" + small + ",X":                                                              {"type: X"},
		"puzzle,type\n" + small + ",Skyscrapers":                                                    {"type: Skyscrapers"},
		"[Windoku]\n" + rows:                                                                        {"Windoku"},
		"3 2\n" + rowsOf(sample(6, func(r, c int) bool { return r == c }), ".", " "):                {"3 2"},
		rows + "Knight's move applies\n":                                                            {"Knight's move applies"},
		line + "\nAnti-king\n":                                                                      {"Anti-king"},
		line + line + "\nAnti-king\n":                                                               {"", "Anti-king", "error"},
		line + nineLine + "\tanti-knight\n" + line:                                                  {"", "anti-knight", ""},
		sum + "\nNon-consecutive\n" + rows:                                                          {"", "Non-consecutive"},
		"puzzle,variant\n" + small + ",diagonal\n" + small + ",classic":                             {"variant: diagonal", ""},
		"puzzle,anti_king\n" + small + ",TRUE\n" + small + ",0":                                     {"anti_king: TRUE", ""},
		"puzzle,comment\n" + small + ",a jigsaw\n" + small + ",fun":                                 {"comment: a jigsaw", ""},
		"id,puzzle\n1," + small + ",odd corners":                                                    {"odd corners"},
		`{"puzzle":` + quoted + `,"diagonal":1}`:                                                    {"diagonal: 1"},
		`{"rules":["anti-king"],"puzzles":[` + quoted + "," + quoted + "]}\n" + line:                {"rules: anti-king", "rules: anti-king", ""},
		`[{"puzzle":` + quoted + `,"type":"killer"},{"puzzle":` + quoted + `}]`:                     {"type: killer", ""},
		"https://example.org/?p=" + nineLine + "&shape=3":                                           {"shape: 3"},
		`<opensudoku><name>Diagonal</name><game data=` + quoted + `/></opensudoku>`:                 {"name: Diagonal"},
		`<opensudoku><game data=` + quoted + ` extra="x"/><game data=` + quoted + `/></opensudoku>`: {"extra: x", ""},
		`<opensudoku><game data=` + quoted + `><windoku/></game></opensudoku>`:                      {"windoku: yes"},
		"title: Anti-knight\nsize: 4":                                                               {"Anti-knight"},
		"size: 4\nunapplied: The corners\n  are odd # all four":                                     {"The corners are odd # all four"},

		// What no puzzle can carry is refused.
		"Hexadecimal\n" + sum:                               {"error"},
		"Base16\n" + sum:                                    {"error"},
		"base: 16\n" + sum:                                  {"error"},
		"Leading zeros are allowed\n" + sum:                 {"error"},
		"puzzle,base\nTO + GO = OUT,8\nTO + GO = OUT,10":    {"error", ""},
		small + " 1212312233413444":                         {"error"},
		`{"puzzle":` + quoted + `,"puzzle":` + quoted + "}": {"error"},
		"[" + quoted + "," + quoted + "] " + small:          {"", "", "error"},
	} {
		for _, runs := range []bool{false, true} {
			if got := unappliedIn(text, reading.Options{Runs: runs}); !slices.Equal(got, want) {
				t.Errorf("%q, with runs %v: got %q, want %q", text, runs, got, want)
			}
		}
	}
}

func TestARuleInForceIsNotUnapplied(t *testing.T) {
	o := read.Options{Rules: []string{"diagonal"}}
	for text, want := range map[string]string{
		"Sudoku X\n" + small:                           "",
		"puzzle,variant\n" + small + ",Diagonal":       "",
		"Diagonal and anti-knight\n" + small:           "Diagonal and anti-knight",
		"title: Killer\nsize: 4\ncage: 3 r1c1 r1c2":    "",
		"title: Thermo\nsize: 4\nrequire: r1c1 < r1c2": "",
	} {
		if got := unappliedIn(text, o); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWordsAboveASumMustAgreeWithItsOptions(t *testing.T) {
	for words, allowsZeros := range map[string]bool{
		"No leading zeros allowed": false, "Without leading zeroes": false, "Leading zeros are not allowed": false,
		"With leading zeros": true, "Base 10, leading zeros allowed": true,
	} {
		for _, option := range []bool{false, true} {
			var o read.Options
			o.Cryptarithm.LeadingZeros = option
			if got := unappliedIn(words+"\nTO + GO = OUT\n", o); slices.Equal(got, []string{""}) != (option == allowsZeros) {
				t.Errorf("%q, with the option %v: got %q", words, option, got)
			}
		}
	}
	var o read.Options
	o.Cryptarithm.Base = 12
	if got := unappliedIn("Base 10\nTO + GO = OUT\n", o); !slices.Equal(got, []string{"error"}) {
		t.Errorf("base 10 above a sum in base 12: got %q", got)
	}
}

func TestOrdinaryWordsStateNoRule(t *testing.T) {
	for _, text := range []string{
		"Hyperactive Monday\n" + small, "Sudoku X-Wing practice\n" + small, "Author: Pat Killer\n" + small, "# Anti-knight\n" + small,
		"Each row, column and box must contain the digits 1-4 exactly once.\n" + small, "note: anti-knight\nsize: 4", "note: anti-knight\n" + small,
		"puzzle,difficulty,techniques\n" + small + ",killer,skyscraper", "Killer sums\nTO + GO = OUT", "2026\n" + rowsOf(nine, ".", " "),
		"Diagonal symmetry\n" + small, "Symmetry: diagonal\n" + small, "puzzle,symmetry\n" + small + ",diagonal",
		`{"puzzle":"` + small + `","note":"hi","tags":["easy"],"variant":"standard"}`,
	} {
		if got := unappliedIn(text, read.Options{}); !slices.Equal(got, []string{""}) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestAnEmptyColumnAtTheEdgeIsPartOfTheGrid(t *testing.T) {
	const inner = "0,2,0,4,0\n4,0,0,0,2\n0,0,1,0,0\n0,5,0,0,0\n0,0,0,6,0\n3,0,0,0,0\n"
	expect(t, "last", strings.ReplaceAll(inner, "\n", ",\n"), read.Options{}, ".2.4..4...2...1....5.......6..3.....")
	expect(t, "first", ","+strings.ReplaceAll(strings.TrimSpace(inner), "\n", "\n,"), read.Options{}, "..2.4..4...2...1....5.......6..3....")
}
