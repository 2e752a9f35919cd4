package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	miniZincModels  = flag.String("minizinc-benchmarks", "", "a checkout of MiniZinc/minizinc-benchmarks, for the suite minizinc (a `folder`)")
	challengeModels = flag.String("mzn-challenge", "", "a checkout of MiniZinc/mzn-challenge, for the suite challenge (a `folder`)")
	miniZincList    = flag.String("minizinc-list", "", "the `file` of instances (default: minizinc/suite.tsv or challenge.tsv of the collections)")
	miniZincPeers   = flag.String("minizinc-peers", "chuffed", "the `solvers` to compare with, as minizinc --solvers names them")
	miniZincSeconds = flag.Int("minizinc-limit", 0, "the `seconds` of CPU for an instance (default: 10, and 15 for challenge)")
)

func miniZinc(b *bench) error  { return b.compareOnMiniZinc(*miniZincModels, "suite.tsv", 10) }
func challenge(b *bench) error { return b.compareOnMiniZinc(*challengeModels, "challenge.tsv", 15) }

// A flatZincSolver is run without minizinc around it, so that its memory is its own.
type flatZincSolver struct {
	name, configuration string
	args                []string
}

// An attempt is one solver's run on one instance. Its time includes the flattening.
type attempt struct {
	outcome
	solved bool
	peakMB float64
	sign   int // of the cost in the objective
}

func (a attempt) String() string {
	found := "no solution"
	switch {
	case a.unsatisfiable:
		found = "unsatisfiable"
	case a.cost != nil:
		found = strconv.Itoa(a.sign * *a.cost)
	case a.solved:
		found = "solved"
	}
	if a.finished {
		found += " in " + threeDigits(a.cpu).String()
	}
	return fmt.Sprintf("%s, %.0f MB", found, a.peakMB)
}

func (a attempt) beats(other attempt) bool {
	return a.solved && !other.solved || a.cost != nil && other.cost != nil && *a.cost < *other.cost
}

// compareOnMiniZinc takes a list whose lines start with a model and its data, or "-", between tabs.
func (b *bench) compareOnMiniZinc(checkout, list string, seconds int) error {
	if checkout == "" {
		return fmt.Errorf("%w: the checkout of the models is not given", errNoPeer)
	}
	solvers, err := b.flatZincSolvers()
	if err != nil {
		return err
	}
	text, err := os.ReadFile(cmp.Or(*miniZincList, b.path("minizinc/"+list)))
	if err != nil {
		return err
	}
	names, attempts := []any{"Model"}, make([][]attempt, len(solvers))
	for _, s := range solvers {
		names = append(names, s.name)
	}
	heading(names...)
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		files, cells := []string{filepath.Join(checkout, fields[0])}, []any{path.Dir(fields[0])}
		if len(fields) > 1 && fields[1] != "-" {
			files = append(files, filepath.Join(checkout, fields[1]))
		}
		for i, s := range solvers {
			a, err := b.attempt(s, files, cmp.Or(*miniZincSeconds, seconds))
			if err != nil {
				return err
			}
			attempts[i], cells = append(attempts[i], a), append(cells, a)
		}
		row(cells...)
	}
	return summarise(names[1:], attempts)
}

// flatZincSolvers returns ours, and then the peers.
func (b *bench) flatZincSolvers() ([]flatZincSolver, error) {
	if err := need("minizinc"); err != nil {
		return nil, err
	}
	if _, err := measureOnce(b.allCores("minizinc", b.scratch)); err != nil {
		return nil, err
	}
	type installed struct {
		ID, Name  string
		ExtraInfo struct{ Executable string }
	}
	var known []installed
	listed, err := exec.Command("minizinc", "--solvers-json").Output()
	if err = cmp.Or(err, json.Unmarshal(listed, &known)); err != nil {
		return nil, err
	}
	solvers := []flatZincSolver{{"Clausal", filepath.Join(b.scratch, "clausal.msc"), []string{b.clausal, "flatzinc"}}}
	for peer := range strings.FieldsSeq(strings.ReplaceAll(*miniZincPeers, ",", " ")) {
		i := slices.IndexFunc(known, func(s installed) bool { return strings.EqualFold(s.Name, peer) || strings.HasSuffix(s.ID, peer) })
		if i < 0 {
			return nil, fmt.Errorf("%w: minizinc does not know the solver %s; see MZN_SOLVER_PATH", errNoPeer, peer)
		}
		solvers = append(solvers, flatZincSolver{known[i].Name, known[i].ID, []string{known[i].ExtraInfo.Executable}})
	}
	return solvers, nil
}

