package format

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// spellings returns a 9x9 grid as people have it.
func spellings(grid [][]int) map[string]string {
	line, packed, zeros, sheet := show(grid), rowsOf(grid, ".", ""), rowsOf(grid, "0", " "), rowsOf(grid, "", ",")
	lists := "[" + join(spell(grid, "0"), ", ", "],\n [") + "]"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(packed)
	var labelled string
	for r, row := range spell(grid, "0") {
		labelled += fmt.Sprint(r, ",", strings.Join(row, ","), "\n")
	}
	texts := map[string]string{
		"line":                line,
		"line and rating":     line + "\t7.2 ED=1.2/1.2",
		"line and comment":    line + "#hard",
		"line in a record":    "17,\"" + line + "\",easy",
		"line with a name":    "Puzzle 3: " + line,
		"line in groups":      join(spell(grid, "0"), "", " "),
		"line of numbers":     join(spell(grid, "0"), ", ", ", "),
		"header":              "solution;puzzle\n" + strings.Repeat("1", 81) + ";" + line,
		"size":                "9\n" + zeros,
		"count":               "1\n" + zeros,
		"titles":              "Grid 01\n2026-03-04\nAuthor: Kim\nlevel=hard\n\n" + packed + "\nfrom the daily newspaper of our town\n",
		"underlined title":    "Sudoku\n=========\n" + packed,
		"address":             "https://example.org/sudoku\n" + packed,
		"comments":            "# one\n// two\n" + framed(packed, "", " # row"),
		"double spaced":       framed(zeros, "", "\n"),
		"stray empty line":    strings.Replace(zeros, "\n", "\n\n", 1),
		"indented":            framed(zeros, "\t", "  "),
		"bands":               boxed(grid, ".", "", "  ", ""),
		"ruled":               boxed(grid, ".", " ", " | ", "------+-------+------"),
		"simple sudoku":       "*-----------*\n" + framed(boxed(grid, ".", "", "|", "---+---+---"), "|", "|") + "*-----------*",
		"rules of nine":       boxed(grid, ".", "", "|", "---|---|---"),
		"box drawing":         "┌───┬───┐\n" + framed(boxed(grid, "·", " ", " │ ", "───┼───"), "│ ", " │") + "└───┴───┘",
		"csv":                 sheet,
		"csv with a title":    "My puzzle,,,,,,,,\n" + sheet,
		"csv from excel":      "sep=;\n" + rowsOf(grid, "", ";"),
		"csv, quoted":         framed(rowsOf(grid, "", `","`), `"`, `"`),
		"csv, extra comma":    framed(rowsOf(grid, "0", ","), "", ","),
		"csv, extra columns":  framed(sheet, "", ",,"),
		"csv, empty rows":     ",,,,,,,,\n" + boxed(grid, "0", ",", ",", ",,,,,,,,") + ",,,,,,,,\n",
		"csv, column numbers": "0,1,2,3,4,5,6,7,8\n" + sheet,
		"csv, labels":         ",0,1,2,3,4,5,6,7,8\n" + labelled,
		"csv, decimals":       framed(rowsOf(grid, "0", ".0,"), "", ".0"),
		"semicolons":          rowsOf(grid, "", ";"),
		"tabs":                rowsOf(grid, "", "\t"),
		"pipes":               rowsOf(grid, "", "|"),
		"markdown":            "| A | B | C | D | E | F | G | H | I |\n" + strings.Repeat("|---", 9) + "|\n" + framed(rowsOf(grid, " ", " | "), "| ", " |"),
		"markdown, no header": strings.Replace(framed(rowsOf(grid, " ", " | "), "| ", " |"), "\n", "\n"+strings.Repeat("|:-:", 9)+"|\n", 1),
		"json":                "[" + lists + "]",
		"json, spread out":    strings.NewReplacer(", ", ",\n", "[", "[\n").Replace("[" + lists + "]"),
		"json, flat":          "[" + join(spell(grid, "null"), ",", ",") + "]",
		"json, strings":       `[["` + join(spell(grid, ""), `","`, `"],["`) + `"]]`,
		"json, row strings":   `["` + join(spell(grid, "."), "", `","`) + `"]`,
		"json, object":        `[{"id": 4, "puzzle": "` + line + `", "difficulty": "hard"}]`,
		"python":              "board = [\n['" + join(spell(grid, "."), "', '", "'],  # row\n['") + "'],\n]",
		"numpy":               "np.array([" + strings.ReplaceAll(lists, ",", "") + "])",
		"c":                   "int grid[9][9] = {" + strings.NewReplacer("[", "{", "]", "}").Replace(lists) + "};",
		"rows in brackets":    lists,
		"sdk":                 "#A Kim\n[Puzzle]\n" + packed + "[State]\n" + zeros,
		"opensudoku":          `<?xml version="1.0" encoding="ISO-8859-1"?>` + "\n<opensudoku><name>A & B</name>\n<game data=\"" + line + "\"/></opensudoku>",
		"puzzle file":         "Title: No. #1\nGRID:\n" + boxed(grid, ".", " ", "  ", "---"),
		"bom":                 "\ufeff" + packed,
		"utf-16":              utf16,
		"windows-1252":        "Caf\xe9 du jour\n" + rowsOf(grid, "\xb7", "\xa0"),
		"crlf":                strings.ReplaceAll(sheet, "\n", "\r\n") + "\x1a",
		"cr":                  strings.ReplaceAll(packed, "\n", "\r"),
		"no-break spaces":     rowsOf(grid, "0", "\u00a0"),
		"full width":          fullWidth(packed),
		"letters":             join(spell(grid, ".", "ABCDEFGHI"), " ", "\n"),
	}
	for _, blank := range strings.Split("0._*?-xX·", "") {
		texts["line with "+blank] = join(spell(grid, blank), "", "")
		texts["rows with "+blank] = rowsOf(grid, blank, "")
		texts["spaced with "+blank] = rowsOf(grid, blank, " ")
		texts["ruled with "+blank] = boxed(grid, blank, "", "|", "-----------")
	}
	return texts
}

