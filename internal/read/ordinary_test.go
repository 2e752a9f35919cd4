package read_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func TestExportsOfOtherPrograms(t *testing.T) {
	zeros := strings.ReplaceAll(nineLine, ".", "0")
	var game strings.Builder
	for i, c := range zeros {
		switch {
		case c != '0':
			fmt.Fprintf(&game, "%c|-|0|", c)
		case i%2 == 0:
			game.WriteString("5|-|1|") // the player's own
		default:
			game.WriteString("0|1,2,|1|")
		}
	}
	for text, want := range map[string][]string{
		":0000:x:+" + zeros + "::::": {nineLine},
		`<opensudoku version="2"><folder name="a"><game state="1" data="version: 1&#10;` + game.String() + `"/></folder></opensudoku>`: {nineLine},
		"[[-1,-1,-1,4],[-1,3,-1,-1],[-1,-1,2,-1],[2,-1,-1,-1]]":                                                                        {small},
		"-1 -1 -1 4\n-1 3 -1 -1\n-1 -1 2 -1\n2 -1 -1 -1":                                                                               {small},
		"-1 -1 -1 4\n-1 -1 -1 -1\n-1 -1 2 -1\n2 -1 -1 -1":                                                                              {"...4......2.2..."},
		"--|-4\n-3|--\n--|2-\n2-|-1":                                                                                                   {"...4.3....2.2..1"},
		"+-----+-----+\n|     |   4 |\n|   3 |     |\n|     | 2   |\n| 2   |     |":                                                    {small},
		framed(boxed(hollow, " ", " ", " | ", "------+-------+------"), "| ", " |"):                                                    {show(hollow)},
		framed(boxed(nine, " ", "", "|", "---+---+---"), "|", "|"):                                                                     {nineLine},
		framed(boxed(nine, ".", " ", " | ", "      |       |      "), "| ", " |"):                                                      {nineLine},
		"id,puzzle,note\n1," + small + ",\"a\n\n# \"\"b\"\"\"\n2," + small + ",c":                                                      {small, small},
		"puzzle,id\n\"...4\n.3..\n..2.\n2...\",1":                                                                                      {small},
		"Sudoku #12: " + nineLine + "\n#13," + nineLine:                                                                                {nineLine, nineLine},
		"https://www.sudokuwiki.org/sudoku.htm?bd=" + zeros:                                                                            {nineLine},
		"<https://example.org/play/" + zeros + ">":                                                                                     {nineLine},
		"https://sudokuexchange.com/play/?s=" + zeros + "&d=3":                                                                         {nineLine},
		"http://127.0.0.1:8080/#play=" + url.QueryEscape("grid:\n"+small):                                                              {small},
		"http://localhost:1/#lab=" + url.QueryEscape("A + B = C") + "&tab=cnf":                                                         {"A + B = C"},
	} {
		expect(t, "export", text, read.Options{}, want...)
		if _, messages := outcome(text, read.Options{}); len(messages) > 0 {
			t.Errorf("%.80q: %q", text, messages)
		}
	}
}

func TestALongListHasNoLimit(t *testing.T) {
	const n = 5000
	for _, item := range []string{`"` + small + `"`, `{"id":1,"puzzle":"` + small + `"}`} {
		list := "[" + strings.Repeat(item+",", n-1) + item + "]"
		for _, text := range []string{list, `{"name":"all","puzzles":` + list + `}`} {
			if got := summary(readAll(text, read.Options{})); !slices.Equal(got, slices.Repeat([]string{small}, n)) {
				t.Errorf("%.60s: %d items, the last %q", text, len(got), got[len(got)-1])
			}
		}
	}
}

func TestAFaultInATableKeepsItsPlace(t *testing.T) {
	for text, want := range map[string][]string{
		"id,puzzle\n1,\n2," + small:                         {"in:2:3: the line has 0 cells, expected 16", small},
		"id,puzzle\n#1,#N/A\n#2," + small:                   {"in:2:4: expected a puzzle, found a spreadsheet's error #N/A", small},
		"id,puzzle\n1,\"" + small + "\n2,\"" + small + "\"": {small, small},
		"puzzle\nNULL\n" + small + "\n\"\"\n":               {`in:2:1: expected a puzzle, found "NULL"; a comment starts with "# "`, small, "in:4:1: expected a puzzle, found an empty field"},
		",,,inf\n,3,,\n,,2,\n2,,,":                          {`in:1:4: r1c4 holds "inf", expected 1-4 or a blank`},
		",,,4\n,N/A,,\n,,2,\n2,,,":                          {`in:2:2: r2c2 holds "N/A", expected 1-4 or a blank`},
		",Monday,,\n,,,4\n,3,,\n,,2,\n2,,,":                 {small},
	} {
		expect(t, "table", text, read.Options{}, want...)
	}
}

