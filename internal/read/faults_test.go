package read_test

import (
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
)

// A fault keeps its place, and the puzzles around it are read.
func TestFaults(t *testing.T) {
	rows, lines := rowsOf(nine, "0", " "), nineLine+"\n"
	file := "grid:\n" + rows + "---\n"
	for _, test := range []struct{ good, bad, want string }{
		{lines, nineLine[1:] + "\n", "in:2:1: the line has 80 cells, expected 81"},
		{lines, nineLine + "1\n", "in:2:1: the line has 82 cells, expected 81"},
		{lines, nineLine[:40] + "\n", "in:2:1: the line has 40 cells, expected 81"},
		{lines, "..o" + nineLine[3:] + "\n", `in:2:3: r1c3 holds "o", expected 1-9 or a blank`},
		{lines, "not a puzzle\n", `in:2:1: expected a puzzle, found "not a puzzle"; a comment starts with "# "`},
		{lines, "123\n", `in:2:1: expected a puzzle, found "123"`},
		{lines, "error\n", `in:2:1: there is no puzzle here, only the word "error"`},
		{lines, "5.3007E+80\n", "in:2:1: a spreadsheet has rounded this puzzle to the number 5.3007E+80; format the column as text and paste it again"},
		{"1..4..1..3..4..3\n", "1..4..1..3..4..5\n", `in:2:16: r4c4 holds "5", expected 1-4 or a blank`},
		{"1..4..1..3..4..3\n", "1..4..1..3..4..\n", "in:2:1: the line has 15 cells, expected 16"},
		{rows + "\n", withLine(rows, 4, "1 2 3 4 5 6 7 8") + "\n", "in:14:16: row 4 has 8 cells, expected 9"},
		{rows + "\n", withLine(rows, 1, "1 0 3 4 5 6 7 8") + "\n", "in:11:16: row 1 has 8 cells, expected 9"},
		{rows + "\n", withLine(rows, 9, "0 0 0 0 0 0 0 0 0 1") + "\n", "in:19:19: row 9 has 10 cells, expected 9"},
		{rows + "\n", withLine(rows, 2, "0 0 12 0 0 0 0 0 0") + "\n", `in:12:5: r2c3 holds "12", expected 1-9 or a blank`},
		{rows + "\n", withLine(rows, 2, "0 0 O 0 0 0 0 0 0") + "\n", `in:12:5: r2c3 holds "O", expected 1-9 or a blank`},
		{rows + "\n", withLine(rowsOf(nine, "", ","), 3, ",n/a,8,,,,,6,") + "\n", `in:13:2: r3c2 holds "n/a", expected 1-9 or a blank`},
		{rows + "\n", "100200\n20010\n3004\n50006\n100030\n\n", "in:11:1: the rows have different lengths; write every blank as 0 or . and no other way"},
		{rows + "\n", withLine(rows, 4) + "\n", "in:11:1: the grid has 8 rows, expected 9"},
		{rows + "\n", rows + "0 0 0 0 0 0 0 0 1\n\n", "in:20:1: the grid has 10 rows, expected 9"},
		{rows + "\n", withLine(boxed(nine, "0", " ", "  ", ""), 5) + "\n", "in:11:1: the grid has 8 rows, expected 9"},
		{rows + "\n", "6\n" + rows + "\n", "in:12:13: row 1 has 9 cells, expected 6"},
		{rows + "\n", "[[1,2,3,4],[1,2,3],[1,2,3,4,1],[1,2,3,4]]\n", "in:11:13: row 2 has 3 cells, expected 4"},
		{rows + "\n", `{"grid":"` + nineLine + `","cages":[1]}` + "\n", `in:11:101: "cages" may hold rules, which are not read from JSON; write the puzzle as a puzzle file`},
		{file, rows + "cage: 3 r1c1 r1c2\n---\n", `in:21:1: this rule follows a bare grid`},
		{file, "size: 9\nthermometer: r1c1 r1c2\n---\n", `in:13:1: unknown key "thermometer"; did you mean "thermo"?`},
		{file, "cage 3 r1c1 r1c2\nsize: 9\n---\n", `in:12:1: expected "key: value", found "cage 3 r1c1 r1c2"`},
		{file, "rulse: diagonal\n" + rows + "---\n", `in:12:1: unknown key "rulse"; did you mean "rules"?`},
		{file, "grid:\n" + withLine(rows, 4) + "---\n", "in:13:1: the grid has 8 rows, expected 9"},
		{"A + B = C\n", "A + = C\n", "in:2:5: "},
		{"A + B = C\n", "A + B\n", "in:2:"},
	} {
		good := summary(readAll(test.good, read.Options{}))[0]
		got := summary(readAll(test.good+test.bad+test.good, read.Options{}))
		if len(got) != 3 || got[0] != good || !strings.HasPrefix(got[1], test.want) || got[2] != good {
			t.Errorf("%s got %q\nwant %q between two puzzles", test.bad, got, test.want)
		}
	}
}

// The line is well formed as a cryptarithm, which is not what was meant.
func TestARuleAfterAGridIsNoCryptarithm(t *testing.T) {
	for _, rule := range []string{"r1c1 > r1c2", "\nR1C1 + R1C2 = R2C1"} {
		got := summary(readAll(nineLine+"\n"+rule+"\n", read.Options{}))
		if len(got) != 2 || !strings.Contains(got[1], "this rule follows a bare grid") {
			t.Errorf("%q: got %q", rule, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                         "in: no puzzle found: the input is empty",
		"Dear Kim,\nhow are you\n":                 "no puzzle found",
		"PK\x03\x04....[Content_Types].xml":        "in: this is a spreadsheet",
		"\x89PNG\r\n":                              "in: this is a picture",
		"7z\xbc\xaf":                               "in: this is an archive",
		"5\x003\x00":                               "in:1: this is not text",
		"c a = b\nc\np cnf 2 1\n1 2 0\n":           "clausal sat",
		"p cnf 9 1\n1 2 3 4 5 6 7 8 9 0\n":         "clausal sat",
		"133 0\n152 0\n":                           "clausal sat",
		"1 -2 0\n2 0\n":                            "clausal sat",
		"c party\n-kim v -sarah\nkim v jim\n":      "clausal sat",
		"1,2,3,4\n,1,,\n,,1,\n,,,1\n,,,":           "unclear where the grid starts",
		"(A->B)\n":                                 "clausal sat",
		"SAT\n1 -2 0\n":                            "clausal decode",
		"100\n" + strings.Repeat("0 ", 100):        "in:1:1: a grid has 4 to 64 rows, not 100",
		"size: 1000000000":                         "in:1:7: a grid has 4 to 64 rows",
		strings.Repeat("0 ", 5000):                 "more cells than the largest grid",
		strings.Repeat("1", 5<<20):                 "in:1: the line is longer than the limit of 4 MiB",
		strings.Repeat("[", 1000):                  "nest deeper than the limit of 32",
		"[" + strings.Repeat("0,", 5000) + "0]":    "more items than the largest grid",
		"<opensudoku>" + strings.Repeat("<a>", 99): "nests deeper than the limit of 32",
		",,,,,,,,\n" + withLine(rowsOf(nine, "", ","), 9, ",,,,,,,,"): "unclear where the grid starts",
	} {
		if got := summary(readAll(text, read.Options{})); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%.60q: got %.200q, want one error with %q", text, got, want)
		}
	}
}
