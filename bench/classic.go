package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// classic times the default engine against qqwing on 9x9 puzzles.
func classic(b *bench) error {
	if err := need("qqwing"); err != nil {
		return err
	}
	heading("Set", "Puzzles", "clausal, CPU a puzzle", "qqwing", "Faster", "All cores against one")
	for _, set := range b.classicSets() {
		solve := []string{"solve", "--format", "line", set}
		m, err := b.measureAll(b.oneCore(solve...), b.allCores(solve...), qqwingSolve(set))
		if err != nil {
			return err
		}
		one, all, peer := m[0], m[1], m[2]
		puzzles := strings.Count(one.output, "\n")
		each := time.Duration(puzzles)
		row(filepath.Base(set), puzzles, one.cpu/each, peer.cpu/each, ratio(peer.cpu, one.cpu), ratio(one.wall, all.wall))
	}
	return startUp(b)
}

func qqwingSolve(file string) command {
	return command{args: []string{"qqwing", "--solve", "--one-line"}, stdin: file}
}

// startUp times one puzzle from the shell, where starting is most of the cost.
func startUp(b *bench) error {
	const runs = 200
	set, err := os.ReadFile(b.classicSets()[0])
	if err != nil {
		return err
	}
	first, _, _ := strings.Cut(string(set), "\n")
	file := filepath.Join(b.scratch, "one.txt")
	if err := os.WriteFile(file, []byte(first+"\n"), 0o600); err != nil {
		return err
	}
	ours, err := measureRuns(b.allCores("solve", file), runs)
	if err != nil {
		return err
	}
	peer, err := measureRuns(qqwingSolve(file), runs)
	if err != nil {
		return err
	}
	fmt.Println()
	heading("One puzzle, by the clock", "clausal", "qqwing", "Slower")
	row("start-up included", ours.wall, peer.wall, ratio(ours.wall, peer.wall))
	return nil
}