func TestOtherFormatsAreRefusedByName(t *testing.T) {
	const regions = "1 1 1 2\n3 1 2 2\n3 3 4 2\n3 4 4 4\n"
	for text, want := range map[string]string{
		"% data\nx = array2d(1..n, 1..n, [\n_, _, _, 4,\n_, 3, _, _,\n_, _, 2, _,\n2, _, _, _]);\nn = 4;": "MiniZinc",
		"n = 4;\nstart = [0,0,0,4,0,3,0,0,0,0,2,0,2,0,0,0];":                                              "MiniZinc",
		"...4\n.3..\n..2.\n2...\nr1c1 > r1c2":                                                             "this rule follows a bare grid",
		"start = [| 0, 0, 0, 4 | 0, 3, 0, 0 | 0, 0, 2, 0 | 2, 0, 0, 0 |];":                                "MiniZinc",
		"4 4\n1 - 3 -\n2 - - -\n- - - -\n- - - -\n" + regions:                                             "regions of a jigsaw",
		regions + "\n1 . 3 .\n2 . . .\n. . . .\n. . . .":                                                  "regions of a jigsaw",
		"https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VZd":                                         "Penpa",
		"https://sudokumaker.app/?puzzle=N4IgZg9gTgtg":                                                    "Sudoku Maker",
		"https://sudokupad.app/scfN4IgZg9gTgtgABCDEFGH":                                                   "scf",
		"https://www.sudokuwiki.org/jigsaw.aspx?shape=1&bd=" + nineLine:                                   "jigsaw",
		"http://localhost:8080/#level=3":                                                                  "level",
	} {
		for _, o := range []read.Options{{}, {Want: read.Either}} {
			if got, messages := outcome(text, o); len(got) > 0 || len(messages) != 1 || !strings.Contains(messages[0], want) {
				t.Errorf("%.60q: %d puzzles and %q, want one refusal with %q", text, len(got), messages, want)
			}
		}
	}
	expect(t, "words", "TO\nGO\nOUT", read.Options{}, "in:1:1: no puzzle found: these words have no operator; write a sum as TO + GO = OUT, or put a ruled line above its result")
}

func packed(t *testing.T, text string, packer func(io.Writer) (io.WriteCloser, error)) string {
	t.Helper()
	var data bytes.Buffer
	w, err := packer(&data)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("cannot compress", err)
	}
	return data.String()
}

func gzipped(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil }

func TestCompressedTexts(t *testing.T) {
	const formula = "p cnf 2 1\n1 -2 0\n"
	// The standard library cannot write bzip2.
	bzipped, _ := hex.DecodeString("425a6839314159265359bd5352a6000008598000104002700009014000200022034c9a1003002b6133255c363c5dc914e14242f54d4a98")
	either := read.Options{Want: read.Either}
	want, _ := outcome(formula, either)
	for _, data := range []string{packed(t, formula, gzipped), packed(t, formula, func(w io.Writer) (io.WriteCloser, error) { return xz.NewWriter(w) }), string(bzipped)} {
		if got, messages := outcome(data, either); !slices.Equal(got, want) || messages != nil {
			t.Errorf("%.6q: got %q, %q", data, got, messages)
		}
		if got, messages := outcome(data[:len(data)-5], either); got != nil || !strings.Contains(fmt.Sprint(messages), "damaged or cut short") {
			t.Errorf("%.6q, cut short: got %q, %q", data, got, messages)
		}
	}
	expect(t, "a grid", packed(t, rowsOf(nine, ".", " "), gzipped), read.Options{}, nineLine)
}

