package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/internal/read/wcnf"
)

var (
	wcnfFolder = flag.String("wcnf", "", "the `folder` of .wcnf files for the suite maxsat")
	opbFolder  = flag.String("opb", "", "the `folder` of .opb files for the suite opb")
	cpuLimit   = flag.Int("cpu-limit", 10, "the `seconds` of CPU that a solver gets for a WCNF or OPB file")
)

// An optimiser is a solver of WCNF and OPB, with the patterns of its output.
type optimiser struct {
	name string
	args []string
	// finished matches a final answer, unsatisfiable one of those, and cost each solution's.
	finished, unsatisfiable, cost string
}

// optimisers returns those that are installed, and read the format.
func (b *bench) optimisers(format string) []optimiser {
	const finished, unsatisfiable, cost = `^s (OPTIMUM FOUND|(UN)?SATISFIABLE)`, `^s UNSAT`, `^o (-?\d+)`
	all := []optimiser{
		{"clausal", []string{b.clausal, "sat"}, finished, unsatisfiable, cost},
		{"clasp", []string{"clasp", "--quiet=1,0"}, finished, unsatisfiable, cost},
		{"z3", []string{"z3", "-model"}, `^(un)?sat$`, `^unsat`, `^ +(-?\d+)$`},
	}
	if format == "wcnf" {
		all = append(all,
			optimiser{"Open-WBO", []string{"open-wbo"}, finished, unsatisfiable, cost},
			optimiser{"toulbar2", []string{"toulbar2"}, `^(Optimum:|No solution)`, `^No solution`, `^(?:Optimum|New solution): (-?\d+)`})
	}
	return slices.DeleteFunc(all, func(o optimiser) bool { return need(o.args[0]) != nil })
}

// An outcome is one optimiser's run on one file.
type outcome struct {
	cpu                              time.Duration
	finished, unsatisfiable, stopped bool
	cost                             *int
}

// try limits CPU time, and not the clock, so that a busy machine changes no result.
func (o optimiser) try(path string) (outcome, error) {
	cmd := exec.Command("sh", slices.Concat([]string{"-c", `ulimit -t "$0" && exec "$@"`, strconv.Itoa(*cpuLimit)}, o.args, []string{path})...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	output, err := cmd.Output() // the exit statuses differ, so the output alone decides
	state := cmd.ProcessState
	if state == nil {
		return outcome{}, err
	}
	find := func(pattern string) [][][]byte { return regexp.MustCompile("(?m)"+pattern).FindAllSubmatch(output, -1) }
	a := outcome{cpu: state.UserTime() + state.SystemTime(), stopped: !state.Exited(), unsatisfiable: find(o.unsatisfiable) != nil}
	a.finished = !a.stopped && find(o.finished) != nil
	for _, match := range find(o.cost) {
		if cost, err := strconv.Atoi(string(match[1])); err == nil {
			a.cost = &cost
		}
	}
	return a, nil
}

// contradicts reports whether a is a final answer that the other shows to be wrong.
func (a outcome) contradicts(other outcome) bool {
	if a.unsatisfiable {
		return other.cost != nil || other.finished && !other.unsatisfiable
	}
	return a.finished && a.cost != nil && other.cost != nil && *other.cost < *a.cost
}

func (a outcome) String() string {
	switch {
	case a.finished:
		return threeDigits(a.cpu).String()
	case !a.stopped:
		return "refused"
	case a.cost != nil:
		return fmt.Sprint("stopped at ", *a.cost)
	}
	return "stopped"
}

func maxSAT(b *bench) error        { return b.optimiseAll(*wcnfFolder, "wcnf") }
func pseudoBoolean(b *bench) error { return b.optimiseAll(*opbFolder, "opb") }

// optimiseAll counts the files that each solver finishes, and fails if one of ours and one of
// clasp's answers cannot both be right. It marks such an answer of the others.
func (b *bench) optimiseAll(folder, format string) error {
	paths, _ := filepath.Glob(filepath.Join(folder, "*."+format)) // a name that is no pattern has no files
	if folder == "" || paths == nil {
		return fmt.Errorf("%w: give -%s a folder of .%s files", errNoPeer, format, format)
	}
	if err := need("clasp"); err != nil {
		return err
	}
	solvers, columns := b.optimisers(format), []any{fmt.Sprintf("File, with %d s of CPU on one core", *cpuLimit)}
	for _, s := range solvers {
		columns = append(columns, s.name)
	}
	heading(columns...)
	finished := make([]int, len(solvers))
	for _, path := range paths {
		common, err := b.inOlderDialect(path)
		if err != nil {
			return err
		}
		cells, outcomes := []any{filepath.Base(path)}, make([]outcome, len(solvers))
		for i, s := range solvers {
			if outcomes[i], err = s.try(common); err != nil {
				return err
			}
			switch ours, theirs := outcomes[0], outcomes[i]; {
			case !ours.contradicts(theirs) && !theirs.contradicts(ours):
				if cells = append(cells, theirs); theirs.finished {
					finished[i]++
				}
			case s.name == "clasp":
				return fmt.Errorf("clausal and clasp disagree on %s", path)
			default:
				cells = append(cells, "disagrees")
			}
		}
		row(cells...)
	}
	totals := []any{fmt.Sprint("finished, of ", len(paths))}
	for _, count := range finished {
		totals = append(totals, count)
	}
	row(totals...)
	return nil
}

// inOlderDialect returns a file that all the solvers read: the peers know no "h".
func (b *bench) inOlderDialect(path string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil || filepath.Ext(path) != ".wcnf" {
		return path, err
	}
	file, err := wcnf.Read(context.Background(), path, strings.NewReader(string(text)))
	if err != nil || file.HasHeader {
		return path, err
	}
	path = filepath.Join(b.scratch, "older.wcnf")
	return path, os.WriteFile(path, []byte(file.String()), 0o600)
}
