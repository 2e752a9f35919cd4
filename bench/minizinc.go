package main

import (
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

var (
	miniZincModels = flag.String("minizinc-benchmarks", "", "a checkout of MiniZinc/minizinc-benchmarks, for the minizinc suite (a `folder`)")
	miniZincList   = flag.String("minizinc-list", "", "the `file` of instances (default: minizinc/suite.tsv of the collections)")
	miniZincPeers  = flag.String("minizinc-peers", "picat,chuffed", "the `solvers` to compare with, as minizinc --solver names them")
)

const miniZincLimit = 10 * time.Second

// An instance is a line of the list: a model, its data or "-", the verdict, and the
// optimum or "-".
type instance struct{ model, data, verdict, optimum string }

// An attempt is one solver's run on one instance. If it has not finished, it counts as
// having taken the whole limit.
type attempt struct {
	time            time.Duration
	finished, wrong bool
}

func (a attempt) String() string {
	switch {
	case a.wrong:
		return "WRONG"
	case !a.finished:
		return "-"
	}
	return threeDigits(a.time).String()
}

// miniZinc times whole runs of minizinc, flattening included, once each and on one core.
func miniZinc(b *bench) error {
	if *miniZincModels == "" {
		return fmt.Errorf("%w: -minizinc-benchmarks is not given", errNoPeer)
	}
	if err := need("minizinc"); err != nil {
		return err
	}
	instances, err := b.readInstances()
	if err != nil {
		return err
	}
	if _, err := measureOnce(b.allCores("minizinc", b.scratch)); err != nil {
		return err
	}
	names, solvers := []any{"Clausal"}, []string{filepath.Join(b.scratch, "clausal.msc")}
	for peer := range strings.FieldsSeq(strings.ReplaceAll(*miniZincPeers, ",", " ")) {
		if exec.Command("minizinc", "--help", peer).Run() != nil {
			return fmt.Errorf("%w: minizinc does not know the solver %s; see MZN_SOLVER_PATH", errNoPeer, peer)
		}
		names, solvers = append(names, peer), append(solvers, peer)
	}
	heading(append([]any{"Model"}, names...)...)
	attempts := make([][]attempt, len(solvers))
	for _, in := range instances {
		cells := []any{strings.Split(in.model, "/")[0]}
		for i, solver := range solvers {
			a := in.attempt(solver)
			attempts[i], cells = append(attempts[i], a), append(cells, a)
		}
		row(cells...)
	}
	return summarise(names, attempts)
}

func (b *bench) readInstances() (instances []instance, err error) {
	path := *miniZincList
	if path == "" {
		path = b.path("minizinc/suite.tsv")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	for _, r := range records {
		if len(r) < 4 {
			return nil, fmt.Errorf("%s: a line needs a model, its data, the verdict and the optimum", path)
		}
		instances = append(instances, instance{r[0], r[1], r[2], r[3]})
	}
	return instances, err
}

var objectiveLine = regexp.MustCompile(`(?m)^_objective = (-?\d+);`)

func (in instance) attempt(solver string) attempt {
	args := []string{"minizinc", "--solver", solver, "-f", "--time-limit", fmt.Sprint(miniZincLimit.Milliseconds()),
		"--output-mode", "dzn", "--output-objective", filepath.Join(*miniZincModels, in.model)}
	if in.data != "-" {
		args = append(args, filepath.Join(*miniZincModels, in.data))
	}
	m, err := measureOnce(command{args: args, env: []string{"GOMAXPROCS=1"}})
	verdict, optimum := "", "-"
	for _, match := range objectiveLine.FindAllStringSubmatch(m.output, -1) {
		optimum = match[1]
	}
	switch {
	case strings.Contains(m.output, "=====UNSATISFIABLE====="):
		verdict = "unsatisfiable"
	case optimum != "-" && strings.Contains(m.output, "\n==========\n"):
		verdict = "optimal"
	case strings.Contains(m.output, "----------\n") && in.verdict != "optimal":
		verdict = "satisfiable"
	}
	wrong := verdict != "" && (verdict != in.verdict || optimum != in.optimum)
	if err != nil || verdict == "" || wrong || m.wall > miniZincLimit {
		return attempt{time: miniZincLimit, wrong: wrong}
	}
	return attempt{time: m.wall, finished: true}
}

// summarise compares each solver with the first, which is ours.
func summarise(names []any, attempts [][]attempt) (err error) {
	fmt.Println()
	heading("Solver", "Finished", "Wrong", "Time over Clausal's, where both finish", "The same over all, with the limit for the unfinished")
	for s, own := range attempts {
		var finished, wrong, common int
		var logCommon, logAll float64
		for i, a := range own {
			ours := attempts[0][i]
			logRatio := math.Log(float64(a.time) / float64(ours.time))
			if logAll += logRatio; a.finished && ours.finished {
				logCommon, common = logCommon+logRatio, common+1
			}
			if a.finished {
				finished++
			} else if a.wrong {
				wrong++
			}
		}
		mean := func(logs float64, count int) string { return fmt.Sprintf("%.2fx", math.Exp(logs/float64(count))) }
		if row(names[s], fmt.Sprintf("%d of %d", finished, len(own)), wrong, mean(logCommon, common), mean(logAll, len(own))); s == 0 && wrong > 0 {
			err = errors.New("clausal has given a wrong result")
		}
	}
	return err
}