// The members of a gzip file follow each other, so this one inflates to 200 MB.
func TestASmallFileThatInflatesIsStopped(t *testing.T) {
	bomb := strings.Repeat(packed(t, strings.Repeat("1 -2 0\n", 150_000), gzipped), 200)
	ctx, cancel := context.WithCancel(t.Context())
	stopping := io.MultiReader(strings.NewReader(bomb[:len(bomb)/50]), readerFunc(cancel), strings.NewReader(bomb[len(bomb)/50:]))
	if _, err := read.Theory("in", stopping, read.Options{Context: ctx}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if testing.Short() {
		return
	}
	if _, err := read.Theory("in", strings.NewReader(bomb), read.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 128 MB") {
		t.Errorf("got %v, want a refusal", err)
	}
}

// A text is taken in whole before it is parsed, and the parser has to stop as well.
func TestParsingEndsWithTheContext(t *testing.T) {
	for _, line := range []string{"1 -2 0\n", "a | b\n"} {
		ctx, cancel := context.WithCancel(t.Context())
		text := io.MultiReader(strings.NewReader(strings.Repeat(line, 20_000)), readerFunc(cancel))
		if _, err := read.Theory("in", text, read.Options{Context: ctx}); !errors.Is(err, context.Canceled) {
			t.Errorf("%q: got %v, want the context's error", line, err)
		}
	}
}

func TestAGridHasTheBoxesThatItDraws(t *testing.T) {
	// drawn stacks copies of a row, with a line between bands of the given height.
	drawn := func(row string, side, height int, rule string) string {
		return strings.Join(slices.Repeat([]string{strings.Repeat(row+"\n", height)}, side/height), rule)
	}
	tall, wide := sudoku.Box{Rows: 3, Columns: 2}, sudoku.Box{Rows: 2, Columns: 3}
	for text, want := range map[string]sudoku.Box{
		drawn(". . | 3 . | 1 .", 6, 3, "----+-----+----\n"):         tall,
		drawn("..|3.|1.", 6, 3, "--------\n"):                       tall,
		drawn("..|3.|1.", 6, 6, ""):                                 tall,
		drawn("|     | 3   | 1   |", 6, 3, "+-----+-----+-----+\n"): tall,
		drawn("║ . │ . ║ 3 │ . ║ 1 │ . ║", 6, 1, "╟───┼───╫───┼───╢\n"): tall,
		drawn(". .  3 .  1 .", 6, 3, "\n"):                           tall,
		"grid:\n" + drawn("..|3.|1.", 6, 6, ""):                      tall,
		"box: 2x3\ngrid:\n" + drawn("..|3.|1.", 6, 6, ""):            wide,
		drawn("..3|.1.", 6, 2, "---+---\n"):                          wide,
		drawn("..3|.1.", 6, 3, "---+---\n"):                          wide, // quarters are no boxes
		drawn(`"",1,"",2,"",3`, 6, 6, ""):                            wide,
		drawn("|   | 1 |   | 2 |   | 3 |", 6, 6, ""):                 wide,
		drawn(".. 3. 1.", 6, 6, ""):                                  wide,
		drawn(". . 3 . 1 .", 6, 3, "\n"):                             wide,
		drawn(" . 10  .   1  . 12   .  .  .  11  .  2", 12, 4, "\n"): {Rows: 4, Columns: 3},
		drawn(". 10 .  1 . 12  . . .  11 . 2", 12, 4, "\n"):          {Rows: 4, Columns: 3},
	} {
		items := readAll(text, read.Options{})
		if p, ok := items[0].Puzzle.(*sudoku.Puzzle); !ok || len(items) != 1 || p.Box != want {
			t.Errorf("%s\nis read as %v, %v; want boxes of %v", text, items[0].Puzzle, items[0].Err, want)
		}
	}
}

func TestADrawnJigsawIsNoClassicGrid(t *testing.T) {
	const jigsaw = "| 1   .   . | . |\n| . | .   . | . |\n| . | . | .   4 |\n| .   .   . | . |\n"
	expect(t, "bare", jigsaw, read.Options{}, "in:1:1: "+gridtext.DrawnRegions)
	expect(t, "file", "grid:\n"+jigsaw, read.Options{}, "in:1:1: "+gridtext.DrawnRegions)
	expect(t, "with regions", "grid:\n"+jigsaw+"regions:\nAAAB\nACCB\nDCCB\nDDDB", read.Options{}, "1..........4....")
	// Each word is a row of blanks with its bars, or a ruled line.
	for rows, isJigsaw := range map[string]bool{
		"..|.... ....|.. ...|... ...|... ...|... ...|...":       true,
		".|... ...|. .|... ...|.":                               true,
		".|..|... .|..|... .|..|... .|..|... .|..|... .|..|...": true,
		".... +---+ ..|.. ..|.. +---+ ....":                     true,
		".║.│.│. .│.│.║. .│.║.│. .│.║.│.":                       true,
		".|..|. .|..|. .|..|. .|..|.":                           true,
		".||.|.|. .|.|.||. .|.||.|. .|.||.|.":                   true,
		".|.!.|. .|.!.|. .|.!.|. .|.!.|.":                       false,
		"..|.. .|... ..|.. ..|..":                               false,
		"..|.... ...|... ...|... ..|.... ...|... ...|...":       false,
		"...|... ...|... ...... ...... ...... ......":           false,
		"..|..|.. ...|... ...|... ...|... ...|... ...|...":      false,
		"..|.. ..│.. ..|.. ..│..":                               false,
	} {
		text := strings.NewReplacer(" ", "\n", ".", "0 ").Replace(rows)
		item := readAll(text, read.Options{})[0]
		if p, ok := item.Puzzle.(*sudoku.Puzzle); ok == isJigsaw || ok && p.Box != sudoku.DefaultBox(p.Size) || !ok && !strings.Contains(item.Err.Error(), "jigsaw") {
			t.Errorf("%s is read as %v, %v", rows, item.Puzzle, item.Err)
		}
	}
}

func TestLostBlanksAreNamed(t *testing.T) {
	expect(t, "lost", "5 3 7\n6 1 9 5\n9 8 6", read.Options{},
		"in:2:1: the grid has 1 row, expected 4; if its blanks were lost in copying, write each as 0 or .")
}

func TestAColumnOfCellsAndAPlainTitleAreNamed(t *testing.T) {
	expect(t, "column", "5\n3\n\n\n7\n.\n6\n0\n1\n9\n", read.Options{},
		"in:1:1: no puzzle found: these lines have one cell each; put each row of the grid on a line, with 0 or . for a blank")
	expect(t, "title", "Monday\nsize: 4\ncage: 3 r1c1 r1c2\n", read.Options{},
		`in:1:1: expected "key: value", found "Monday"; if it is a title, put "title: " before it`)
}
