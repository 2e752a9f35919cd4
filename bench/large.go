package main

import (
	"fmt"
	"path/filepath"
	"time"
)

// large times the default engine on large grids, and against minisat on the
// textbook formulas of one set.
func large(b *bench) error {
	if err := need("minisat"); err != nil {
		return err
	}
	const compared = "25x25-45.txt"
	heading("Set", "clausal, CPU in all", "Peak memory", "minisat on the extended encoding", "Faster")
	for _, name := range []string{"16x16.txt", "25x25.txt", compared, "36x36.txt", "49x49.txt"} {
		set := b.path("large/" + name)
		ours, err := b.measure(b.oneCore("solve", set))
		if err != nil {
			return err
		}
		memory := fmt.Sprintf("%.0f MB", ours.peakMB)
		if name != compared {
			row(name, ours.cpu, memory, "", "")
			continue
		}
		peer, err := minisatOnExtended(b, set)
		if err != nil {
			return err
		}
		row(name, ours.cpu, memory, peer, ratio(peer, ours.cpu))
	}
	return nil
}

// minisatOnExtended does not count the time that it takes to write the formulas.
func minisatOnExtended(b *bench, set string) (time.Duration, error) {
	folder := filepath.Join(b.scratch, "extended") + string(filepath.Separator)
	if _, err := measureOnce(b.allCores("encode", "--encoding", "extended", "-o", folder, set)); err != nil {
		return 0, err
	}
	formulas, err := filepath.Glob(folder + "*.cnf")
	if err != nil {
		return 0, err
	}
	var total time.Duration
	for _, formula := range formulas {
		m, err := measureOnce(command{args: []string{"minisat", "-verb=0", formula, filepath.Join(b.scratch, "answer")}})
		if err != nil {
			return 0, err
		}
		total += m.cpu
	}
	return total, nil
}
