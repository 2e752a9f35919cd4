package flatzinc

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A translator turns a program into a model. It drafts the variables and the rules
// first, because a model must know a variable's bounds before any rule uses it, and
// here the rules may be all that bounds it.
type translator struct {
	*program
	Restriction
	allowance
	// places has the model's variable for each of the program's. A set has one for
	// each possible member, from that one on.
	places    []model.Var
	drafts    []draft
	rules     []rule
	constants map[int]model.Var
	tables    map[tableKey][][]int
	// current is the call that is being translated.
	current *call
	// hasUnbounded is set if an integer was declared with no bounds.
	hasUnbounded bool
}

// A draft is a variable of the model.
type draft struct {
	name   string
	at     int
	domain model.Domain
	shown  bool
}

type rule struct {
	model.Constraint
	from *call
}

func translate(ctx context.Context, text string, p *program, r Restriction) (*model.Model, []shown) {
	t := &translator{program: p, Restriction: r, allowance: allowance{ctx: ctx}, constants: map[int]model.Var{}, tables: map[tableKey][][]int{}}
	calls := t.placeVariables()
	outputs := t.placeOutputs()
	for _, t.current = range calls {
		for _, arg := range t.current.args {
			t.reserve(1+len(arg.items), bytesPerPart)
		}
		t.require(t.constraint())
		t.current.args = nil // the largest part of a large program
	}
	var objective model.Var = none
	if p.goal != satisfy {
		objective = t.variable(p.objective)
	}
	if r.Beat != nil {
		better := objective.AtMost(*r.Beat - 1)
		if p.goal == maximize {
			better = objective.AtLeast(*r.Beat + 1)
		}
		t.drafts[objective].domain = t.drafts[objective].domain.Intersect(better.Values)
	}
	t.bound(objective)
	m := t.build(text)
	if steps := t.searchSteps(); steps != nil {
		meta.Of(m).Search = &meta.Search{Steps: steps, Free: true}
	}
	if p.goal != satisfy {
		meta.Of(m).Arrays = t.arrays()
	}
	switch p.goal {
	case minimize:
		m.Minimize(objective)
	case maximize:
		m.Maximize(objective)
	}
	return m, outputs
}

// arrays returns the shown arrays of integers and Booleans.
func (t *translator) arrays() (arrays []meta.Array) {
	for _, o := range t.outputs {
		if o.axes == nil {
			continue
		}
		arrays = append(arrays, meta.Array{
			Lengths: lists.Map(o.axes, func(axis [2]int) int { return axis[1] - axis[0] + 1 }),
			Vars: lists.Map(o.terms(), func(x term) int32 {
				if !x.isVar || x.sort == setSort {
					return none
				}
				return int32(t.places[x.n])
			}),
		})
	}
	return arrays
}

// none stands in the place of a variable that is not there.
const none = -1

func (t *translator) add(d draft) model.Var {
	if len(t.drafts) == mostVariables {
		fail(d.at, "the model goes beyond the limit of %d variables", mostVariables)
	}
	t.reserve(1, bytesPerPart)
	t.drafts = append(t.drafts, d)
	return model.Var(len(t.drafts) - 1)
}

func (t *translator) require(c model.Constraint) { t.rules = append(t.rules, rule{c, t.current}) }

// define returns a new Boolean that is true exactly when c holds.
func (t *translator) define(c model.Constraint) model.Var {
	v := t.add(draft{at: t.current.at, domain: model.Range(0, 1)})
	t.require(model.Iff{A: v, B: c})
	return v
}

// variable returns the variable of an integer or a Boolean. A constant gets a fixed one.
func (t *translator) variable(x term) model.Var {
	if x.isVar {
		return t.places[x.n]
	}
	v, known := t.constants[x.n]
	if !known {
		v = t.add(draft{name: strconv.Itoa(x.n), domain: model.Of(x.n)})
		t.constants[x.n] = v
	}
	return v
}

func (t *translator) expr(x term) model.Expr {
	if x.isVar {
		return t.places[x.n]
	}
	return model.Const(x.n)
}

func (t *translator) condition(x term) model.Constraint {
	if x.isVar {
		return t.places[x.n]
	}
	return fixed(x.n != 0)
}

func fixed(holds bool) model.Constraint {
	if holds {
		return model.And{}
	}
	return model.Or{}
}

func (t *translator) build(text string) *model.Model {
	m := new(model.Model)
	t.reserve(len(t.drafts)+len(t.rules), bytesPerItem)
	for _, d := range t.drafts {
		t.reserve(1, bytesPerPart)
		addVariable(m, d)
	}
	defer func() {
		if raised := recover(); raised == any(model.ErrOverflow) {
			const advice = "the numbers in this %s could pass the limit of ±%d; give its variables tighter bounds"
			panic(fault{t.current.at, fmt.Sprintf(advice, t.current.name, model.MaxValue), t.hasUnbounded})
		} else if raised != nil {
			panic(raised)
		}
	}()
	line, counted := 1, 0
	for i, r := range t.rules {
		t.reserve(1, bytesPerItem)
		t.current, t.rules[i] = r.from, rule{} // the model keeps a copy
		line, counted = line+strings.Count(text[counted:r.from.at], "\n"), r.from.at
		m.Require(r.from.name+" on line "+strconv.Itoa(line), r.Constraint)
	}
	return m
}

func addVariable(m *model.Model, d draft) {
	if d.name == "" {
		d.name = fmt.Sprintf("#%d", m.NumVars())
	}
	switch isBool := d.domain == model.Range(0, 1); {
	case d.domain.Len() == 0: // every stage may rely on a value, and the rule denies it
		addVariable(m, draft{name: d.name, domain: model.Of(0), shown: d.shown})
		m.Require("the domain of "+d.name, model.Or{})
	case isBool && d.shown:
		m.NewBool(d.name)
	case isBool:
		m.NewHelperBool(d.name)
	case d.shown:
		m.NewVar(d.name, d.domain)
	default:
		m.NewHelper(d.name, d.domain)
	}
}
