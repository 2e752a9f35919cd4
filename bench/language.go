package main

import (
	"errors"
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
	roster, _ := examples.Named("roster")
	in := func(name string) string { return filepath.Join(b.scratch, name) }
	for name, text := range map[string]string{
		"queens.clausal":  queens.Text,
		"pairs.clausal":   "atom a(1..1000), b(1..1000)\nforall i, j in 1..1000: -a(i) | b(j)",
		"count.clausal":   "atom x(1..30)\natmost(7, x)",
		"roster.clausal":  roster.Files()[0].Text,
		"triples.clausal": "atom red(1..7824)\nforall a, b, c in 1..7824 where a < b and a*a + b*b = c*c: red(a) | red(b) | red(c)",
		"cycle.clausal":   cycle.Text,
		"dual.clausal":    strings.Replace(cycle.Text, "forall p in V: exists v in V", "forall v in V: exists p in V", 1),
	} {
		if err := os.WriteFile(in(name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	if err := errors.Join(writeYear(in("year"), 50), writeYear(in("tenfold"), 500)); err != nil {
		return err
	}
	heading("Job", "Wall", "CPU", "Peak memory", "Verdict")
	for _, job := range []struct {
		name string // "" for one that only prepares
		args []string
	}{
		{"encode 1,000,000 clauses over two loops", []string{"encode", in("pairs.clausal"), "-o", in("out.cnf")}},
		{"encode 85 queens, 1,009,205 clauses", []string{"encode", in("queens.clausal"), "-D", "n=85", "-o", in("out.cnf")}},
		{"encode the Pythagorean triples up to 7824", []string{"encode", in("triples.clausal"), "-o", in("out.cnf")}},
		{"read and ground a year of 50 nurses", []string{"convert", in("roster.clausal"), "--data", in("year"), "-o", in("out.txt")}},
		{"read and ground a year of 500 nurses", []string{"convert", in("roster.clausal"), "--data", in("tenfold"), "-o", in("out.txt")}},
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

// writeYear writes the tables of the example roster for 364 days and four shifts. Each nurse has
// 26 days of leave, and a request for every fourth day.
func writeYear(folder string, nurses int) error {
	const days = 364
	shifts := []string{"Early", "Day", "Late", "Night"}
	tables := map[string][]byte{
		"shifts":   []byte("Shift,Minutes\nEarly,480\nDay,480\nLate,480\nNight,600\n"),
		"rotation": []byte("First,Next\nDay,Early\nLate,Early\nLate,Day\nNight,Early\nNight,Day\nNight,Late\n"),
		"staff":    []byte("Name,Max minutes,Min minutes,Max run,Min run,Min rest,Max weekends\n"),
		"limits":   []byte("Name,Shift,Most\n"),
		"leave":    []byte("Name,Day\n"),
		"requests": []byte("Name,Day,Shift,Wanted,Weight\n"),
		"cover":    []byte("Day,Shift,Need,Under,Over\n"),
	}
	add := func(table, format string, cells ...any) {
		tables[table] = fmt.Appendf(tables[table], format+"\n", cells...)
	}
	for n := range nurses {
		add("staff", "Nurse %d,112320,90000,5,2,2,26", n)
		add("limits", "Nurse %d,Night,60", n)
		for day := n % 14; day < days; day += 14 {
			add("leave", "Nurse %d,%d", n, day)
		}
		for day := n % 4; day < days; day += 4 {
			add("requests", "Nurse %d,%d,%s,%t,2", n, day, shifts[day%3], day%5 < 2)
		}
	}
	for i := range days * len(shifts) {
		add("cover", "%d,%s,%d,100,1", i/len(shifts), shifts[i%len(shifts)], nurses/7)
	}
	err := os.Mkdir(folder, 0o700)
	for name, text := range tables {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name+".csv"), text, 0o600))
	}
	return err
}
