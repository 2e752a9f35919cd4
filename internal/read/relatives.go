package read

import (
	"context"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/read/icnf"
	"github.com/clausal-sat/clausal/internal/read/pb"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/read/wcnf"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file has the relatives of DIMACS that we read: WCNF, OPB and iCNF.

// startsAs reports whether the first line that says anything is of that dialect.
func (h head) startsAs(cause string, saysNothing func(line string) bool) bool {
	i := slices.IndexFunc(h.statements, func(line string) bool { return !saysNothing(line) })
	return !h.hasHeader && i >= 0 && isRelative(h.statements[i]) && dialect.OfDIMACS(h.statements[i]) == cause
}

// isRemarkOfDIMACS takes in a comment with no space after its c, which a head keeps.
func isRemarkOfDIMACS(line string) bool { return line[0]|' ' == 'c' }

func isICNF(h head, _ reading.Want) bool { return h.startsAs(dialect.ICNF, isRemarkOfDIMACS) }

// isWCNF passes over soft clauses, which look like those of CNF.
func isWCNF(h head, want reading.Want) bool {
	return isBareWCNF(h, want) || h.startsAs(dialect.WCNF, func(line string) bool {
		return isRemarkOfDIMACS(line) || strings.HasSuffix(line, " 0") && startsWithLiteral(line)
	})
}

// refuseSoftClauses catches WCNF that has no name, header or hard clause to tell it by. As CNF,
// every clause starts with a positive literal, and "all true" would pass for its answer.
func refuseSoftClauses(file *cnf.File, o Options) error {
	const fewClauses = 10 // so many may start that way by chance
	if !o.Relatives || o.From != "" || file.HasHeader || file.Formula.NumClauses() <= fewClauses {
		return nil
	}
	hasNegative := false
	for _, clause := range file.Formula.Clauses() {
		if len(clause) < 2 || clause[0] < 0 {
			return nil
		}
		hasNegative = hasNegative || slices.Min(clause) < 0
	}
	if !hasNegative {
		return nil
	}
	return source.Position{File: file.Name}.Errorf("there is no header, and each clause may start with a weight; give --from wcnf, or --from dimacs")
}

func isOPB(h head, _ reading.Want) bool {
	return h.startsAs(dialect.OPB, func(line string) bool { return line[0] == '*' && !strings.Contains(line, "#variable=") })
}

// readProblem returns a reader that yields one problem, or the refusal to a command that takes none.
func readProblem(refusal string, read func(context.Context, string, io.Reader) (*pb.Problem, error)) reader {
	return func(name string, text io.Reader, o Options) iter.Seq[Item] {
		if o.Want != Either && !o.Relatives {
			return refuse(refusal)(name, text, o)
		}
		item := Item{At: source.Position{File: name}}
		if p, err := read(o.Context, name, text); err != nil {
			item.Err = err
		} else {
			item.Puzzle, item.Doubts = p, p.Warnings
		}
		return slices.Values([]Item{item})
	}
}

func readICNF(name string, text io.Reader, o Options) iter.Seq[Item] {
	if !o.Relatives {
		return refuse(dialect.ICNF)(name, text, o)
	}
	item := Item{At: source.Position{File: name}}
	if item.Cubes, item.Err = icnf.Read(o.Context, name, text); item.Err == nil {
		item.Theory, item.Err = theory.FromDIMACS(&item.Cubes.File)
	}
	return slices.Values([]Item{item})
}

// Encoded reads a file that encode or split may have written. DIMACS and iCNF have no Soft.
func Encoded(ctx context.Context, name string, text io.Reader) (*wcnf.File, error) {
	text, err := Open(ctx, name, text)
	if err != nil {
		return nil, err
	}
	h, text := readHead(name, text, Options{Want: Theories})
	switch {
	case isWCNF(h, Theories):
		return wcnf.Read(ctx, name, text)
	case isICNF(h, Theories):
		file, err := icnf.Read(ctx, name, text)
		if err != nil {
			return nil, err
		}
		return &wcnf.File{File: file.File}, nil
	}
	file, err := cnf.ReadDIMACS(name, text)
	if err != nil {
		return nil, err
	}
	return &wcnf.File{File: *file}, header.CheckWhole(file)
}
