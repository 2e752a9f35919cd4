package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// A counted is a line of a collection: a cryptarithm and how many solutions it has.
type counted struct {
	text  string
	count int
}

func readCounted(path string) ([]counted, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var all []counted
	for line := range strings.Lines(string(data)) {
		var c counted
		if _, err := fmt.Sscanf(line, "%s\t%d", &c.text, &c.count); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(all)+1, err)
		}
		all = append(all, c)
	}
	return all, nil
}

// timeSolutions returns the CPU time of a command, which must print the mark once
// for each solution.
func (b *bench) timeSolutions(c command, mark string, puzzle counted) (time.Duration, error) {
	m, err := b.measure(c)
	if got := strings.Count(m.output, mark); err == nil && got != puzzle.count {
		err = fmt.Errorf("%s finds %d solutions of %.60s, not %d", filepath.Base(c.args[0]), got, puzzle.text, puzzle.count)
	}
	return m.cpu, err
}

func (b *bench) timeCryptarithm(puzzle counted) (time.Duration, error) {
	return b.timeSolutions(b.allCores("solve", "--format", "json", puzzle.text), `"solved"`, puzzle)
}

// sums times the default engine against MiniZinc with Gecode: all solutions, and
// a process for each puzzle.
func sums(b *bench) error {
	if err := need("minizinc"); err != nil {
		return err
	}
	puzzles, err := readCounted(b.path("cryptarithms/sums.tsv"))
	if err != nil {
		return err
	}
	ours, theirs := make([]time.Duration, len(puzzles)), make([]time.Duration, len(puzzles))
	closest := 0
	for i, puzzle := range puzzles {
		if ours[i], err = b.timeCryptarithm(puzzle); err != nil {
			return err
		}
		if theirs[i], err = b.timeGecode(puzzle); err != nil {
			return err
		}
		if ours[i].Seconds()/theirs[i].Seconds() > ours[closest].Seconds()/theirs[closest].Seconds() {
			closest = i
		}
	}
	heading(fmt.Sprintf("%d sums, CPU", len(puzzles)), "clausal", "MiniZinc with Gecode", "Faster")
	compare := func(name string, ours, theirs time.Duration) { row(name, ours, theirs, ratio(theirs, ours)) }
	compare("Median", middle(ours), middle(theirs))
	compare("Slowest of each", slices.Max(ours), slices.Max(theirs))
	compare(fmt.Sprintf("Line %d, the closest", closest+1), ours[closest], theirs[closest])
	compare("In all", addUp(ours), addUp(theirs))
	return nil
}

// operators times the default engine on each line of the file with products,
// quotients and powers.
func operators(b *bench) error {
	puzzles, err := readCounted(b.path("cryptarithms/operators.tsv"))
	if err != nil {
		return err
	}
	times := make([]time.Duration, len(puzzles))
	heading("Puzzle", "Solutions", "CPU")
	for i, puzzle := range puzzles {
		if times[i], err = b.timeCryptarithm(puzzle); err != nil {
			return err
		}
		row(fmt.Sprintf("`%.40s`", puzzle.text), puzzle.count, times[i])
	}
	row("Median", "", middle(times))
	row("In all", "", addUp(times))
	return nil
}

func middle(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func addUp(times []time.Duration) (total time.Duration) {
	for _, t := range times {
		total += t
	}
	return total
}

func (b *bench) timeGecode(puzzle counted) (time.Duration, error) {
	text, err := columnModel(puzzle.text)
	if err != nil {
		return 0, err
	}
	path := filepath.Join(b.scratch, "sum.mzn")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return 0, err
	}
	return b.timeSolutions(command{args: []string{"minizinc", "--solver", "gecode", "--all-solutions", path}}, "----------\n", puzzle)
}

// columnModel writes a sum in MiniZinc: an equation for each column, with the
// carry out of column i as c[i].
func columnModel(text string) (string, error) {
	p, err := cryptarithm.Parse(text, cryptarithm.Options{})
	if err != nil {
		return "", err
	}
	sum, ok := p.Addition()
	if !ok { // such as A = B
		left, right, _ := strings.Cut(text, "=")
		sum = cryptarithm.Addition{Addends: [][]string{strings.Split(left, "")}, Total: strings.Split(right, "")}
	}
	var out strings.Builder
	fmt.Fprintln(&out, `include "alldifferent.mzn";`)
	for _, letter := range p.Letters() {
		fmt.Fprintf(&out, "var 0..9: %s;\n", letter)
	}
	fmt.Fprintf(&out, "constraint alldifferent([%s]);\n", strings.Join(p.Letters(), ", "))
	width := 0
	for _, word := range append(sum.Addends, sum.Total) {
		if width = max(width, len(word)); len(word) > 1 {
			fmt.Fprintf(&out, "constraint %s > 0;\n", word[0])
		}
	}
	fmt.Fprintf(&out, "array[0..%d] of var 0..%d: c;\n", width, len(sum.Addends)-1)
	fmt.Fprintf(&out, "constraint c[0] = 0 /\\ c[%d] = 0;\n", width)
	for i := 1; i <= width; i++ {
		fmt.Fprintf(&out, "constraint c[%d]%s = 10 * c[%d]%s;\n", i-1, columnTerms(i, sum.Addends...), i, columnTerms(i, sum.Total))
	}
	fmt.Fprintln(&out, "solve satisfy;")
	return out.String(), nil
}

// columnTerms spells the letters of column i, counted from the right.
func columnTerms(i int, words ...[]string) (terms string) {
	for _, word := range words {
		if i <= len(word) {
			terms += " + " + word[len(word)-i]
		}
	}
	return terms
}
