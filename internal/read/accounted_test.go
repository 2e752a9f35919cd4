package read_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
)

var titleLine = regexp.MustCompile(`title: .*\n`)

// outcome reads a text, and returns what it means and every message about it.
func outcome(text string, o read.Options) (meanings, messages []string) {
	o.Warn = func(warning error) { messages = append(messages, warning.Error()) }
	for _, item := range readAll(text, o) {
		messages = append(messages, item.Warnings...)
		switch {
		case item.Err != nil:
			messages = append(messages, item.Err.Error())
		case item.Theory != nil:
			meanings = append(meanings, fmt.Sprint(item.Theory.Atoms, item.Theory.Shown, item.Theory.Formula))
			for _, warning := range item.Theory.Warnings {
				messages = append(messages, warning.Error())
			}
		default:
			meanings = append(meanings, titleLine.ReplaceAllString(item.Puzzle.String(), ""))
		}
	}
	return meanings, messages
}

// samplesOfEveryFormat are texts that read with no message.
func samplesOfEveryFormat() map[string]string {
	samples := spellings(nine)
	for _, name := range []string{"utf-16", "windows-1252", "cr", "titles"} { // these are not UTF-8 lines, or have their warning
		delete(samples, name)
	}
	maps.Copy(samples, map[string]string{
		"lines":        strings.Repeat(nineLine+"\n", 3),
		"small lines":  strings.Repeat(small+"\n", 3),
		"table":        "id,puzzle\n#1," + small + "\n#2," + small + "\n",
		"sums":         "SEND + MORE = MONEY\nTO + GO = OUT\n\nA * B = CD\n",
		"wrapped sum":  "EARTH + AIR +\nFIRE + WATER = NATURE\n",
		"stacked sum":  " SEND\n+MORE\n-----\nMONEY\n",
		"hodoku":       ":0000:x:" + nineLine + ":112 212:::\n",
		"link":         "https://example.org/play?s=" + nineLine + "\n",
		"rules":        "size: 4\nrules: diagonal\ncage: 3 r1c1 r1c2\nthermo: r2c1 r2c2\n",
		"json lines":   strings.Repeat(`{"puzzle":"`+small+`"}`+"\n", 3),
		"json, listed": "{\"puzzles\": [\n\"" + nineLine + "\",\n\"" + nineLine + "\"\n]}\n",
		"dimacs":       "c a comment\np cnf 3 3\n1 -2 0\n2 3 0\n-3 -1 0\n%\n0\n",
		"formulas":     "# a comment\nkim -> jim\n(kim |\n sarah)\n-jim -sarah\n",
	})
	return samples
}

// A character that no format has a use for makes a line unreadable. It must not make
// the line vanish.
func TestADamagedLineChangesNothingOrIsReported(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	samples := samplesOfEveryFormat()
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		text, o := samples[name], read.Options{Want: read.Either}
		want, messages := outcome(text, o)
		if len(want) == 0 || len(messages) > 0 {
			t.Fatalf("%s: the sample gives %q", name, messages)
		}
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		for range tries() {
			i := random.IntN(len(lines))
			line := []rune(lines[i])
			from := random.IntN(len(line) + 1)
			junk := strings.Repeat([]string{"@", "§", "$", "\\"}[random.IntN(4)], 1+random.IntN(3)*random.IntN(4))
			damaged := withLine(text, i+1, string(line[:from])+junk+string(line[min(from+random.IntN(2)*len(junk), len(line)):]))
			if got, messages := outcome(damaged, o); len(messages) == 0 && !slices.Equal(got, want) && !strings.Contains(strings.Join(got, ""), junk) {
				t.Errorf("%s: with no message, this reads as %.200q:\n%s", name, got, damaged)
			}
		}
	}
}

func tries() int {
	if testing.Short() {
		return 5
	}
	return 25
}

// A line that holds an operator, cells or data is used, or is reported.
func TestAnAddedLineIsNeverDropped(t *testing.T) {
	added := []string{
		"SEND + MORE MONEY", "TWO + TWO", "r1c1 = r2c2", "A * B", "1 2 3 4 5 6 7 8", "ab" + small[2:], "#N/A", "variant: anti-knight",
		"cage: 3 r1c1 r1c2", "regions=111222333", "#" + nineLine[1:], "Row 1: 5 3 0 0 7 0 0 0 0",
	}
	random := rand.New(rand.NewPCG(15, 2))
	samples := samplesOfEveryFormat()
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		text, o := samples[name], read.Options{Want: read.Either}
		want, _ := outcome(text, o)
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		for _, line := range added {
			isComment := line[0] == '#' && slices.Contains([]string{"dimacs", "formulas", "rules", "puzzle file"}, name) || line[0] == 'c' && name == "dimacs"
			for _, at := range []int{0, random.IntN(len(lines) + 1), len(lines)} {
				longer := strings.Join(slices.Insert(slices.Clone(lines), at, line), "\n")
				if got, messages := outcome(longer, o); len(messages) == 0 && slices.Equal(got, want) && !isComment {
					t.Errorf("%s: %q is dropped from line %d", name, line, at+1)
				}
			}
		}
	}
}

func TestDecorationGetsNoWarning(t *testing.T) {
	for _, title := range []string{
		"Sudoku - hard", "Tom & Jerry", "easy -> hard", "Author: Kim", "level=hard", "Grid 01", "2026-03-04 12:30:00", "**Monday**", "# A + B = C",
		"#B2014-02-10", "Source: https://example.org/a?b=c", "9 9", "Puzzle #12", "[Puzzle]", "Well-known ones", "Here it is...", "#hard",
	} {
		for _, puzzle := range []string{nineLine, rowsOf(nine, ".", " ")} {
			if got, messages := outcome(title+"\n"+puzzle, read.Options{}); len(got) != 1 || len(messages) > 0 {
				t.Errorf("%q: got %d puzzles and %q", title, len(got), messages)
			}
		}
	}
}
