// Package wcnf reads MaxSAT problems, and solvers' answers to them, by the rules of the
// MaxSAT Evaluations. Each clause has a line, which starts with its weight. A hard clause
// starts with "h", or, under the older header "p wcnf", with a weight of at least its top.
package wcnf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/dimacs"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// MaxSum is the most that the weights may add up to. It leaves room to compare a sum with a bound.
const MaxSum = (model.MaxValue + 1) / 4

// A File is a MaxSAT problem. Its Formula has the hard clauses, and all the variables.
type File struct {
	cnf.File
	// Soft has the clauses that cost their weight if they are false.
	Soft    *cnf.Formula
	Weights []int
}

// Cost returns the sum of the weights of the soft clauses that the assignment makes false.
func (f *File) Cost(values cnf.Assignment) (cost int) {
	for i, weight := range f.Weights {
		if !slices.ContainsFunc(f.Soft.Clause(i), values.Holds) {
			cost += weight
		}
	}
	return cost
}

// Read reads either dialect. Under the header "p cnf", every clause is soft, with the
// weight 1. The name is for messages.
func Read(ctx context.Context, name string, r io.Reader) (*File, error) {
	in := reader{lines: dimacs.NewLines(name, r), File: File{File: cnf.File{Name: name, Formula: new(cnf.Formula)}, Soft: new(cnf.Formula)}}
	for line, ok := in.lines.Next(); ok; line, ok = in.lines.Next() {
		if err := cmp.Or(limit.Step(ctx, in.lines.At.Line), in.line(line)); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(in.lines.Err(), in.finish()); err != nil {
		return nil, err
	}
	return &in.File, nil
}

type reader struct {
	File
	lines  *dimacs.Lines
	clause []cnf.Lit
	sum    int

	headerAt                      source.Position
	declaredVars, declaredClauses int
	top                           uint64 // 0 if there is none
	unweighted                    bool
}

func (r *reader) numClauses() int { return r.Formula.NumClauses() + r.Soft.NumClauses() }

func (r *reader) line(line []byte) (err error) {
	switch {
	case dimacs.IsComment(line):
		if r.numClauses() == 0 { // only a header is of use
			r.Comments = append(r.Comments, cnf.Comment{Before: cnf.Preamble, Text: r.lines.Comment(), Line: r.lines.At.Line})
		}
		return nil
	case line[0] == 'p' || line[0] == 'P':
		return r.header(line)
	}
	weight, isHard := 1, false
	if !r.unweighted {
		word := line
		if end := bytes.IndexFunc(line, unicode.IsSpace); end >= 0 {
			word = line[:end]
		}
		if weight, isHard, err = r.weight(word); err != nil {
			return err
		}
		line = line[len(word):]
	}
	if r.clause, err = dimacs.Clause(r.lines, line, r.clause[:0]); err != nil {
		return err
	}
	if isHard {
		r.Formula.Add(r.clause...)
		r.Lines = append(r.Lines, int32(r.lines.At.Line))
	} else {
		r.Soft.Add(r.clause...)
		r.Weights, r.sum = append(r.Weights, weight), r.sum+weight
	}
	return nil
}

func (r *reader) weight(word []byte) (weight int, isHard bool, err error) {
	if string(word) == "h" {
		return 0, true, nil
	}
	switch n, err := strconv.ParseUint(string(word), 10, 64); {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, false, r.lines.ErrorAt(word, fmt.Sprintf(`expected "h" or a weight, which is a whole number from 0 up, found %.20q`, word))
	case r.top > 0 && n >= r.top: // one beyond 64 bits has come out as the largest number
		return 0, true, nil
	case n > uint64(MaxSum-r.sum):
		return 0, false, r.lines.ErrorAt(word, fmt.Sprintf("the weight %.40s takes the sum of the weights beyond the limit of %d", word, MaxSum))
	default:
		return int(n), false, nil
	}
}

func (r *reader) header(line []byte) error {
	if r.HasHeader || r.numClauses() > 0 {
		return r.lines.ErrorAt(line, "a file has one header, above its clauses")
	}
	words := strings.Fields(strings.ToLower(string(line)))
	r.HasHeader, r.headerAt, r.unweighted = true, r.lines.At, len(words) == 4 && words[1] == "cnf"
	fault := r.lines.ErrorAt(line, fmt.Sprintf(`expected "p wcnf VARIABLES CLAUSES TOP", found %.60q`, line))
	if len(words) < 4 || len(words) > 5 || words[1] != "wcnf" && !r.unweighted {
		return fault
	}
	var numbers [3]uint64
	for i, word := range words[2:] {
		var err error
		if numbers[i], err = strconv.ParseUint(word, 10, 64); errors.Is(err, strconv.ErrRange) {
			return r.lines.ErrorAt(line, fmt.Sprintf("the number %.40s is beyond the limit of 64 bits", word))
		} else if err != nil || i == 2 && numbers[i] == 0 {
			return fault
		}
	}
	if numbers[0] > dimacs.MaxVars {
		return r.lines.ErrorAt(line, fmt.Sprintf("%d variables are beyond the limit of %d", numbers[0], dimacs.MaxVars))
	}
	r.declaredVars, r.declaredClauses, r.top = int(numbers[0]), int(min(numbers[1], dimacs.MaxLiterals)), numbers[2]
	return nil
}

// finish refuses a file that has lost clauses, since its optimum would look like that of the whole.
func (r *reader) finish() error {
	vars := max(r.Formula.NumVars(), r.Soft.NumVars(), r.declaredVars)
	r.Formula.NewVars(vars - r.Formula.NumVars())
	switch {
	case r.numClauses() < r.declaredClauses:
		return r.headerAt.Errorf("the header says %d clauses, but the file has only %d, so it may be cut short", r.declaredClauses, r.numClauses())
	case r.HasHeader && (vars > r.declaredVars || r.numClauses() > r.declaredClauses):
		r.Warnings = append(r.Warnings, r.headerAt.Errorf("the header says %d variables and %d clauses, but the file has %d and %d",
			r.declaredVars, r.declaredClauses, vars, r.numClauses()))
	}
	return nil
}

// String returns the problem in the older dialect, which states its number of variables.
func (f *File) String() string {
	top := 1
	for _, weight := range f.Weights {
		top += weight
	}
	var text strings.Builder
	fmt.Fprintln(&text, "p wcnf", f.Formula.NumVars(), f.Formula.NumClauses()+len(f.Weights), top)
	for _, clause := range f.Formula.Clauses() {
		fmt.Fprintln(&text, top, clause)
	}
	for i, weight := range f.Weights {
		fmt.Fprintln(&text, weight, f.Soft.Clause(i))
	}
	return text.String()
}
