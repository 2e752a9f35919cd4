// Package choose decides who solves. The command line, the page, the library and the
// product's own tools all ask here, and nothing else builds an engine.
package choose

import (
	"cmp"
	"errors"
	"time"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/classic"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/solver"
)

// The engines that are part of the program.
const (
	// Auto gives gini a head start, and then lets a faster engine join in.
	Auto   = "auto"
	Gini   = "gini"
	CDCL   = "cdcl"
	Native = "native"
)

// giniHeadStart is how long gini works on a job before another engine joins in.
const giniHeadStart = 250 * time.Millisecond

// Names lists the engines that a user can name.
func Names() []string { return append([]string{Gini, Native}, solver.Names()...) }

// A Request is what a user has said about who should solve.
type Request struct {
	// Name is Auto or one of Names. The empty name means Auto.
	Name string
	// Command, a program with its arguments, or else Solver takes the place of a named solver.
	Command string
	Solver  solver.Solver
	Encode  encode.Options
}

// A Choice is who solves.
type Choice struct {
	// Engine answers for any model.
	Engine engine.Engine
	// solver is nil for the native engine.
	solver solver.Solver
}

// Decide turns a request into a choice.
func Decide(r Request) (Choice, error) {
	s, err := r.Solver, error(nil)
	switch name := cmp.Or(r.Name, Auto); {
	case name == Native && r.Encode != (encode.Options{}):
		return Choice{}, errors.New("--engine native uses no formula, so it takes no choice of encoding")
	case name == Native:
		return Choice{Engine: InProcess(Effort{})}, nil
	case s != nil:
	case r.Command != "":
		s, err = solver.Command(r.Command)
	case name == Auto && r.Encode == (encode.Options{}): // whoever chooses an encoding wants it to run
		return Choice{engine.Race{First: engine.SAT{}, Rival: InProcess(Effort{}), HeadStart: giniHeadStart}, Embedded()}, nil
	case name == Auto || name == Gini:
		s = solver.Gini{}
	default:
		s, err = solver.Named(name)
	}
	return Choice{engine.SAT{Solver: s, Options: r.Encode}, s}, err
}

// IsNative reports whether the choice is to do without formulas.
func (c Choice) IsNative() bool { return c.solver == nil }

// For returns the engine for the puzzle's own model, with no clue removed and
// nothing assumed. The native engine leaves a classic 9x9 grid to the kernel.
func (c Choice) For(p puzzles.Puzzle) engine.Engine {
	if c.IsNative() {
		if kernel, ok := classic.Engine(p); ok {
			return kernel
		}
	}
	return c.Engine
}

// TakesRuns reports whether classic 9x9 grids may go to the kernel many at a time,
// under a timeout for each (0 for none). The kernel does not read the clock between
// the puzzles of a run, so a timeout shorter than one puzzle may take rules it out.
func (c Choice) TakesRuns(timeout time.Duration) bool {
	return c.IsNative() && (timeout == 0 || timeout >= classic.QuickTime)
}

// Solver returns who decides a formula.
func (c Choice) Solver() (solver.Solver, error) {
	if c.IsNative() {
		return nil, errors.New("--engine native solves puzzles, not formulas; choose a SAT solver")
	}
	return c.solver, nil
}

// Embedded returns the solver for formulas about which the user has no say.
func Embedded() solver.Solver { return solver.Gini{} }

// An Effort bounds and seeds a search, with the same result on every machine.
type Effort struct {
	// Seed picks among several solutions.
	Seed uint64
	// MaxConflicts, if not 0, is how many dead ends a question may meet before it
	// ends with ErrGaveUp.
	MaxConflicts int
}

// ErrGaveUp ends a question that has used up its Effort.
var ErrGaveUp = search.ErrGaveUp

// InProcess returns the engine for the product's own small questions, such as the
// generator's and the page's. It answers those soonest, and starts no process.
func InProcess(e Effort) engine.Engine {
	return search.Engine{Seed: e.Seed, MaxConflicts: e.MaxConflicts}
}
