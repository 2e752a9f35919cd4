package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/bench/internal/formulas"
	"github.com/clausal-sat/clausal/cnf"
)

var (
	dimacsFolder = flag.String("dimacs", "", "a `folder` of .cnf files, to time the SAT solvers on instead of the generated formulas")
	kissatPath   = flag.String("kissat", "kissat", "the `program` of kissat, which is left out if it is missing")
	solverLimit  = flag.Duration("solver-limit", time.Minute, "the `time` that cdcl and cadical get for a formula")
)

// The other solvers are stopped at so many times cadical's time, and a second more,
// or they would take most of the run.
const otherSolversFactor = 5

// A formulaFile is a DIMACS file to time.
type formulaFile struct {
	name, path string
	verdict    cnf.Verdict // Unknown for a user's file
}

// formulaFiles returns the user's formulas, or else writes out the generated ones.
func (b *bench) formulaFiles() (files []formulaFile, err error) {
	if *dimacsFolder != "" {
		entries, err := os.ReadDir(*dimacsFolder)
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".cnf" {
				files = append(files, formulaFile{name: entry.Name(), path: filepath.Join(*dimacsFolder, entry.Name())})
			}
		}
		if len(files) == 0 {
			return nil, cmp.Or(err, fmt.Errorf("%s has no .cnf file", *dimacsFolder))
		}
		return files, err
	}
	for i, c := range formulas.Suite {
		var text bytes.Buffer
		path := filepath.Join(b.scratch, fmt.Sprintf("formula-%d.cnf", i))
		if err := errors.Join(cnf.WriteDIMACS(&text, c.Make(), nil), os.WriteFile(path, text.Bytes(), 0o600)); err != nil {
			return nil, err
		}
		files = append(files, formulaFile{c.Family + " " + c.Name, path, c.Verdict})
	}
	return files, nil
}

// solve runs a solver once, and holds it to the verdict that is known so far.
func (f *formulaFile) solve(c command) (measurement, error) {
	m, err := measureOnce(c)
	if err != nil || m.cutOff {
		return m, err
	}
	verdict := map[int]cnf.Verdict{10: cnf.Satisfiable, 20: cnf.Unsatisfiable}[m.status]
	if f.verdict = cmp.Or(f.verdict, verdict); verdict != f.verdict || verdict == cnf.Unknown {
		return m, fmt.Errorf("%s: %v exits with %d, and the verdict so far is %v", f.name, c.args, m.status, f.verdict)
	}
	return m, nil
}

// shown marks the time of a run that was stopped.
func (m measurement) shown(d time.Duration) any {
	if m.cutOff {
		return fmt.Sprint("over ", threeDigits(d))
	}
	return d
}

// ratios are times as multiples of other times.
type ratios []float64

func (r *ratios) add(d, base time.Duration) { *r = append(*r, float64(d)/float64(base)) }

func (r ratios) geometricMean() string {
	sum := 0.0
	for _, x := range r {
		sum += math.Log(x)
	}
	return fmt.Sprintf("%.2f", math.Exp(sum/float64(len(r))))
}

func (r ratios) worst() string { return fmt.Sprintf("%.2f", slices.Max(r)) }

