// Package choose decides who solves. The command line, the page, the library and the
// product's own tools all ask here, and nothing else builds an engine.
//
// For a model, the table in table.go decides by the shape of the problem. A formula that
// comes with no model, and a model with an objective, go to cdcl unless a solver is named.
package choose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/engine/classic"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/solver"
)

// The engines that are part of the program.
const (
	// Auto leaves it to the table.
	Auto   = "auto"
	Gini   = "gini"
	CDCL   = engine.CDCL
	Native = search.Name
)

// Names lists the engines that a user can name.
func Names() []string { return slices.Concat([]string{Gini, Native}, solver.Names(), []string{Auto}) }

// A Request is what a user has said about who should solve.
type Request struct {
	// Name is Auto or one of Names. The empty name means Auto.
	Name string
	// Command, a program with its arguments, or else Solver takes the place of a named solver.
	Command string
	Solver  solver.Solver
	Encode  encode.Options
	// Certify asks for a checked proof whenever an engine says that there is no solution,
	// or no further one.
	Certify bool
	// Seed, unless it is 0, picks among several solutions of our own engines.
	Seed uint64
}

// A Choice is who solves, for one command or call.
type Choice struct {
	// Engine answers for any model.
	Engine engine.Engine

	situation situation
	// certifier is set for Request.Certify.
	certifier *certify.Engine
}

// Decide turns a request into a choice.
func Decide(r Request) (_ Choice, err error) {
	s := situation{name: cmp.Or(r.Name, Auto), encode: r.Encode, effort: Effort{Seed: r.Seed}}
	s.solver = ownSolver{effort: s.effort}
	switch {
	case s.name == Native && r.Encode != encode.Options{}:
		err = errors.New("--engine native uses no formula, so it takes no choice of encoding")
	case !slices.Contains(Names(), s.name):
		err = fmt.Errorf("unknown engine %q; the engines are %s", s.name, strings.Join(Names(), ", "))
	case s.name == Native:
	case r.Solver != nil:
		s.name, s.solver = "the caller's solver", r.Solver
	case r.Command != "":
		s.name = r.Command
		s.solver, err = solver.Command(r.Command)
	case s.name == Gini:
		s.solver = solver.Gini{}
	case s.name != Auto && s.name != CDCL:
		s.solver, err = solver.Named(s.name)
	}
	if err != nil {
		return Choice{}, err
	}
	c := Choice{situation: s}
	if r.Certify {
		c.certifier = c.newCertifier(r.Encode)
	}
	c.Engine = c.certified(s)
	return c, nil
}

// For returns the engine for the puzzle's own model, with no clue removed and nothing
// assumed. The number is the puzzle's place in its batch, from 1.
func (c Choice) For(p puzzles.Puzzle, number int) engine.Engine {
	s := c.situation
	if s.number = number; c.mayUseKernel() {
		s.kernel = classic.Engine(p)
	}
	return c.certified(s)
}

func (c Choice) mayUseKernel() bool {
	return c.IsNative() || c.situation.name == Auto && c.situation.encode == encode.Options{}
}

// KernelFrom returns the place in a batch from which classic 9x9 grids may go to the kernel
// many at a time, or false if none may. The kernel does not read the clock between them,
// so a timeout (0 for none) that is shorter than one grid may take rules that out.
func (c Choice) KernelFrom(timeout time.Duration) (number int, ok bool) {
	if number = giniGrids + 1; c.IsNative() {
		number = 1
	}
	return number, c.mayUseKernel() && !c.Certifies() && (timeout == 0 || timeout >= classic.QuickTime)
}

// Quickest returns the engine for questions on the side, whose solutions are not shown and
// which need no proof.
func (c Choice) Quickest() engine.Engine {
	s := c.situation
	s.aside = true
	return s
}

// Name returns the name of the solver that decides formulas.
func (c Choice) Name() string {
	if _, own := c.situation.solver.(ownSolver); own {
		return CDCL
	}
	return c.situation.name
}

// IsNative reports whether the choice is to do without formulas where that is possible.
func (c Choice) IsNative() bool { return c.situation.name == Native }

// SolverOn returns who decides a formula, with that many cores for a hard one.
func (c Choice) SolverOn(workers int) solver.Solver { return on(c.situation.solver, workers) }

// IncrementalOn returns the engine to optimise with, on that many cores.
func (c Choice) IncrementalOn(workers int) engine.Incremental {
	return sat.Engine{Solver: c.SolverOn(workers), Options: c.situation.encode}
}

// Embedded returns the solver for formulas about which the user has no say.
func Embedded() solver.Solver { return ownSolver{} }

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
func InProcess(e Effort) engine.Engine { return situation{name: Native, effort: e} }
