package main

import (
	"encoding/json"
	"slices"
	"time"
)

// hints measures the first hint of each puzzle. One that is not short counts as the longest.
func hints(b *bench) error {
	const notShort = 1000
	heading("First hint", "Puzzles", "Median steps", "No short one", "Median time", "Slowest")
	for _, name := range []string{"killer.puzzle", "mixed.puzzle"} {
		puzzles, err := readPuzzleTexts(b.path("variants/" + name))
		if err != nil {
			return err
		}
		var lengths []int
		var times []time.Duration
		for _, text := range puzzles {
			c := b.allCores("explain", "--hint", "--format", "json")
			if c.stdin, err = b.inputFile(text); err != nil {
				return err
			}
			m, err := measureOnce(c)
			if err != nil {
				return err
			}
			var hint struct {
				After          []json.RawMessage
				Remark, Reason string
			}
			length := notShort
			if json.Unmarshal([]byte(m.output), &hint) == nil && hint.Remark+hint.Reason == "" {
				length = len(hint.After) + 1
			}
			lengths, times = append(lengths, length), append(times, m.wall)
		}
		slices.Sort(lengths)
		short, _ := slices.BinarySearch(lengths, notShort)
		row(name, len(puzzles), lengths[len(lengths)/2], len(lengths)-short, middle(times), slices.Max(times))
	}
	return nil
}
