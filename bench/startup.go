package main

import (
	"flag"
	"fmt"
	"slices"
	"time"
)

var baseline = flag.String("baseline", "", "the `binary` of commit 8d7b413, built as the one under test is, for the suite startup")

// maxStartupRatio is 1, and room for the noise of so short a measurement.
const maxStartupRatio = 1.05

// startup times the smallest jobs, which are nearly all start-up, against an early and much
// smaller version of the program. It fails if we have become slower than that.
func startup(b *bench) error {
	if *baseline == "" {
		return fmt.Errorf("%w: give -baseline", errNoPeer)
	}
	const runs = 100 // for each of b.runs
	heading("Command", "CPU time", "Baseline", "Ratio")
	for _, puzzle := range []string{"SEND + MORE = MONEY", "...4.3....2.2..."} {
		times, err := medianTimes(runs*b.runs, b.allCores("solve", puzzle), command{args: []string{*baseline, "solve", puzzle}})
		if err != nil {
			return err
		}
		ratio := times[0].Seconds() / times[1].Seconds()
		row("solve '"+puzzle+"'", times[0], times[1], fmt.Sprintf("%.2f", ratio))
		if ratio > maxStartupRatio {
			return fmt.Errorf("%s takes %.2f times as long as the baseline; GODEBUG=inittrace=1 shows what each package costs", puzzle, ratio)
		}
	}
	return nil
}

// medianTimes runs the commands in turns, and returns the median CPU time of each. Of so
// many short runs, the best would be a matter of luck.
func medianTimes(runs int, commands ...command) (medians []time.Duration, err error) {
	times := make([][]time.Duration, len(commands))
	for range max(runs, 1) {
		for i, c := range commands {
			m, err := measureOnce(c)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], m.cpu)
		}
	}
	for _, all := range times {
		medians = append(medians, slices.Sorted(slices.Values(all))[len(all)/2])
	}
	return medians, nil
}