// hardFormulas times the SAT solvers on one core. There is one run, since each solver
// repeats its search exactly, and the mean is over many formulas.
func hardFormulas(b *bench) error {
	if err := need("cadical"); err != nil {
		return err
	}
	type solver struct {
		name    string
		command command
		ratios  ratios
		stopped int
	}
	solvers := slices.DeleteFunc([]solver{
		{name: "cadical", command: command{args: []string{"cadical", "-q"}}},
		{name: "cdcl", command: b.oneCore("sat", "--engine", "cdcl")},
		{name: "gini", command: b.oneCore("sat", "--engine", "gini")},
		{name: "minisat", command: command{args: []string{"minisat", "-verb=0"}}},
		{name: "kissat", command: command{args: []string{*kissatPath, "-q"}}},
	}, func(s solver) bool { _, err := exec.LookPath(s.command.args[0]); return err != nil })
	files, err := b.formulaFiles()
	if err != nil {
		return err
	}
	columns := []any{"Formula, CPU on one core"}
	for _, s := range solvers {
		columns = append(columns, s.name)
	}
	heading(append(columns, "Verdict")...)
	for _, f := range files {
		var cadical measurement
		cells := []any{f.name}
		for i := range solvers {
			s, limit := &solvers[i], *solverLimit
			if i > 1 {
				limit = min(limit, otherSolversFactor*cadical.wall+time.Second)
			}
			m, err := f.solve(s.command.with(f.path).within(limit))
			if err != nil {
				return err
			}
			if i == 0 {
				cadical = m
			}
			if m.cutOff {
				s.stopped++
			}
			s.ratios.add(m.cpu, cadical.cpu)
			cells = append(cells, m.shown(m.cpu))
		}
		row(append(cells, f.verdict)...)
	}
	fmt.Println()
	heading(fmt.Sprintf("Times cadical's CPU, over %d formulas", len(files)), "Geometric mean", "Worst", "Stopped, and counted as done by then")
	for _, s := range solvers {
		row(s.name, s.ratios.geometricMean(), s.ratios.worst(), s.stopped)
	}
	return nil
}

// portfolio times cdcl on two cores against one, by the clock.
func portfolio(b *bench) error {
	files, err := b.formulaFiles()
	if err != nil {
		return err
	}
	var all ratios
	heading("Formula, by the clock", "One core", "Two cores", "Faster")
	for _, f := range files {
		solve := b.allCores("sat", "--engine", "cdcl", f.path).within(*solverLimit)
		one, errOne := f.solve(solve.with("--jobs", "1"))
		two, errTwo := f.solve(solve.with("--jobs", "2"))
		if err := errors.Join(errOne, errTwo); err != nil {
			return err
		}
		all.add(one.wall, two.wall)
		row(f.name, one.shown(one.wall), two.shown(two.wall), ratio(one.wall, two.wall))
	}
	row("geometric mean", "", "", all.geometricMean()+"x")
	return nil
}

// proofWriting times cdcl with and without a proof, on the formulas that have one.
func proofWriting(b *bench) error {
	files, err := b.formulaFiles()
	if err != nil {
		return err
	}
	var drat, lrat ratios
	heading("Formula, CPU on one core", "No proof", "DRAT", "LRAT")
	for _, f := range files {
		if f.verdict == cnf.Satisfiable {
			continue
		}
		solve, proof := b.oneCore("sat", "--engine", "cdcl", f.path).within(*solverLimit), filepath.Join(b.scratch, "proof")
		m, err := b.measureAll(solve, solve.with("--proof", proof+".drat"), solve.with("--proof", proof+".lrat"))
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(m, func(m measurement) bool { return m.status != 20 }) {
			drat.add(m[1].cpu, m[0].cpu)
			lrat.add(m[2].cpu, m[0].cpu)
			row(f.name, m[0].cpu, m[1].cpu, m[2].cpu)
		}
	}
	if len(drat) == 0 {
		return errors.New("no formula was refuted")
	}
	row("geometric mean of the ratios", "", drat.geometricMean(), lrat.geometricMean())
	row("worst ratio", "", drat.worst(), lrat.worst())
	return nil
}

// classicBySAT times the two embedded solvers on many small formulas.
func classicBySAT(b *bench) error {
	heading("Set, CPU in all", "gini", "cdcl", "Faster")
	for _, set := range b.classicSets() {
		solve := b.oneCore("solve", "--format", "line", set)
		m, err := b.measureAll(solve.with("--engine", "gini"), solve.with("--engine", "cdcl"))
		if err != nil {
			return err
		}
		if m[0].output != m[1].output {
			return fmt.Errorf("the engines disagree on %s", set)
		}
		row(filepath.Base(set), m[0].cpu, m[1].cpu, ratio(m[0].cpu, m[1].cpu))
	}
	return nil
}
