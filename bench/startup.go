package main

import (
	"flag"
	"fmt"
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
		both, err := measureInTurns(runs*b.runs, b.allCores("solve", puzzle), command{args: []string{*baseline, "solve", puzzle}})
		if err != nil {
			return err
		}
		ratio := both[0].cpu.Seconds() / both[1].cpu.Seconds()
		row("solve '"+puzzle+"'", both[0].cpu, both[1].cpu, fmt.Sprintf("%.2f", ratio))
		if ratio > maxStartupRatio {
			return fmt.Errorf("%s takes %.2f times as long as the baseline; GODEBUG=inittrace=1 shows what each package costs", puzzle, ratio)
		}
	}
	return nil
}