func expect(t *testing.T, name, text string, o Options, want ...string) {
	t.Helper()
	if got := summary(readAll(text, o)); !slices.Equal(got, want) {
		t.Errorf("%s:\n%.600s\n got %.300q\nwant %.300q", name, text, got, want)
	}
}

func TestSpellings(t *testing.T) {
	for _, grid := range [][][]int{nine, hollow} {
		for name, text := range spellings(grid) {
			expect(t, name, text, Options{}, show(grid))
		}
	}
}

func TestSpellingsInABatch(t *testing.T) {
	first, second := spellings(nine), spellings(hollow)
	for name := range first {
		if !slices.Contains([]string{"bom", "utf-16", "header", "crlf", "puzzle file", "csv, extra columns"}, name) {
			expect(t, name, first[name]+"\n\n"+second[name]+"\n\n"+first[name], Options{}, nineLine, show(hollow), nineLine)
		}
	}
}

func TestLargeGrids(t *testing.T) {
	for _, symbols := range []string{"123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP", "123456789abcdefg", "abcdefghijklmnop"} {
		cells := spell(sixteen, ".", symbols)
		for _, text := range []string{join(cells, "", ""), join(cells, "", "\n"), join(cells, " ", "\n"), join(cells, ",", "\n")} {
			expect(t, symbols, text, Options{}, show(sixteen))
		}
	}
	expect(t, "zero blanks", join(spell(sixteen, "0", "123456789ABCDEFG"), "", "\n"), Options{}, show(sixteen))
	for _, size := range []int{4, 6, 10, 12, 16, 25, 36, 64} {
		grid := sample(size, func(r, c int) bool { return r > 0 && (r+c)%3 == 0 })
		for _, text := range []string{rowsOf(grid, "0", " "), rowsOf(grid, "", ","), rowsOf(grid, ".", "\t"), join(spell(grid, "0"), " ", " ")} {
			expect(t, "numbers", text, Options{}, show(grid))
		}
	}
	large := sample(25, func(r, c int) bool { return (r+c)%2 == 0 })
	expect(t, "A-Y", join(spell(large, ".", "ABCDEFGHIJKLMNOPQRSTUVWXY"), "", "\n"), Options{}, show(large))
}

