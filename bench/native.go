package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// nativeSets times the general search on the large grids and the variants.
func nativeSets(b *bench) error {
	heading("Set, CPU in all", "solve", "count --limit 2", "Peak memory")
	for _, name := range []string{
		"large/16x16.txt", "large/25x25.txt", "large/25x25-45.txt", "large/36x36.txt", "large/49x49.txt",
		"variants/killer-hard.puzzle", "variants/mixed.puzzle",
	} {
		m, err := b.measureAll(
			b.oneCore("solve", "--engine", "native", b.path(name)),
			b.oneCore("count", "--limit", "2", "--engine", "native", b.path(name)),
		)
		if err != nil {
			return err
		}
		row(name, m[0].cpu, m[1].cpu, fmt.Sprintf("%.0f MB", max(m[0].peakMB, m[1].peakMB)))
	}
	return nil
}

// sparseGrids times one grid with few givens: the native engine on one core, and
// the default engine's race on all.
func sparseGrids(b *bench) error {
	heading("Grid", "Given", "Native, one core", "Peak memory", "Default, all cores, wall", "Peak memory")
	for _, size := range []int{25, 36, 49, 64} {
		for _, percent := range []int{0, 15, 30} {
			path, err := b.writeSparseGrid(size, percent)
			if err != nil {
				return err
			}
			m, err := b.measureAll(b.oneCore("solve", "--engine", "native", path), b.allCores("solve", path))
			if err != nil {
				return err
			}
			row(fmt.Sprintf("%dx%d", size, size), fmt.Sprint(percent, "%"),
				m[0].cpu, fmt.Sprintf("%.0f MB", m[0].peakMB), m[1].wall, fmt.Sprintf("%.0f MB", m[1].peakMB))
		}
	}
	return nil
}

// writeSparseGrid gives some of the cells of a solved grid, picked at random.
func (b *bench) writeSparseGrid(size, percent int) (path string, err error) {
	random := rand.New(rand.NewPCG(uint64(size), uint64(percent)))
	box, values := sudoku.DefaultBox(size), random.Perm(size)
	var text strings.Builder
	for r := range size {
		for c := range size {
			value := sudoku.Blank
			if random.IntN(100) < percent {
				value = values[(r%box.Rows*box.Columns+r/box.Rows+c)%size] + 1
			}
			fmt.Fprint(&text, value, " ")
		}
		text.WriteByte('\n')
	}
	path = filepath.Join(b.scratch, "sparse.txt")
	return path, os.WriteFile(path, []byte(text.String()), 0o600)
}

// longCount times one count on one core and on all.
func longCount(b *bench) error {
	path, err := b.writeSparseGrid(6, 0)
	if err != nil {
		return err
	}
	args := []string{"count", "--engine", "native", "--limit", "2000000", path}
	m, err := b.measureAll(b.oneCore(args...), b.allCores(args...))
	if err != nil {
		return err
	}
	heading("Wall time", "One core", "All cores", "Faster")
	row("2,000,000 solutions of the empty 6x6", m[0].wall, m[1].wall, ratio(m[0].wall, m[1].wall))
	return nil
}

// nativeSums times all the sums as one batch, against a MiniZinc process for each.
func nativeSums(b *bench) error {
	if err := need("minizinc"); err != nil {
		return err
	}
	puzzles, err := readCounted(b.path("cryptarithms/sums.tsv"))
	if err != nil {
		return err
	}
	var all counted
	var theirs time.Duration
	for _, puzzle := range puzzles {
		spent, err := b.timeGecode(puzzle)
		if err != nil {
			return err
		}
		all, theirs = counted{all.text + puzzle.text + "\n", all.count + puzzle.count}, theirs+spent
	}
	path := filepath.Join(b.scratch, "sums.txt")
	if err := os.WriteFile(path, []byte(all.text), 0o600); err != nil {
		return err
	}
	ours, err := b.timeSolutions(b.oneCore("solve", "--all", "--engine", "native", path), " = ", all)
	if err != nil {
		return err
	}
	heading("All solutions, CPU", "clausal, one batch", "MiniZinc with Gecode", "Faster")
	row(fmt.Sprint(len(puzzles), " sums"), ours, theirs, ratio(theirs, ours))
	return nil
}
