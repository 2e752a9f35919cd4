package roundtrip

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// WriteWCNF writes the formula and its objective as a MaxSAT problem.
func (c *Compiled) WriteWCNF(w io.Writer) error {
	objective := c.Model.Objective()
	if objective.Expr == nil || !c.Options.Soft {
		return errors.New("MaxSAT needs an objective, and a formula that was compiled with it")
	}
	out := bufio.NewWriter(w)
	cost := header.Comment("objective = %d + cost", c.Offset)
	if objective.Maximize {
		cost = header.Comment("objective = %d - cost", -c.Offset)
	}
	for _, comment := range append(c.header().Comments(), cost) {
		fmt.Fprintln(out, "c", source.OneLine(comment.Text))
	}
	for _, clause := range c.Formula.Clauses() {
		fmt.Fprintln(out, "h", clause)
	}
	for _, soft := range c.Soft {
		fmt.Fprintln(out, soft.Weight, cnf.Clause{soft.Lit})
	}
	return out.Flush()
}
