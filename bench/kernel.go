package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

var tdoku = flag.String("tdoku", "", "tdoku's `binary`, which is run as: binary LIMIT < puzzles")

// kernelPuzzles is how long a set is made, since one copy is over in about the time that
// a process takes to start.
const kernelPuzzles = 100_000

// kernel times the 9x9 kernel against tdoku, and two cores against one.
func kernel(b *bench) error {
	if *tdoku == "" {
		return fmt.Errorf("%w: give -tdoku", errNoPeer)
	}
	heading("Set", "Task", "clausal, CPU a puzzle", "tdoku", "Faster")
	for _, set := range b.classicSets() {
		long, err := b.repeated(set, kernelPuzzles)
		if err != nil {
			return err
		}
		if err := againstTdoku(b, long, "first solution", "1", "solve", "--format", "line"); err != nil {
			return err
		}
		if err := againstTdoku(b, long, "count to two", "2", "count", "--limit", "2"); err != nil {
			return err
		}
	}
	fmt.Println()
	return kernelOnTwoCores(b)
}

func againstTdoku(b *bench, set, task, limit string, args ...string) error {
	ours := b.oneCore(append(args, "--engine", "native", set)...)
	m, err := b.measureAll(ours, command{args: []string{*tdoku, limit}, stdin: set})
	if err != nil {
		return err
	}
	puzzles, theirs := strings.Count(m[0].output, "\n"), strings.Count(m[1].output, "\n")
	if puzzles != theirs {
		return fmt.Errorf("%s: clausal answered %d puzzles, and tdoku %d", set, puzzles, theirs)
	}
	each := time.Duration(puzzles)
	row(filepath.Base(set), task, m[0].cpu/each, m[1].cpu/each, ratio(m[1].cpu, m[0].cpu))
	return nil
}

// repeated returns a file of the same name with enough copies of the set to make that
// many lines.
func (b *bench) repeated(set string, lines int) (string, error) {
	text, err := os.ReadFile(set)
	if err != nil {
		return "", err
	}
	once, path := strings.TrimSpace(string(text))+"\n", filepath.Join(b.scratch, filepath.Base(set))
	copies := (lines-1)/strings.Count(once, "\n") + 1
	return path, os.WriteFile(path, []byte(strings.Repeat(once, copies)), 0o600)
}

func kernelOnTwoCores(b *bench) error {
	heading("Set", "One core, by the clock", "Two cores", "Faster")
	for _, set := range b.classicSets() {
		long, err := b.repeated(set, 3*kernelPuzzles)
		if err != nil {
			return err
		}
		// Reading the answers from a pipe would take part of a core.
		solve := []string{"solve", "--engine", "native", "--format", "line", "-o", os.DevNull, long}
		m, err := b.measureAll(b.oneCore(solve...), b.allCores(append(solve, "--jobs", "2")...))
		if err != nil {
			return err
		}
		row(filepath.Base(set), m[0].wall, m[1].wall, ratio(m[0].wall, m[1].wall))
	}
	return nil
}

// noFlag times a long batch with no --engine against --engine native. The default gives
// its first puzzles to gini, which may cost 0.3 s, and the rest to the kernel.
func noFlag(b *bench) error {
	heading("A million puzzles, CPU on one core", "No flag", "--engine native", "Allowed: native + 0.3 s")
	for _, set := range b.classicSets() {
		long, err := b.repeated(set, 1_000_000)
		if err != nil {
			return err
		}
		solve := b.oneCore("solve", "--format", "line", long)
		m, err := b.measureAll(solve, solve.with("--engine", "native"))
		if err != nil {
			return err
		}
		gini, err := measureOnce(b.oneCore("solve", "--format", "line", "--engine", "gini", set))
		if err != nil {
			return err
		}
		if m[0].output != strings.Repeat(gini.output, len(m[0].output)/len(gini.output)) {
			return fmt.Errorf("%s: the output with no flag is not gini's", set)
		}
		row(filepath.Base(set), m[0].cpu, m[1].cpu, m[1].cpu+300*time.Millisecond)
	}
	return nil
}
