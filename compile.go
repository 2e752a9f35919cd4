package clausal

import (
	"context"
	"io"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Compiled is a puzzle as a formula.
type Compiled struct {
	*encode.Result
	Puzzle puzzles.Puzzle
	// Model holds the puzzle's rules, as they were before propagation.
	Model *model.Model
	// Options are those that were used, with the Encoding filled in.
	Options encode.Options
}

// Compile encodes a puzzle. With no Encoding chosen it gets the extended one, which
// removes nothing. Only a grid above 25x25 gets the compact one.
func Compile(ctx context.Context, p puzzles.Puzzle, options encode.Options) (*Compiled, error) {
	if options.Encoding == "" {
		options.Encoding = sat.ExportEncoding(p)
	}
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	encoded, err := sat.Compile(ctx, m, options, nil)
	if err != nil {
		return nil, err
	}
	return &Compiled{&encoded.Result, p, m, options}, nil
}

// Recompile recovers the rule behind each clause of a file that WriteDIMACS wrote,
// by compiling the puzzle in its header again. It fails if that gives other
// clauses, as it may for a file of another version; Decode has no such limit.
func Recompile(ctx context.Context, file *cnf.File) (*Compiled, error) {
	h, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	p, err := h.parsePuzzle(file)
	if err != nil {
		return nil, err
	}
	if f, ok := p.(*foreign); ok {
		return &Compiled{encoder.Adopt(f.m, file.Formula, f.variables), p, f.m, h.options}, nil
	}
	h.options.Describe = true
	c, err := Compile(ctx, p, h.options)
	if err == nil && c.Formula.String() != file.Formula.String() {
		return nil, position(file, 0).Errorf("these are not the clauses that this version writes for the puzzle in the header")
	}
	return c, err
}

// WriteDIMACS writes the formula under a header of comments that holds all that
// Decode needs. If it was compiled with Describe, the file also names each
// auxiliary variable, and the rule above each group of clauses. If the formula has
// variables that are no part of the answer, a "c p show" line lists those that are.
func (c *Compiled) WriteDIMACS(w io.Writer) error {
	comments := c.header()
	if settled := sat.Settled(c.Result, c.Options.Encoding); settled != "" {
		comments = append(comments, preamble("note %s", settled))
	}
	var groups []cnf.Comment
	if c.Options.Describe {
		comments, groups = c.annotations(comments)
	}
	if shown := c.shown(); len(shown) < c.Formula.NumVars() {
		comments = append(comments, cnf.Show(shown))
	}
	return cnf.WriteDIMACS(w, c.Formula, append(comments, groups...))
}

// shown returns the Booleans that spell the answer. Counted on those alone, the formula has
// as many solutions as the puzzle.
func (c *Compiled) shown() (shown []cnf.Var) {
	for v, block := range c.Map {
		switch {
		case c.Model.IsHelper(model.Var(v)):
		case block.Code != nil:
			for _, lit := range block.Code.Lits {
				shown = append(shown, lit.Var())
			}
		case block.First != 0:
			for i := range cnf.Var(block.Values.Len()) {
				shown = append(shown, block.First+i)
			}
		}
	}
	slices.Sort(shown)
	return slices.Compact(shown)
}

// annotations adds to the comments of the header, and returns those among the clauses too.
func (c *Compiled) annotations(comments []cnf.Comment) (header, groups []cnf.Comment) {
	comments = append(comments, c.clauseCounts()...)
	for v := range cnf.Var(c.Formula.NumVars()) {
		if _, _, inMap := c.Map.Lookup(v + 1); !inMap {
			comments = append(comments, preamble("aux %d = %s", v+1, c.Meaning(v+1)))
		}
	}
	stated := map[string]bool{}
	for origin := range c.Origins() {
		stated[origin.Name] = true
		groups = append(groups, cnf.Comment{Before: origin.First, Text: "rule: " + origin.Name})
	}
	for _, rule := range c.Model.Rules() {
		if _, isGiven := rule.Constraint.(model.In); !isGiven && !rule.Implied && !stated[rule.Name] {
			stated[rule.Name] = true
			comments = append(comments, preamble("needs no clause: %s", rule.Name))
		}
	}
	return comments, groups
}
