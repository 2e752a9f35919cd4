package grade

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/theory"
)

// headerReading reads a compact file of our own by its header (see docs/dimacs.md), as
// no formula gives its numbering. It returns nil for any other file.
func (e *Exercise) headerReading(t *theory.Theory) *reading {
	if t.File == nil || !slices.ContainsFunc(t.File.Comments, func(c cnf.Comment) bool { return c.Text == "encoding compact" }) {
		return nil
	}
	const fixed = 0
	variableOf := map[string]cnf.Var{}
	for _, comment := range t.File.Comments {
		block, isVariable := strings.CutPrefix(comment.Text, "var ")
		name, pairs, _ := strings.Cut(block, " =")
		for pair := range strings.FieldsSeq(pairs) {
			value, variable, _ := strings.Cut(pair, ":")
			if number, err := strconv.ParseUint("0"+variable, 10, 30); isVariable && err != nil {
				return nil
			} else if isVariable {
				variableOf[name+"="+value] = cnf.Var(number)
			}
		}
	}
	r := &reading{name: "as its header says", atomOf: map[cnf.Var]cnf.Var{}}
	matched := 0
	for i, a := range e.atoms {
		switch v, isLeft := variableOf[a.name]; {
		case !isLeft:
			r.settled = append(r.settled, cnf.Lit(-i-1))
		case v == fixed:
			r.settled, matched = append(r.settled, cnf.Lit(i+1)), matched+1
		default:
			r.atomOf[v], matched = cnf.Var(i+1), matched+1
		}
	}
	if matched == 0 || matched < len(variableOf) {
		return nil
	}
	return r
}

var errCoded = errors.New("encode has given this file other variables than the model's atoms, as it does for a wide var and in the compact encoding; grade the model itself")

// isCodedModel reports whether encode wrote the file from a model, and not with a
// variable for each atom in the declared order.
func isCodedModel(t *theory.Theory) bool {
	has := func(is func(text string) bool) bool {
		return t.File != nil && slices.ContainsFunc(t.File.Comments, func(c cnf.Comment) bool { return is(c.Text) })
	}
	return has(func(text string) bool { return text == "kind "+ground.Kind }) && has(func(text string) bool {
		return text == "encoding compact" || strings.HasPrefix(text, "var ") && strings.Contains(text, " : ")
	})
}
