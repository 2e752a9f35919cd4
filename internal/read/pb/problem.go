// Package pb states pseudo-Boolean problems as models: those of OPB, and MaxSAT, which is the
// case where every constraint is a clause. Variable i of a file is model.Var(i-1).
package pb

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/wcnf"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// The names of the two formats, and of their kinds of puzzle.
const (
	WCNF = "wcnf"
	OPB  = "opb"
)

// A Problem is a file of either format. It implements puzzles.Puzzle.
type Problem struct {
	// Warnings are faults of the header.
	Warnings []error
	// Huge is the file, if it has so many soft clauses that a caller should do without its Model.
	// That is then not built until it is asked for.
	Huge *wcnf.File

	kind    string
	text    interface{ String() string }
	model   func() (*model.Model, error)
	numVars int // the file's own, which come before the helpers
}

// with gives the problem a model that is built already.
func (p *Problem) with(m *model.Model, err error) (*Problem, error) {
	if err != nil {
		return nil, err
	}
	p.model = func() (*model.Model, error) { return m, nil }
	return p, nil
}

// Kind returns WCNF or OPB.
func (p *Problem) Kind() string { return p.kind }

// String returns the problem in its format, without comments.
func (p *Problem) String() string { return p.text.String() }

// ForgetText frees the memory of String, which must not be called again.
func (p *Problem) ForgetText() { p.text = nil }

// Model implements puzzles.Puzzle.
func (p *Problem) Model() (*model.Model, error) { return p.model() }

// Solution implements puzzles.Puzzle.
func (p *Problem) Solution(values model.Assignment) (puzzles.Solution, error) {
	m, err := p.model()
	if err == nil {
		err = m.Check(values)
	}
	if err != nil {
		return nil, err
	}
	return p.SolutionOf(values), nil
}

// SolutionOf is Solution for values that have been checked.
func (p *Problem) SolutionOf(values model.Assignment) Solution {
	return Solution{p.kind, values[:p.numVars]}
}

// A Solution has a value for each variable of a file.
type Solution struct {
	kind   string
	values []int
}

// Literals lists each variable, negated if it is false: -3 in WCNF, and -x3 in OPB.
func (s Solution) Literals() []string {
	literals := make([]string, len(s.values))
	for i, value := range s.values {
		if literals[i] = strconv.Itoa(i + 1); s.kind == OPB {
			literals[i] = "x" + literals[i]
		}
		if value == 0 {
			literals[i] = "-" + literals[i]
		}
	}
	return literals
}

// String returns the "v" lines of the format's competition.
func (s Solution) String() string {
	if s.kind == WCNF {
		line := []byte("v ")
		for _, value := range s.values {
			line = append(line, '0'+byte(value))
		}
		return string(line)
	}
	const literalsPerLine = 400 // which stay below 4,096 characters
	var lines []string
	for literals := range slices.Chunk(s.Literals(), literalsPerLine) {
		lines = append(lines, strings.Join(literals, " "))
	}
	return "v " + strings.Join(lines, "\nv ")
}
