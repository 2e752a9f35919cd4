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

// kernel times the 9x9 kernel against tdoku, and two cores against one.
func kernel(b *bench) error {
	if *tdoku == "" {
		return fmt.Errorf("%w: give -tdoku", errNoPeer)
	}
	heading("Set", "Task", "clausal, CPU a puzzle", "tdoku", "Faster")
	for _, set := range b.classicSets() {
		if err := againstTdoku(b, set, "first solution", "1", "solve", "--format", "line"); err != nil {
			return err
		}
		if err := againstTdoku(b, set, "count to two", "2", "count", "--limit", "2"); err != nil {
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

// kernelOnTwoCores repeats each set, since one copy is over in about the time
// that a process takes to start.
func kernelOnTwoCores(b *bench) error {
	const copies = 40
	heading("Set", "Puzzles", "One core, by the clock", "Two cores", "Faster")
	for _, set := range b.classicSets() {
		text, err := os.ReadFile(set)
		if err != nil {
			return err
		}
		long := filepath.Join(b.scratch, "long.txt")
		repeated := strings.Repeat(strings.TrimSpace(string(text))+"\n", copies)
		if err := os.WriteFile(long, []byte(repeated), 0o600); err != nil {
			return err
		}
		// Reading the answers from a pipe would take part of a core.
		solve := []string{"solve", "--engine", "native", "--format", "line", "-o", os.DevNull, long}
		m, err := b.measureAll(b.oneCore(solve...), b.allCores(append(solve, "--jobs", "2")...))
		if err != nil {
			return err
		}
		row(filepath.Base(set), strings.Count(repeated, "\n"), m[0].wall, m[1].wall, ratio(m[0].wall, m[1].wall))
	}
	return nil
}