func TestFlagsSettleAmbiguity(t *testing.T) {
	few := sample(16, func(r, c int) bool { return r == 0 && 0 < c && c < 14 })
	text := join(spell(few, ".", "123456789ABCDEFG"), "", "")
	expect(t, "neither 0 nor G", text, Options{}, "in:1:1: the values could be 1-9A-G or 0-9A-F; say which with --symbols")
	expect(t, "1-9A-G", text, Options{Symbols: "1-9a-g"}, show(few))

	text = join(spell(nine, ".", "012345678"), "", "")
	expect(t, "0 among dots", text, Options{}, "in:1:1: the values could be 1-9 or 0-8; say which with --symbols")
	expect(t, "0-8", text, Options{Symbols: "0-8"}, nineLine)
	expect(t, "a word", join(spell(nine, ".", "WORDPLAYS"), "", "\n"), Options{Symbols: "WORDPLAYS"}, nineLine)

	small := "1..4..1..3..4..3"
	expect(t, "16 small lines", strings.Repeat(small+"\n", 16), Options{}, slices.Repeat([]string{small}, 16)...)
	if items := readAll(strings.Repeat(small+"\n", 16), Options{From: "grid", Symbols: "1-9A-G"}); len(items) != 1 || items[0].Err != nil {
		t.Errorf("--from grid: got %q, want one grid", summary(items))
	}
}

func TestCandidateGrid(t *testing.T) {
	rows := ".------.------.\n| 1  23   | 234 4 |\n| 34 1234 | 1 2 |\n:------+------:\n| 2 1 | 4 3 |\n| 4 3 | 2 1 |\n'------'------'"
	for _, text := range []string{rows, "grid:\n" + rows} {
		item := readAll(text, Options{})[0]
		want := "[candidates r1c2 = 2 3 candidates r1c3 = 2 3 4 candidates r2c1 = 3 4] 1..4..1221434321"
		if p, ok := item.Puzzle.(*sudoku.Puzzle); !ok || fmt.Sprint(p.Clues, " ", show(p.Givens)) != want {
			t.Errorf("got %v, %v; want %s", item.Puzzle, item.Err, want)
		}
	}
	item := readAll("12.........3......"+strings.Repeat("123456789", 79), Options{})[0]
	if p, ok := item.Puzzle.(*sudoku.Puzzle); !ok || fmt.Sprint(p.Clues, p.Givens[0]) != "[candidates r1c1 = 1 2] [0 3 0 0 0 0 0 0 0]" {
		t.Errorf("729 places: got %v, %v", item.Puzzle, item.Err)
	}
}

func TestCryptarithms(t *testing.T) {
	const sum = "SEND + MORE = MONEY"
	for _, text := range []string{
		"send+more=money", "# classic\n" + sum + " # 1924", sum + "\t1\t25", `"` + sum + `",,`, "Some sums\n\n" + sum,
		"  SEND\n+ MORE\n------\n MONEY", "Puzzle 1:\n  S E N D\n+ M O R E\n---------\nM O N E Y", "SEND\nMORE\n=====\nMONEY",
		`{"text": "` + sum + `"}`, "name,puzzle\nfirst," + sum,
	} {
		expect(t, "sum", text, Options{}, sum)
	}
	expect(t, "like a grid", " ABCD\n+ABCD\n-----\n DCBA\n\nA+B=C\nc + a = b", Options{}, "ABCD + ABCD = DCBA", "A + B = C", "C + A = B")
	expect(t, "mixed", "queens 8\n"+nineLine+"\n"+sum, Options{}, "queens 8", nineLine, sum)
}

