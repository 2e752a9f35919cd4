// Package choose decides who solves. The command line, the page, the library and the
// product's own tools all ask here, and nothing else builds an engine.
//
// When the user names no engine, gini has the first quarter of a second. Most jobs end
// within it, and so get the solutions that they have always got. After that:
//
//   - a formula goes on to cdcl (relay.go);
//   - a model does too, and the native search races it if the model suits that search;
//   - a classic 9x9 grid goes to the kernel, unless the solution is gini's to pick (job.go).
package choose

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/solver"
)

// The engines that are part of the program.
const (
	// Auto gives gini a head start, and then lets a faster engine join in or take over.
	Auto   = "auto"
	Gini   = "gini"
	CDCL   = "cdcl"
	Native = "native"
)

// giniHeadStart is how long gini works alone.
const giniHeadStart = 250 * time.Millisecond

// Names lists the engines that a user can name.
func Names() []string {
	programs := slices.DeleteFunc(solver.Names(), func(name string) bool { return name == CDCL })
	return slices.Concat([]string{Gini, Native}, programs, []string{CDCL})
}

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
}

// A Choice is who solves, for one job.
type Choice struct {
	// Engine answers for any model.
	Engine engine.Engine
	// Encode says how formulas are made.
	Encode encode.Options

	name   string
	solver solver.Solver
	// job is set if the user has left everything open.
	job *job
	// certifier is set for Request.Certify.
	certifier *certify.Engine
}

// Decide turns a request into a choice.
func Decide(r Request) (Choice, error) {
	c, err := Choice{Encode: r.Encode, name: cmp.Or(r.Name, Auto), solver: r.Solver}, error(nil)
	usual := r.Encode == encode.Options{} // whoever chooses an encoding wants it to run
	switch {
	case c.name == Native && !usual:
		return Choice{}, errors.New("--engine native uses no formula, so it takes no choice of encoding")
	case c.name == Native:
		c.solver = relay{}
	case c.solver != nil:
		c.name = "the caller's solver"
	case r.Command != "":
		c.name = r.Command
		c.solver, err = solver.Command(r.Command)
	case c.name == Auto:
		c.solver = Embedded()
	case c.name == Gini:
		c.solver = solver.Gini{}
	case c.name == CDCL:
		c.solver = relay{}
	default:
		c.solver, err = solver.Named(c.name)
	}
	if err != nil {
		return Choice{}, err
	}
	c.Engine = viaFormula{c.Name(), sat.Engine{Solver: c.solver, Options: r.Encode, Shortcut: usual && c.inProcess()}}
	if c.name == Native {
		c.Engine = InProcess(Effort{})
	} else if c.name == Auto && usual {
		c.job = &job{gini: c.Engine}
		c.Engine = engine.Race{First: c.Engine, Rival: rival{}, HeadStart: giniHeadStart}
	}
	if r.Certify {
		c.certifier = c.newCertifier(r.Encode)
		c.Engine = c.certified(c.Engine)
	}
	return c, nil
}

func (c Choice) inProcess() bool {
	_, relayed := c.solver.(relay)
	return relayed || c.solver == solver.Gini{}
}

// Name returns the name of the solver that has the first turn at a formula.
func (c Choice) Name() string {
	switch c.name {
	case Auto:
		return Gini
	case Native:
		return CDCL
	}
	return c.name
}

// IsNative reports whether the choice is to do without formulas where that is possible.
func (c Choice) IsNative() bool { return c.name == Native }

// SolverOn returns who decides a formula, with that many cores for a hard one.
func (c Choice) SolverOn(workers int) solver.Solver { return on(c.solver, workers) }

// searchHeadStart is how long the native search works alone on a question on the side.
// That is enough for nearly all of those about a hard killer.
const searchHeadStart = time.Second

// Quickest returns the engine for questions on the side whose solutions are not shown.
// They need no proof, and gini needs no head start, since any solution will do.
func (c Choice) Quickest() engine.Engine {
	if c.job == nil {
		return c.Uncertified()
	}
	return searchFirst{}
}

// Embedded returns the solver for formulas about which the user has no say. In each
// session gini has its head start, and then cdcl takes over.
func Embedded() solver.Solver { return relay{headStart: giniHeadStart} }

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
func InProcess(e Effort) engine.Engine { return native{e} }
