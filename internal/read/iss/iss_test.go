package iss

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func items(text string) []reading.Item {
	return slices.Collect(Read("", strings.NewReader(text), reading.Options{}))
}

func mustRead(t *testing.T, text string) *sudoku.Puzzle {
	t.Helper()
	all := items(text)
	if len(all) != 1 || all[0].Err != nil {
		t.Fatalf("%s: %+v", text, all)
	}
	return all[0].Puzzle.(*sudoku.Puzzle)
}

func TestConstraintsThatHaveAKey(t *testing.T) {
	for text, want := range map[string]string{
		".Cage~0~R1C1~R1C2.Cage~3~r2c1~r2c2.":                      "cage: ? r1c1 r1c2; cage: 3 r2c1 r2c2",
		".Cage~7~R1C1~R1C2~R1C1":                                   "distinct: r1c1 r1c2; sum: 7 r1c1 r1c2 r1c1",
		".Whisper~5~R1C1~R1C2.Whisper~4~R2C1~R2C2":                 "whisper: r1c1 r1c2; whisper: 4 r2c1 r2c2",
		".WhiteDot~R1C1~R2C2~R1C2.GreaterThan~R5C5~R5C6":           "white-dot: r1c1 r1c2; white-dot: r2c2 r1c2; less: r5c6 r5c5",
		".PillArrow~2~R1C2~R1C1~R2C1~R3C1":                         "arrow: r1c1+r1c2 r2c1 r3c1",
		".LittleKiller~5~R1C2.LittleKiller~6~R9C8":                 "sum: 5 r1c2 r2c1; sum: 6 r9c8 r8c9",
		".LittleKiller~5~R8C1.LittleKiller~6~R2C9":                 "sum: 5 r8c1 r9c2; sum: 6 r2c9 r1c8",
		".XSum~R3~10~.Skyscraper~C2~2~3.Skyscraper~C2~4~":          "x-sum: 10 r3c0; skyscraper: 3 r10c2; skyscraper: 4 r0c2",
		".Sandwich~0~C4.Quad~R1C1~3~3.~R9C9_1_2":                   "sandwich: 0 c4; quad: r1c1 r1c2 r2c1 r2c2 = 3 3; candidates: r9c9 = 1 2",
		".Diagonal~1.AntiKing.StrictXV.NoBoxes":                    "box: none; rules: diagonal-up anti-king all-xv",
		".Replicate~BI.Thermo~R1C1~R1C2.End":                       "thermo: r1c1 r1c2; thermo: r2c1 r2c2",
		".Shape~16x16.And.Zipper~RgCa~RgCb.End":                    "size: 16; zipper: r16c10 r16c11",
		".Shape~4x4.NoBoxes.Jigsaw~0001011122232333":               "size: 4; regions:;   A A A B;   A B B B;   C C C D;   C D D D",
		".Shape~4x4.Jigsaw~0110011000000000":                       "size: 4; distinct: r1c2 r1c3 r2c2 r2c3",
		"# a comment\n.Thermo~R1C1\n  ~R1C2\n\n.Indexing~R~R1C5\n": "thermo: r1c1 r1c2; row-indexer: r1c5",
	} {
		got := strings.NewReplacer("version: 1\n", "", "size: 9\n", "", "\n", "; ").Replace(mustRead(t, text).String())
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestLinksAndSeveralPuzzles(t *testing.T) {
	const text = ".~R1C1_5.Pair~BI~_a%2Eb%20c~R2C1~R2C2"
	want := mustRead(t, text).String()
	link := "https://sigh.github.io/Interactive-Sudoku-Solver/?mode=x&q=" + strings.ReplaceAll(url.QueryEscape(text), "~", "%7E")
	all := items(link + "\n" + link + "#top\n" + text + "\n---\n" + text)
	for _, item := range all {
		if item.Err != nil || item.Puzzle.String() != want {
			t.Errorf("got %+v", item)
		}
	}
	if len(all) != 4 || !strings.Contains(want, `"a.b c at r2c1"`) {
		t.Errorf("got %d puzzles like\n%s", len(all), want)
	}
}

func TestShortJigsaws(t *testing.T) {
	const regions = "0001011122232333"
	want := mustRead(t, ".Shape~4x4.NoBoxes.Jigsaw~"+regions+".~R1C1_1.~R1C3_3.~R4C4_2").String()
	all := items("1.3............2" + regions + "\n1030000000000002 " + regions)
	if len(all) != 2 || all[0].Puzzle.String() != want || all[1].Puzzle.String() != want {
		t.Errorf("got %+v, want twice\n%s", all, want)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		".Cage~3~R1C1~R1C2 .ChaosConstruction": "1:19: ChaosConstruction: unsupported",
		".Shape~9x9~0-8":                       "its values are not 1 to 9",
		"# only a comment\n---\n":              "no puzzle found",
		".XSum~C1~3~0":                         "cannot be 0",
		".Sandwich~5~R1~7":                     `no use for the argument "7"`,
		".AntiKnight~R1C1":                     `no use for the argument "R1C1"`,
		".Diagonal~1~-1":                       `no use for the argument "-1"`,
		".Shape~6x8":                           "not square",
		".Shape~9x9~~Raw":                      "may repeat values",
		".Shape~3x3":                           "the size is from 4 to 16",
		".Shape~6x6.RegionSize~3":              "unsupported regions",
		".Thermo~R1C1~RaC1":                    `"RaC1" is no cell`,
		".Thermo~R1C1~R1Ca":                    `"R1Ca" is no cell`,
		".Cage~x~R1C1":                         `expected a number, found "x"`,
		".~R1C1_0":                             "not from 1 to 9",
		".Or.AntiKing.End":                     "about the whole board",
		".Or.X~R1C1~R1C2.End.StrictXV":         "no clear meaning",
		".Or.Thermo~R1C1~R1C2":                 "Or: it has no End",
		".End":                                 "there is no Or",
		".X~R1C1~R2C2":                         "side by side",
		".Replicate~AE.Thermo~R1C1~R1C2.End":   "off the board",
		".NFA~UgMQ_w~_~R1C1":                   "damaged",
		".Regex~KDE~R1C1":                      "malformed",
		".~R1C1_1\n.~R1C1_2":                   "put --- between",
		"R1C1_1":                               "starts with a dot",
		"https://sigh.github.io/Interactive-Sudoku-Solver/":                                  "holds no puzzle",
		strings.Repeat(".And", 100):                                                          "nest up to",
		".Shape~16x16" + strings.Repeat(".Replicate~__~R1C1", 7) + strings.Repeat(".End", 7): "longer than the limit",
	} {
		if all := items(text); len(all) != 1 || all[0].Err == nil || !strings.Contains(all[0].Err.Error(), want) {
			t.Errorf("%.60s: got %+v, want %s", text, all, want)
		}
	}
}

func TestStarts(t *testing.T) {
	for text, want := range map[string]bool{
		"# mine\n.~R1C1_1": true, "..Cage~3~R1C1~R1C2": true, ".AntiKnight": true, ".Or\n.~R1C1_1": true,
		"sigh.github.io/Interactive-Sudoku-Solver/?q=.": true,
		"....": false, ".Ab.": false, ".3.4\n.~": false, "~a & b": false, "": false,
	} {
		if Starts(strings.Lines(text)) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func encoded(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }

// packed spells bits, which may have spaces between them, as a state machine is spelled.
func packed(bits string) string {
	bits = strings.ReplaceAll(bits, " ", "") + "0000000"
	bytes := make([]byte, len(bits)/8)
	for i := range bytes {
		_, _ = fmt.Sscanf(bits[8*i:8*i+8], "%b", &bytes[i])
	}
	return encoded(string(bytes))
}

func FuzzRead(f *testing.F) {
	for text := range meanings {
		f.Add(".Shape~4x4" + text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, item := range items(text) {
			if item.Err != nil {
				continue
			}
			if again, err := sudoku.Parse(item.Puzzle.String()); err != nil || again.String() != item.Puzzle.String() {
				t.Fatalf("%v\nreads back as %v, %v", item.Puzzle, again, err)
			}
		}
	})
}
