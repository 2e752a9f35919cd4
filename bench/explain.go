package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// rating compares our ratings with Sukaku Explainer's. The scale was tuned on the
// odd lines of the file, so the even lines are the fair figure.
func rating(b *bench) error {
	data, err := os.ReadFile(b.path("classic/rated.tsv"))
	if err != nil {
		return err
	}
	var grids strings.Builder
	var theirs, ours [2][]float64
	for i, line := range slices.Collect(strings.Lines(string(data))) {
		var grid string
		var value float64
		if _, err := fmt.Sscan(line, &grid, &value); err != nil {
			return fmt.Errorf("rated.tsv:%d: %w", i+1, err)
		}
		fmt.Fprintln(&grids, grid)
		theirs[i%2] = append(theirs[i%2], value)
	}
	m, err := b.measureOn(grids.String(), "rate", "--format", "json")
	if err != nil {
		return err
	}
	for i, line := range slices.Collect(strings.Lines(m.output)) {
		var rated struct{ Rating *float64 }
		if err := json.Unmarshal([]byte(line), &rated); err != nil || rated.Rating == nil {
			return fmt.Errorf("no rating in %s", line)
		}
		ours[i%2] = append(ours[i%2], *rated.Rating)
	}
	heading("rated.tsv", "Result")
	row("Spearman, odd lines (tuned on)", fmt.Sprintf("%.3f", spearman(ours[0], theirs[0])))
	row("Spearman, even lines (held out)", fmt.Sprintf("%.3f", spearman(ours[1], theirs[1])))
	row("CPU for the file, one core", m.cpu)
	return nil
}

// spearman is the correlation of the ranks, with ties sharing their mean rank.
func spearman(xs, ys []float64) float64 {
	var xy, xx, yy float64
	for i := range xs {
		x, y := centredRank(xs, xs[i]), centredRank(ys, ys[i])
		xy, xx, yy = xy+x*y, xx+x*x, yy+y*y
	}
	return xy / math.Sqrt(xx*yy)
}

func centredRank(values []float64, value float64) (rank float64) {
	for _, other := range values {
		rank += float64(cmp.Compare(value, other))
	}
	return rank
}

// reasons times check and explain, a process for each puzzle.
func reasons(b *bench) error {
	heading("Command", "Puzzles", "Count", "Median CPU", "Slowest")
	for _, set := range []struct {
		command, file string
		every         int
		typo          bool
	}{
		{"check", "classic/rated.tsv", 20, false},
		{"check", "classic/rated.tsv", 20, true},
		{"check", "variants/killer-hard.puzzle", 1, false},
		{"check", "variants/killer-hard.puzzle", 1, true},
		{"explain", "classic/rated.tsv", 20, false},
		{"explain", "classic/hardest.txt", 100, false},
		{"explain", "variants/killer-hard.puzzle", 1, false},
	} {
		puzzles, err := readPuzzleTexts(b.path(set.file))
		if err != nil {
			return err
		}
		name := filepath.Base(set.file)
		if set.typo {
			name += ", with a typo"
		}
		var times []time.Duration
		for chunk := range slices.Chunk(puzzles, set.every) {
			text := chunk[0]
			if set.typo {
				text = mistype(text)
			}
			m, err := b.measureOn(text, set.command)
			if err != nil {
				return err
			}
			times = append(times, m.cpu)
		}
		row(set.command, name, len(times), middle(times), slices.Max(times))
	}
	return nil
}

// readPuzzleTexts splits a puzzle file, or a file with a grid at the start of each line.
func readPuzzleTexts(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if filepath.Ext(path) == ".puzzle" {
		return strings.Split(string(data), "\n---\n"), err
	}
	return regexp.MustCompile(`(?m)^[.0-9]{81}`).FindAllString(string(data), -1), err
}

// mistype changes the sum of the first cage, or else the first given.
func mistype(text string) string {
	at := regexp.MustCompile(`(?m)(?:^cage: \d*|\A[.0]*)(\d)`).FindStringSubmatchIndex(text)[2]
	return text[:at] + strconv.Itoa(int(text[at]-'0')%9+1) + text[at+1:]
}

// measureOn runs a command on one core with the text as its input.
func (b *bench) measureOn(text string, args ...string) (measurement, error) {
	c := b.oneCore(args...)
	var err error
	if c.stdin, err = b.inputFile(text); err != nil {
		return measurement{}, err
	}
	return b.measure(c)
}

// inputFile returns a file that holds the text until the next call.
func (b *bench) inputFile(text string) (string, error) {
	path := filepath.Join(b.scratch, "input.txt")
	return path, os.WriteFile(path, []byte(text), 0o600)
}
