package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// generating times unique 9x9 puzzles with half-turn symmetry against qqwing,
// and then single puzzles of each level and kind. All run on one core.
func generating(b *bench) error {
	if err := need("qqwing"); err != nil {
		return err
	}
	const count = 200
	n := strconv.Itoa(count)
	both, err := b.measureAll(
		b.oneCore("generate", "sudoku", "--count", n, "--seed", "1", "--symmetry", "rotate180", "--format", "line"),
		command{args: []string{"qqwing", "--generate", n, "--symmetry", "rotate180", "--one-line"}})
	if err != nil {
		return err
	}
	for _, m := range both {
		if got := len(strings.Fields(m.output)); got != count {
			return fmt.Errorf("got %d puzzles, not %d", got, count)
		}
	}
	heading("CPU a puzzle, of "+n, "clausal", "qqwing", "Faster")
	row("9x9, rotate180", both[0].cpu/count, both[1].cpu/count, ratio(both[1].cpu, both[0].cpu))
	fmt.Println()
	return b.generateEachKind()
}

func (b *bench) generateEachKind() error {
	const seeds = 20
	heading(fmt.Sprintf("CPU for one puzzle, over %d seeds", seeds), "Median", "Slowest")
	for _, flags := range []string{
		"--difficulty easy", "--difficulty medium", "--difficulty hard", "--difficulty expert", "--difficulty extreme",
		"--requires x-wing", "--size 16", "--size 25", "--rules killer", "--rules jigsaw", "--rules samurai",
	} {
		times := make([]time.Duration, seeds)
		for seed := range times {
			m, err := measureOnce(b.oneCore(strings.Fields(fmt.Sprintf("generate sudoku --seed %d %s", seed, flags))...))
			if err != nil {
				return err
			}
			if m.output == "" {
				return fmt.Errorf("%s made no puzzle", flags)
			}
			times[seed] = m.cpu
		}
		row("`"+flags+"`", middle(times), slices.Max(times))
	}
	return nil
}
