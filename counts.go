package clausal

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
)

// clauseCounts says what each rule of a model in the language became.
func (c *Compiled) clauseCounts() (comments []cnf.Comment) {
	if p, ok := c.Puzzle.(*ground.Problem); ok {
		for _, count := range modelfile.ClauseCounts(p, c.Result) {
			comments = append(comments, preamble("count %s", count.Text))
		}
	}
	return comments
}
