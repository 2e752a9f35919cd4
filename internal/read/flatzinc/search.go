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

func variableChoice(name string) meta.VariableChoice {
	switch name {
	case "first_fail", "most_constrained", "dom_w_deg":
		return meta.FewestValues
	case "anti_first_fail":
		return meta.MostValues
	case "smallest":
		return meta.LeastValue
	case "largest":
		return meta.GreatestValue
	case "max_regret":
		return meta.WidestFirstGap
	}
	return meta.InOrder
}

func valueChoice(name string) meta.ValueChoice {
	switch name {
	case "indomain_max":
		return meta.Greatest
	case "indomain_split", "indomain_interval", "indomain_split_random":
		return meta.LowerHalf
	case "indomain_reverse_split":
		return meta.UpperHalf
	case "outdomain_min":
		return meta.AllButLeast
	case "outdomain_max":
		return meta.AllButGreatest
	case "indomain_median":
		return meta.Median
	case "indomain_middle":
		return meta.Middle
	case "indomain_random":
		return meta.Random
	}
	return meta.Least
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
				s.choice = variableChoice(p.atom())
			case 3:
				s.value = valueChoice(p.atom())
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
