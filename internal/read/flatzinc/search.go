package flatzinc

import (
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// This file reads the search annotations of the solve item. An annotation is advice, so one
// that we do not know is passed over, and an unknown choice counts as the plainest.

// A step is an int_search, a bool_search or a set_search.
type step struct {
	terms  []term
	choice meta.VariableChoice
	value  meta.ValueChoice
}

// Any other name of a choice gives the zero value: InOrder, or Least.
var variableChoices = map[string]meta.VariableChoice{
	"first_fail":       meta.FewestValues,
	"most_constrained": meta.FewestValues,
	"dom_w_deg":        meta.FewestValues,
	"anti_first_fail":  meta.MostValues,
	"smallest":         meta.LeastValue,
	"largest":          meta.GreatestValue,
	"max_regret":       meta.WidestFirstGap,
}

var valueChoices = map[string]meta.ValueChoice{
	"indomain_max":           meta.Greatest,
	"indomain_split":         meta.LowerHalf,
	"indomain_interval":      meta.LowerHalf,
	"indomain_split_random":  meta.LowerHalf,
	"indomain_reverse_split": meta.UpperHalf,
	"outdomain_min":          meta.AllButLeast,
	"outdomain_max":          meta.AllButGreatest,
	"indomain_median":        meta.Median,
	"indomain_middle":        meta.Middle,
	"indomain_random":        meta.Random,
}

// maxSearchDepth is how deeply seq_search is followed.
const maxSearchDepth = 100

func (p *parser) searchAnnotation(depth int) {
	if p.next.kind == stringToken {
		p.take()
		return
	}
	switch name := p.word().text; {
	case p.next.text != "(":
	case name == "seq_search" && depth < maxSearchDepth:
		p.expect("(")
		p.expect("[")
		p.list("]", func() { p.searchAnnotation(depth + 1) })
		p.expect(")")
	case name == "int_search" || name == "bool_search" || name == "set_search":
		var s step
		argument := 0
		p.expect("(")
		p.list(")", func() {
			switch argument++; argument {
			case 1:
				s.terms = p.value().terms()
			case 2:
				s.choice = variableChoices[p.atom()]
			case 3:
				s.value = valueChoices[p.atom()]
			default:
				p.atom()
			}
		})
		p.search = append(p.search, s)
	default:
		p.skipBrackets()
	}
}

// atom returns the name of an annotation, and passes over its arguments.
func (p *parser) atom() string {
	name := p.word().text
	if p.next.text == "(" {
		p.skipBrackets()
	}
	return name
}

// searchSteps states the steps over the model's variables.
func (t *translator) searchSteps() (steps []meta.Step) {
	for _, s := range t.search {
		whole := meta.Step{Choice: s.choice, Value: s.value}
		for _, x := range s.terms {
			switch {
			case !x.isVar:
			case x.sort == setSort:
				steps = append(steps, t.memberStep(x, s.value))
			default:
				whole.Vars = append(whole.Vars, int32(t.places[x.n]))
			}
		}
		if len(whole.Vars) > 0 {
			steps = append(steps, whole)
		}
	}
	return steps
}

// memberStep goes through the possible members of a set. "In domain" puts one in, and "out of
// domain" leaves it out.
func (t *translator) memberStep(set term, value meta.ValueChoice) meta.Step {
	s, members := meta.Step{Value: meta.Greatest}, t.variables[set.n].domain.Len()
	if value == meta.AllButLeast || value == meta.AllButGreatest {
		s.Value = meta.Least
	}
	for i := range members {
		if value == meta.Greatest || value == meta.AllButGreatest {
			i = members - 1 - i
		}
		s.Vars = append(s.Vars, int32(t.places[set.n]+model.Var(i)))
	}
	return s
}
