// Package roundtrip is the trip of a puzzle through another solver. It writes the puzzle as
// DIMACS that describes itself, and reads that file and the solver's answer back.
package roundtrip

import (
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Compiled is a puzzle as a formula. Package clausal describes its fields.
type Compiled struct {
	*encode.Result
	Puzzle  puzzles.Puzzle
	Model   *model.Model
	Options encode.Options
}

// Compile encodes a puzzle, by default in the encoding for export.
func Compile(ctx context.Context, p puzzles.Puzzle, options encode.Options) (*Compiled, error) {
	if options.Encoding == "" {
		options.Encoding = sat.ExportEncoding(p)
	}
	if marked, ok := kind.Can[header.Marked](p); ok && len(marked.HeaderText()) >= language.MaxText {
		return nil, fmt.Errorf("with its data, the model is longer than the limit of %d MiB that decode reads from a DIMACS header; use solve", language.MaxText>>20)
	}
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	encoded, err := sat.Compile(ctx, m, options)
	if err != nil {
		return nil, err
	}
	return &Compiled{&encoded.Result, p, m, options}, nil
}

func (c *Compiled) header() *header.Header { return header.Of(c.Puzzle, c.Model, c.Options, c.Map) }

// Matches reports whether the file has just these clauses, and gives the variables the same Booleans.
func (c *Compiled) Matches(file *cnf.File) bool {
	stored, err := header.Read(file)
	if err != nil || !c.header().SameMap(stored) || c.Formula.NumClauses() != file.Formula.NumClauses() {
		return false
	}
	for i, clause := range c.Formula.Clauses() {
		if !slices.Equal(clause, file.Formula.Clause(i)) {
			return false
		}
	}
	return true
}

// Recompile recovers the rule behind each clause of a file that WriteDIMACS wrote, by
// compiling the puzzle in its header again. That gives other clauses if the file was edited,
// and may if another version wrote it. The result then knows only what the header says.
func Recompile(ctx context.Context, file *cnf.File) (*Compiled, error) {
	h, p, err := open(ctx, file)
	if err != nil {
		return nil, err
	}
	if _, isForeign := p.(*foreign); !isForeign {
		options := h.Options
		options.Describe = true
		if c, err := Compile(ctx, p, options); err != nil || c.Matches(file) {
			return c, err
		}
	}
	m, err := p.Model()
	if err != nil || !isOf(h, m) {
		named := newForeign(h)
		p, m = named, named.m
	}
	return &Compiled{encoder.Adopt(m, file.Formula, h.Map()), p, m, h.Options}, nil
}
