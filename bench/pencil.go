package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// pencil decides published puzzles whose cells must hang together. Each kind has a model,
// and beside it a folder of clues.
func pencil(b *bench) error {
	files, _ := filepath.Glob(b.path("pencil/*/*.json")) // the pattern is well formed
	if len(files) == 0 {
		return fmt.Errorf("%w: the collections have no pencil puzzles", errNoPeer)
	}
	heading("Kind", "Puzzle", "CPU", "Peak memory", "Verdict")
	var times []time.Duration
	for _, file := range files {
		kind, check := filepath.Dir(file), b.oneCore("check")
		check.cpuLimit = 10
		m, err := measureOnce(check.with(kind+".clausal", "--data", file))
		if err != nil {
			return err
		}
		verdict, _, _ := strings.Cut(m.output, "\n")
		row(filepath.Base(kind), strings.TrimSuffix(filepath.Base(file), ".json"), m.cpu, fmt.Sprintf("%.0f MB", m.peakMB), verdict)
		if times = append(times, m.cpu); !m.cutOff && m.status != 0 {
			return errors.New("a published puzzle has just one solution")
		}
	}
	slices.Sort(times)
	fmt.Printf("\nThe median is %v, and the slowest takes %v.\n", threeDigits(times[len(times)/2]), threeDigits(slices.Max(times)))
	return nil
}
