package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/clausal-sat/clausal/examples"
)

// language times grounding, and the gradings that need more than a solver.
func language(b *bench) error {
	queens, _ := examples.Named("queens")
	cycle, _ := examples.Named("hamiltonian")
	in := func(name string) string { return filepath.Join(b.scratch, name) }
	for name, text := range map[string]string{
		"queens.clausal": queens.Text,
		"pairs.clausal":  "atom a(1..1000), b(1..1000)\nforall i, j in 1..1000: -a(i) | b(j)",
		"count.clausal":  "atom x(1..30)\natmost(7, x)",
		"cycle.clausal":  cycle.Text,
		"dual.clausal":   strings.Replace(cycle.Text, "forall p in V: exists v in V", "forall v in V: exists p in V", 1),
	} {
		if err := os.WriteFile(in(name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	heading("Job", "Wall", "CPU", "Peak memory", "Verdict")
	for _, job := range []struct {
		name string // "" for one that only prepares
		args []string
	}{
		{"encode 1,000,000 clauses over two loops", []string{"encode", in("pairs.clausal"), "-o", in("out.cnf")}},
		{"encode 85 queens, 1,009,205 clauses", []string{"encode", in("queens.clausal"), "-D", "n=85", "-o", in("out.cnf")}},
		{"", []string{"encode", in("count.clausal"), "--cardinality", "sequential", "-o", in("counter.cnf")}},
		{"grade a sequential counter for 7 of 30", []string{"grade", in("count.clausal"), in("counter.cnf")}},
		{"", []string{"encode", in("count.clausal"), "--cardinality", "totalizer", "-o", in("counter.cnf")}},
		{"grade a totalizer for 7 of 30", []string{"grade", in("count.clausal"), in("counter.cnf")}},
		{"grade the dual of a 50-vertex Hamiltonian cycle", []string{"grade", in("cycle.clausal"), in("dual.clausal"), "-D", "n=50", "-D", "edges=random_graph(n, 200, 1)"}},
	} {
		m, err := b.measure(b.allCores(job.args...))
		if err != nil {
			return err
		}
		headline, _, _ := strings.Cut(m.output, "\n")
		if _, verdict, _ := strings.Cut(headline, ": "); job.name != "" {
			row(job.name, m.wall, m.cpu, fmt.Sprintf("%.0f MB", m.peakMB), verdict)
		}
	}
	return nil
}