var goalItem = regexp.MustCompile(`(minimize|maximize) (\w+);\s*$`)

func (b *bench) attempt(s flatZincSolver, files []string, seconds int) (a attempt, err error) {
	flat := filepath.Join(b.scratch, "flat.fzn")
	flattening, err := measureOnce(command{args: append([]string{"minizinc", "-c", "--solver", s.configuration,
		"--output-mode", "dzn", "--output-objective", "-O-", "--fzn", flat}, files...)})
	if err != nil || flattening.status != 0 {
		return a, errors.Join(err, fmt.Errorf("%s cannot be flattened for %s", files[0], s.name))
	}
	text, err := os.ReadFile(flat)
	if err != nil {
		return a, err
	}
	const tail = 200
	args, goal := append(slices.Clip(s.args), "-f"), goalItem.FindSubmatch(text[max(0, len(text)-tail):])
	if goal != nil {
		args = append(args, "-a")
		// An objective that has no name in the model is not printed unless we ask.
		hidden := regexp.MustCompile(`(?m)^var [^:]*: ` + string(goal[2]) + `\b.*;$`)
		shown := hidden.ReplaceAllFunc(text, func(line []byte) []byte {
			if bytes.Contains(line, []byte("output_var")) {
				return line
			}
			return bytes.Replace(line, fmt.Appendf(nil, ": %s", goal[2]), fmt.Appendf(nil, ": %s :: output_var", goal[2]), 1)
		})
		if err := os.WriteFile(flat, shown, 0o600); err != nil {
			return a, err
		}
	}
	m, err := measureOnce(command{args: append(args, flat), env: []string{"GOMAXPROCS=1"}, cpuLimit: seconds})
	a.cpu, a.peakMB, a.solved = flattening.cpu+m.cpu, m.peakMB, strings.Contains(m.output, "----------\n")
	a.unsatisfiable = strings.Contains(m.output, "=====UNSATISFIABLE=====")
	a.finished = a.unsatisfiable || a.solved && (goal == nil || strings.Contains(m.output, "\n==========\n"))
	if goal != nil {
		a.sign = map[string]int{"minimize": 1, "maximize": -1}[string(goal[1])]
		for _, match := range regexp.MustCompile(`(?m)^`+string(goal[2])+` = (-?\d+);`).FindAllStringSubmatch(m.output, -1) {
			objective, _ := strconv.Atoi(match[1])
			a.cost = new(a.sign * objective)
		}
	}
	return a, err
}

// summarise compares each solver with the first, which is ours. The means are geometric.
func summarise(names []any, attempts [][]attempt) (err error) {
	fmt.Println()
	heading("Solver", "Finished", "No solution", "As good as any", "Time over Clausal's", "Memory over Clausal's", "Most memory")
	for s, own := range attempts {
		var finished, unsolved, unbeaten int
		var logTime, logMemory, most float64
		for i, a := range own {
			ours := attempts[0][i]
			if a.contradicts(ours.outcome) || ours.contradicts(a.outcome) || a.unsatisfiable && ours.solved || a.solved && ours.unsatisfiable {
				err = fmt.Errorf("%s and Clausal disagree on instance %d", names[s], i+1)
			}
			logTime += math.Log(float64(a.cpu) / float64(max(ours.cpu, time.Millisecond)))
			logMemory, most = logMemory+math.Log(a.peakMB/ours.peakMB), max(most, a.peakMB)
			if !slices.ContainsFunc(attempts, func(other []attempt) bool { return other[i].beats(a) }) {
				unbeaten++
			}
			if a.finished {
				finished++
			} else if !a.solved {
				unsolved++
			}
		}
		mean := func(logs float64) string { return fmt.Sprintf("%.2fx", math.Exp(logs/float64(len(own)))) }
		row(names[s], fmt.Sprintf("%d of %d", finished, len(own)), unsolved, unbeaten, mean(logTime), mean(logMemory), fmt.Sprintf("%.0f MB", most))
	}
	return err
}
