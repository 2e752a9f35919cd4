package killertext

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// pointerRows has a cage that uses all eight pointers, and every kind of sum.
var pointerRows = []string{
	".v,0<<<<<",
	">j<Z<<<<<",
	"'^`A<<<<<",
	"9<<<<<<<<", "a<<<<<<<<", "^<<<<<<<<", "^<<<<<<<<", "^<<<<<<<<", "^<<<<<<<1",
}

func withFourthRow(row string) string {
	return strings.Join(slices.Replace(slices.Clone(pointerRows), 3, 4, row), "")
}

func numbers(prefix string, first ...string) string {
	return prefix + strings.Join(first, ":") + ":" + strings.Repeat("0:", numCells-len(first))
}

func TestPointers(t *testing.T) {
	line := " " + strings.Join(pointerRows, "") + "\r\n"
	p, err := Parse(line)
	if err != nil || !Detect(line) {
		t.Fatalf("detected %v, %v", Detect(line), err)
	}
	want := []string{
		"cage 45 r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3",
		"cage ? r1c4 ", "cage 35 r2c4 ", "cage 10 r3c4 ", "cage 9 r4c1 ", "cage 36 r5c1 ", "cage 1 r9c9",
	}
	if len(p.Clues) != len(want) {
		t.Fatalf("got %v", p.Clues)
	}
	for i, clue := range p.Clues {
		if !strings.HasPrefix(clue.String(), want[i]) {
			t.Errorf("got %v, want %s", clue, want[i])
		}
	}
}

func TestNumbers(t *testing.T) {
	line := numbers("3x3:d:k:", "768", "0768", "2305", "1", "2305")
	for _, line := range []string{line, strings.TrimSuffix(line, ":")} {
		p, err := Parse(line)
		if err != nil || !Detect(line) {
			t.Fatalf("detected %v, %v", Detect(line), err)
		}
		if got, want := fmt.Sprint(p.Rules, p.Clues), "[diagonal] [cage 3 r1c1 r1c2 cage 9 r1c3 r1c5]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for line, want := range map[string]string{
		withFourthRow("<9<<<<<<<"):        "1:28: r4c1 points off the grid",
		withFourthRow("><9<<<<<<"):        "1:28: the pointers from r4c1 run in a loop",
		withFourthRow("9<é<<<<<<"):        `1:30: "é" is neither a sum nor a pointer`,
		withFourthRow("9"):                "1:1: a killer string has 81 characters, not 73",
		"3x3::k:768:":                     "1:8: a killer string has 81 numbers, not 1",
		numbers("  3x3::k:", "768", "-1"): `1:14: "-1" is not 256 times a sum plus a cage's number`,
		numbers("3x3::k:", "768", "1024"): "1:12: r1c2 gives cage 0 a second sum, 4",
	} {
		if _, err := Parse(line); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestOtherLinesAreNotDetected(t *testing.T) {
	for _, line := range []string{"", strings.Repeat("1.3", 27), "3x3", "v + v = w" + strings.Repeat("w", 72)} {
		if Detect(line) {
			t.Errorf("took %q for a killer", line)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(strings.Join(pointerRows, ""))
	f.Add(numbers("3x3:d:k:", "768", "768"))
	f.Fuzz(func(t *testing.T, line string) {
		if p, err := Parse(line); err == nil {
			if _, err := p.Model(); err != nil || !strings.HasPrefix(strings.TrimSpace(line), "3x3") && len(p.Clues) == 0 {
				t.Errorf("read %v, %v", p.Clues, err)
			}
		}
	})
}
