package roundtrip

import (
	"io"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/model"
)

// WriteDIMACS writes the formula under its header.
func (c *Compiled) WriteDIMACS(w io.Writer) error {
	comments := c.header().Comments()
	if settled := sat.Settled(c.Result, c.Options.Encoding); settled != "" {
		comments = append(comments, header.Comment("note %s", settled))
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
func (c *Compiled) annotations(comments []cnf.Comment) (above, groups []cnf.Comment) {
	for _, count := range modelfile.ClauseCounts(c.Puzzle, c.Result) {
		comments = append(comments, header.Comment("count %s", count.Text))
	}
	for v := range cnf.Var(c.Formula.NumVars()) {
		if _, _, inMap := c.Map.Lookup(v + 1); !inMap {
			comments = append(comments, header.Comment("aux %d = %s", v+1, c.Meaning(v+1)))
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
			comments = append(comments, header.Comment("needs no clause: %s", rule.Name))
		}
	}
	return comments, groups
}
