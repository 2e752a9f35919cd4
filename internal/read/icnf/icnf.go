// Package icnf reads and writes a formula with cubes. The format is DIMACS with the header
// "p inccnf", and below the clauses a line such as "a 1 -2 0" for each cube.
package icnf

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/dimacs"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The header of iCNF has no counts, so a file that has lost its end would read as a smaller
// problem. Ours have them in a comment, which also keeps the variables that no clause has.
const (
	mark    = "clausal-cubes"
	version = 1
	counts  = mark + " %d variables %d clauses %d cubes %d"
)

// A File is a formula with its cubes.
type File struct {
	cnf.File
	Cubes [][]cnf.Lit
	// LostCubes, if not nil, says that the file was written with more cubes than it has.
	LostCubes error
}

// Write writes the file. Its comments all stand above the header.
func (f *File) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(out, "c "+counts+"\n", version, f.Formula.NumVars(), f.Formula.NumClauses(), len(f.Cubes))
	for _, comment := range f.Comments {
		if text := strings.TrimSpace(source.OneLine(comment.Text)); !strings.HasPrefix(text, mark) {
			fmt.Fprintln(out, strings.TrimSpace("c "+text))
		}
	}
	fmt.Fprintln(out, "p inccnf")
	for _, clause := range f.Formula.Clauses() {
		fmt.Fprintln(out, clause)
	}
	for _, cube := range f.Cubes {
		fmt.Fprintln(out, "a", cnf.Clause(cube))
	}
	return out.Flush()
}

// Read reads a file. One with a clause below a cube asks a series of questions about a
// growing formula, and is refused. The name is for messages.
func Read(ctx context.Context, name string, r io.Reader) (*File, error) {
	in := reader{lines: dimacs.NewLines(name, r), File: File{File: cnf.File{Name: name, Formula: new(cnf.Formula)}}}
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
}

func (r *reader) line(line []byte) (err error) {
	switch {
	case dimacs.IsComment(line):
		r.Comments = append(r.Comments, cnf.Comment{Before: cnf.Preamble, Text: r.lines.Comment(), Line: r.lines.At.Line})
	case !r.HasHeader:
		if r.HasHeader = strings.EqualFold(strings.Join(strings.Fields(string(line)), " "), "p inccnf"); !r.HasHeader {
			return r.lines.ErrorAt(line, fmt.Sprintf(`expected the header "p inccnf", found %.40q`, line))
		}
	case line[0] == 'a':
		var cube []cnf.Lit
		cube, err = dimacs.Clause(r.lines, line[1:], cube)
		r.Cubes = append(r.Cubes, cube)
		for _, lit := range cube {
			r.include(int(lit.Var()))
		}
	default:
		if r.clause, err = dimacs.Clause(r.lines, line, r.clause[:0]); err == nil && r.Cubes != nil {
			return r.lines.ErrorAt(line, "a clause follows a cube; all the cubes must be about one formula, so put them last")
		}
		r.Formula.Add(r.clause...)
		r.Lines = append(r.Lines, int32(r.lines.At.Line))
	}
	return err
}

func (r *reader) include(variables int) { r.Formula.NewVars(max(variables-r.Formula.NumVars(), 0)) }

// finish holds the file to its counts, if it has any.
func (r *reader) finish() error {
	if !r.HasHeader {
		return source.Position{File: r.Name}.Errorf(`the header "p inccnf" is missing, so the file may be cut short`)
	}
	for _, comment := range r.Comments {
		if !strings.HasPrefix(comment.Text, mark+" ") {
			continue
		}
		var stored, variables, clauses, cubes int
		_, err := fmt.Sscanf(comment.Text, counts, &stored, &variables, &clauses, &cubes)
		switch at := (source.Position{File: r.Name, Line: comment.Line}); {
		case stored > version:
			return at.Errorf("the file has format version %d, and this clausal reads up to %d: use a newer one", stored, version)
		case err != nil || variables > dimacs.MaxVars:
			return at.Errorf("the counts on this line are damaged")
		case r.Formula.NumClauses() < clauses:
			return at.Errorf("the file was written with %d clauses, but has only %d, so it may be cut short", clauses, r.Formula.NumClauses())
		case len(r.Cubes) < cubes:
			r.LostCubes = at.Errorf("the file was written with %d cubes, but has only %d, so they may not cover every case; if that is meant, remove this line", cubes, len(r.Cubes))
		}
		r.include(variables)
	}
	return nil
}
