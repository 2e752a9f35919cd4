package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/clausal-sat/clausal"
)

var killerPeer = flag.String("killer-peer", "",
	"a killer solver, as '`PROGRAM ARGS`'. Given a puzzle file, it prints a line a puzzle: its solutions, up to 2, and the milliseconds taken")

// killers times proofs of uniqueness puzzle by puzzle, and so inside the process:
// the start of a peer's interpreter would outlast most of them.
func killers(b *bench) error {
	set := b.path("variants/killer-hard.puzzle")
	solvers := []struct {
		name string
		time func() ([]time.Duration, error)
	}{
		{"clausal, gini", func() ([]time.Duration, error) { return proveUnique(set, clausal.Options{Limit: 2, Engine: "gini"}) }},
		{"clausal, native", func() ([]time.Duration, error) { return proveUnique(set, clausal.Options{Limit: 2, Engine: "native"}) }},
		{"clausal, cdcl", func() ([]time.Duration, error) { return proveUnique(set, clausal.Options{Limit: 2, Engine: "cdcl"}) }},
		{"peer", func() ([]time.Duration, error) { return askKillerPeer(set) }},
	}
	if *killerPeer == "" {
		solvers = solvers[:len(solvers)-1]
	}
	best := make([][]time.Duration, len(solvers))
	for range max(b.runs, 1) {
		for i, s := range solvers {
			times, err := s.time()
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			for j, earlier := range best[i] {
				times[j] = min(times[j], earlier)
			}
			best[i] = times
		}
	}
	heading("killer-hard.puzzle, proved unique", "Puzzles", "Median", "Slowest", "Total")
	for i, times := range best {
		var total time.Duration
		for _, t := range times {
			total += t
		}
		slices.Sort(times)
		row(solvers[i].name, len(times), times[len(times)/2], slices.Max(times), total)
	}
	return nil
}

// proveUnique times all that follows parsing, on one core.
func proveUnique(set string, options clausal.Options) (times []time.Duration, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	text, err := os.ReadFile(set)
	if err != nil {
		return nil, err
	}
	for p, err := range clausal.Read(set, strings.NewReader(string(text))) {
		if err != nil {
			return nil, err
		}
		start := time.Now()
		m, err := p.Model()
		if err != nil {
			return nil, err
		}
		count, err := clausal.Count(context.Background(), m, options)
		if err != nil {
			return nil, err
		}
		if times = append(times, time.Since(start)); count != 1 {
			return nil, fmt.Errorf("puzzle %d has %d solutions", len(times), count)
		}
	}
	return times, nil
}

func askKillerPeer(set string) (times []time.Duration, err error) {
	m, err := measureOnce(command{args: append(strings.Fields(*killerPeer), set)})
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(strings.TrimSpace(m.output), "\n") {
		var milliseconds float64
		if _, err := fmt.Sscanf(line, "1 %f", &milliseconds); err != nil {
			return nil, fmt.Errorf("%q is not one solution and a time", line)
		}
		times = append(times, time.Duration(milliseconds*float64(time.Millisecond)))
	}
	return times, nil
}

// variants times whole files of each kind.
func variants(b *bench) error {
	heading("Counted up to 2, CPU in all", "default", "gini", "native")
	for _, name := range []string{"mixed", "killer", "killer-hard", "jigsaw", "samurai", "even-odd"} {
		set := b.path("variants/" + name + ".puzzle")
		all, err := b.measureAll(
			b.oneCore("count", "--limit", "2", set),
			b.oneCore("count", "--limit", "2", "--engine", "gini", set),
			b.oneCore("count", "--limit", "2", "--engine", "native", set))
		if err != nil {
			return err
		}
		if all[0].output != all[1].output || all[1].output != all[2].output {
			return fmt.Errorf("the engines disagree on %s", set)
		}
		row(name+".puzzle", all[0].cpu, all[1].cpu, all[2].cpu)
	}
	return nil
}
