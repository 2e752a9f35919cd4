package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/clausal-sat/clausal/bench/internal/formulas"
)

const shares = 16

// cubes times a formula whole, and then split into shares that each have a process.
func cubes(b *bench) error {
	heading("Formula, CPU on one core", "Whole", "`split`", fmt.Sprint(shares, " shares"), "Both, times the whole", "Slowest share, of all")
	whole, split := filepath.Join(b.scratch, "whole.cnf"), filepath.Join(b.scratch, "split.icnf")
	for _, c := range formulas.ToSplit {
		if err := os.WriteFile(whole, []byte(c.Make().String()), 0o600); err != nil {
			return err
		}
		f := formulaFile{name: c.Family + " " + c.Name, verdict: c.Verdict}
		alone, err := f.solve(b.oneCore("sat", whole))
		if err != nil {
			return err
		}
		splitting, err := measureOnce(b.oneCore("split", whole, "-o", split))
		if err != nil {
			return err
		}
		var total, slowest time.Duration
		for k := range shares {
			share, err := f.solve(b.oneCore("sat", split, "--part", fmt.Sprintf("%d/%d", k+1, shares)))
			if err != nil {
				return err
			}
			total, slowest = total+share.cpu, max(slowest, share.cpu)
		}
		row(f.name, alone.cpu, splitting.cpu, total, ratio(splitting.cpu+total, alone.cpu), fmt.Sprintf("%d%%", 100*slowest/total))
	}
	return nil
}
