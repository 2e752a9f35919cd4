package read_test

import (
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/clausal-sat/clausal/internal/read"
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

func expect(t *testing.T, name, text string, o read.Options, want ...string) {
	t.Helper()
	if got := summary(readAll(text, o)); !slices.Equal(got, want) {
		t.Errorf("%s:\n%.600s\n got %.300q\nwant %.300q", name, text, got, want)
	}
}

func TestSpellings(t *testing.T) {
	for _, grid := range [][][]int{nine, hollow} {
		for name, text := range spellings(grid) {
			expect(t, name, text, read.Options{}, show(grid))
		}
	}
}

func TestSpellingsInABatch(t *testing.T) {
	first, second := spellings(nine), spellings(hollow)
	for name := range first {
		if !slices.Contains([]string{"bom", "utf-16", "header", "crlf", "puzzle file", "csv, extra columns"}, name) {
			expect(t, name, first[name]+"\n\n"+second[name]+"\n\n"+first[name], read.Options{}, nineLine, show(hollow), nineLine)
		}
	}
}

// Sparse grids have empty rows and columns, which look like decoration.
func TestSparseGridsAreNeverMisread(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range tries() {
		rows, columns := random.Uint32()|random.Uint32(), random.Uint32()|random.Uint32()
		grid := sample(9, func(r, c int) bool { return rows>>r&1 == 1 && columns>>c&1 == 1 && random.IntN(3) > 0 })
		for name, text := range spellings(grid) {
			if items := readAll(text, read.Options{}); len(items) != 1 || items[0].Err == nil {
				expect(t, name, text, read.Options{}, show(grid))
			} else if !strings.HasPrefix(name, "csv") {
				t.Errorf("%s:\n%s\nis refused: %v", name, text, items[0].Err)
			}
		}
	}
}

func TestLargeGrids(t *testing.T) {
	for _, symbols := range []string{"123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP", "123456789abcdefg", "abcdefghijklmnop"} {
		cells := spell(sixteen, ".", symbols)
		for _, text := range []string{join(cells, "", ""), join(cells, "", "\n"), join(cells, " ", "\n"), join(cells, ",", "\n")} {
			expect(t, symbols, text, read.Options{}, show(sixteen))
		}
	}
	expect(t, "zero blanks", join(spell(sixteen, "0", "123456789ABCDEFG"), "", "\n"), read.Options{}, show(sixteen))
	for _, size := range []int{4, 6, 10, 12, 16, 25, 36, 64} {
		grid := sample(size, func(r, c int) bool { return r > 0 && (r+c)%3 == 0 })
		for _, text := range []string{rowsOf(grid, "0", " "), rowsOf(grid, "", ","), rowsOf(grid, ".", "\t"), join(spell(grid, "0"), " ", " ")} {
			expect(t, "numbers", text, read.Options{}, show(grid))
		}
	}
	large := sample(25, func(r, c int) bool { return (r+c)%2 == 0 })
	expect(t, "A-Y", join(spell(large, ".", "ABCDEFGHIJKLMNOPQRSTUVWXY"), "", "\n"), read.Options{}, show(large))
}

func TestFlagsSettleAmbiguity(t *testing.T) {
	few := sample(16, func(r, c int) bool { return r == 0 && 0 < c && c < 14 })
	text := join(spell(few, ".", "123456789ABCDEFG"), "", "")
	expect(t, "neither 0 nor G", text, read.Options{}, "in:1:1: the values could be 1-9A-G or 0-9A-F; say which with --symbols")
	expect(t, "1-9A-G", text, read.Options{Symbols: "1-9a-g"}, show(few))

	text = join(spell(nine, ".", "012345678"), "", "")
	expect(t, "0 among dots", text, read.Options{}, "in:1:1: the values could be 1-9 or 0-8; say which with --symbols")
	expect(t, "0-8", text, read.Options{Symbols: "0-8"}, nineLine)
	expect(t, "a word", join(spell(nine, ".", "WORDPLAYS"), "", "\n"), read.Options{Symbols: "WORDPLAYS"}, nineLine)

	expect(t, "16 small lines", strings.Repeat(small+"\n", 16), read.Options{}, slices.Repeat([]string{small}, 16)...)
	if items := readAll(strings.Repeat(small+"\n", 16), read.Options{From: "grid", Symbols: "1-9A-G"}); len(items) != 1 || items[0].Err != nil {
		t.Errorf("--from grid: got %q, want one grid", summary(items))
	}
}

func TestCandidateGrid(t *testing.T) {
	rows := ".------.------.\n| 1  23   | 234 4 |\n| 34 1234 | 1 2 |\n:------+------:\n| 2 1 | 4 3 |\n| 4 3 | 2 1 |\n'------'------'"
	for _, text := range []string{rows, "grid:\n" + rows} {
		item := readAll(text, read.Options{})[0]
		want := "[candidates r1c2 = 2 3 candidates r1c3 = 2 3 4 candidates r2c1 = 3 4] 1..4..1221434321"
		if p, ok := item.Puzzle.(*sudoku.Puzzle); !ok || fmt.Sprint(p.Clues, " ", show(p.Givens)) != want {
			t.Errorf("got %v, %v; want %s", item.Puzzle, item.Err, want)
		}
	}
	item := readAll("12.........3......"+strings.Repeat("123456789", 79), read.Options{})[0]
	if p, ok := item.Puzzle.(*sudoku.Puzzle); !ok || fmt.Sprint(p.Clues, p.Givens[0]) != "[candidates r1c1 = 1 2] [0 3 0 0 0 0 0 0 0]" {
		t.Errorf("729 places: got %v, %v", item.Puzzle, item.Err)
	}
}

func TestCryptarithms(t *testing.T) {
	const sum = "SEND + MORE = MONEY"
	for _, text := range []string{
		"send+more=money", "# classic\n" + sum + " # 1924", sum + "\t1\t25", `"` + sum + `",,`, "Some sums\n\n" + sum,
		"  SEND\n+ MORE\n------\n MONEY", "Puzzle 1:\n  S E N D\n+ M O R E\n---------\nM O N E Y", "SEND\nMORE\n=====\nMONEY",
		"Puzzle 1\n SEND\n+ MORE\n-----\nMONEY", "Classic\n\n SEND\n\n+ MORE\n\n-----\n\nMONEY", " SEND\n+ MORE\n= MONEY", "SEND\t+\tMORE\t=\tMONEY",
		`{"text": "` + sum + `"}`, "name,puzzle\nfirst," + sum,
	} {
		expect(t, "sum", text, read.Options{}, sum)
	}
	expect(t, "like a grid", " ABCD\n+ABCD\n-----\n DCBA\n\nA+B=C\nc + a = b", read.Options{}, "ABCD + ABCD = DCBA", "A + B = C", "C + A = B")
	expect(t, "long multiplication", "  AB\nx CD\n----\n EFG\nHIJ\n----\nABCD\nA+B=C", read.Options{}, "AB * CD = ABCD; AB * D = EFG; AB * C = HIJ", "A + B = C")
	expect(t, "mixed", "queens 8\n"+nineLine+"\n"+sum, read.Options{}, "queens 8", nineLine, sum)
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
		next, stop := iter.Pull(read.Items("", pipe, read.Options{}))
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