// A fault keeps its place, and the puzzles around it are read.
func TestFaults(t *testing.T) {
	rows, lines := rowsOf(nine, "0", " "), nineLine+"\n"
	file := "grid:\n" + rows + "---\n"
	for _, test := range []struct{ good, bad, want string }{
		{lines, nineLine[1:] + "\n", "in:2:1: the line has 80 cells, expected 81"},
		{lines, nineLine + "1\n", "in:2:1: the line has 82 cells, expected 81"},
		{lines, nineLine[:40] + "\n", "in:2:1: the line has 40 cells, expected 81"},
		{lines, "..o" + nineLine[3:] + "\n", `in:2:3: r1c3 holds "o", expected 1-9 or a blank`},
		{lines, "not a puzzle\n", `in:2:1: expected a puzzle, found "not a puzzle"; a comment starts with #`},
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
		{rows + "\n", withLine(rows, 4) + "\n", "in:11:1: the grid has 8 rows, expected 9"},
		{rows + "\n", rows + "0 0 0 0 0 0 0 0 1\n\n", "in:20:1: the grid has 10 rows, expected 9"},
		{rows + "\n", withLine(boxed(nine, "0", " ", "  ", ""), 5) + "\n", "in:11:1: the grid has 8 rows, expected 9"},
		{rows + "\n", "6\n" + rows + "\n", "in:12:13: row 1 has 9 cells, expected 6"},
		{rows + "\n", "[[1,2,3,4],[1,2,3],[1,2,3,4,1],[1,2,3,4]]\n", "in:11:13: row 2 has 3 cells, expected 4"},
		{rows + "\n", `{"grid":"` + nineLine + `","cages":[1]}` + "\n", `in:11:101: "cages" may hold rules, which are not read from JSON; write the puzzle as a puzzle file`},
		{file, "size: 9\nthermometer: r1c1 r1c2\n---\n", `in:13:1: unknown key "thermometer"; did you mean "thermo"?`},
		{file, "cage 3 r1c1 r1c2\nsize: 9\n---\n", `in:12:1: expected "key: value", found "cage 3 r1c1 r1c2"`},
		{file, "rulse: diagonal\n" + rows + "---\n", `in:12:1: unknown key "rulse"; did you mean "rules"?`},
		{file, "grid:\n" + withLine(rows, 4) + "---\n", "in:13:1: the grid has 8 rows, expected 9"},
		{"A + B = C\n", "A + = C\n", "in:2:5: "},
		{"A + B = C\n", "A + B\n", "in:2:"},
	} {
		good := summary(readAll(test.good, Options{}))[0]
		got := summary(readAll(test.good+test.bad+test.good, Options{}))
		if len(got) != 3 || got[0] != good || !strings.HasPrefix(got[1], test.want) || got[2] != good {
			t.Errorf("%s got %q\nwant %q between two puzzles", test.bad, got, test.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                         "in: no puzzle found: the input is empty",
		"Dear Kim,\nhow are you\n":                 "no puzzle found",
		"PK\x03\x04....[Content_Types].xml":        "in: this is a spreadsheet",
		"\x89PNG\r\n":                              "in: this is a picture",
		"\x1f\x8b\x08":                             "in: this is an archive",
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
		if got := summary(readAll(text, Options{})); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%.60q: got %.200q, want one error with %q", text, got, want)
		}
	}
}

// A puzzle must come out before anything beyond it is asked for.
func TestDoesNotWaitForMore(t *testing.T) {
	for _, text := range []string{
		nineLine + "\n", nineLine + "\r", "1..4..1..3..4..3\n", rowsOf(nine, "0", " "), "9\n" + rowsOf(hollow, "", ","), rowsOf(sixteen, "0", " "),
		boxed(nine, ".", "", "|", "-----------"), "A + B = C\n", " SEND\n+MORE\n-----\nMONEY\n", "size: 4\n---\n",
		"grid:\n" + rowsOf(nine, ".", " ") + "---\n", `{"grid":"` + nineLine + `"}` + "\n",
	} {
		waited := false
		pipe := io.MultiReader(iotest.OneByteReader(strings.NewReader(text)), readerFunc(func() { waited = true }))
		next, stop := iter.Pull(Read("", pipe, Options{}))
		if item, _ := next(); item.Puzzle == nil || waited {
			t.Errorf("%q: got %v, %v; waited: %t", text, item.Puzzle, item.Err, waited)
		}
		stop()
	}
}

type readerFunc func()

func (f readerFunc) Read([]byte) (int, error) {
	f()
	return 0, io.EOF
}

func TestLooksLikePuzzle(t *testing.T) {
	for _, arg := range []string{nineLine, nineLine[1:], "1..4..1..3..4..3", "a+b=c", "SEND + MORE", "queens 8", "[[1]]", "https://f-puzzles.com/?load=N4I"} {
		if !LooksLikePuzzle(arg) {
			t.Errorf("%q is taken for a file", arg)
		}
	}
	for _, arg := range []string{"puzzle.txt", "puzzles", "../hard/17", "a+b.txt", "2026-01-02.sdk", "20260102", "./1.txt"} {
		if LooksLikePuzzle(arg) {
			t.Errorf("%q is taken for a puzzle", arg)
		}
	}
}
