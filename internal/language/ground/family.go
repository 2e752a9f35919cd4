package ground

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A Family is what one name of an atom or var statement declares: a variable for
// each choice of its indices.
type Family struct {
	Name         string
	Helper, Atom bool
	// Axes spell the values of each index. A single variable has none.
	Axes [][]string
	// First is the first of Size variables. They follow with the last index fastest.
	First model.Var
	Size  int

	axes    []*list
	domain  model.Domain
	enum    enumID
	spelled []string // the enum's members
	// vars lists the variables of a grid in a Scope, which need not follow one another.
	vars []model.Var
	// mentions has each variable that a rule speaks of, and nil for the others. They are
	// kept as interfaces, so that a mention allocates nothing.
	mentions []any
	// It is declared in this line, at an offset of the source.
	src      *language.Source
	line, at int
}

// Spell returns a variable's value as the model would write it.
func (f *Family) Spell(value int) string {
	switch {
	case f.Atom:
		return strconv.FormatBool(value != 0)
	case uint(value) < uint(len(f.spelled)): // a bound may lie beyond the members
		return f.spelled[value]
	}
	return strconv.Itoa(value)
}

// typed returns a value as JSON and tables have it: a bool, a member's name or an int.
func (f *Family) typed(value int) any {
	if f.Atom {
		return value != 0
	} else if f.enum != 0 {
		return f.Spell(value)
	}
	return value
}

// A subfamily is a family with its first indices given, such as a row of a board.
type subfamily struct {
	family *Family
	// axis has the values of the next index, whose neighbours lie stride members apart.
	axis   *list
	stride int
	inner  *subfamily // nil at the last index
	// takesTuples is set if this index or a later one runs over tuples.
	takesTuples bool
}

// whole returns the value of the family's name.
func (f *Family) whole(axes []*list) value {
	var p *subfamily
	f.Size, f.axes = 1, axes
	for _, axis := range slices.Backward(axes) {
		p = &subfamily{f, axis, f.Size, p, axis.holdsTuples() || p != nil && p.takesTuples}
		f.Size = min(f.Size*min(axis.length, MaxVariables+1), MaxVariables+1)
	}
	return value{tag: tag{kind: isSubfamily}, ref: p}
}

// member returns the variable at a place in the family.
func (g *grounder) member(f *Family, place int) value {
	g.used.terms++ // the next call of spend looks at the limit
	if g.solution != nil {
		return g.valueAtSolution(f, place)
	}
	if f.vars != nil {
		return integer(f.vars[place])
	}
	if f.mentions[place] == nil {
		f.mentions[place] = f.First + model.Var(place)
	}
	if f.Atom {
		return value{tag: tag{kind: isFormula}, ref: f.mentions[place]}
	}
	return value{tag: tag{kind: isInteger, enum: f.enum}, ref: f.mentions[place]}
}

// negate is not, with one copy of each negated atom for all the clauses that have it.
func (g *grounder) negate(v value) value {
	atom, ok := v.ref.(model.Var)
	if !ok {
		return not(v)
	}
	if int(atom) >= len(g.negations) {
		g.negations = append(g.negations, make([]any, g.model.NumVars()-len(g.negations))...)
	}
	if g.negations[atom] == nil {
		g.negations[atom] = not(v).ref
	}
	return value{tag: tag{kind: isFormula}, ref: g.negations[atom]}
}

// addFamily adds the variables to the model, under names such as q(0,1).
func (g *grounder) addFamily(f *Family) {
	m := g.model
	f.First, f.mentions = model.Var(m.NumVars()), make([]any, f.Size)
	// Members may hold commas, as "Ng, A" does, and then two lists of indices could read alike.
	hasComma := func(label string) bool { return strings.Contains(label, ",") }
	mayClash := slices.ContainsFunc(f.Axes, func(axis []string) bool { return slices.ContainsFunc(axis, hasComma) })
	taken := map[string]bool{}
	var add func(name []byte, axes [][]string)
	add = func(name []byte, axes [][]string) {
		if len(axes) > 0 {
			for _, label := range axes[0] {
				add(append(append(name, label...), ','), axes[1:])
			}
			return
		}
		if m.NumVars()%workPerCheck == workPerCheck-1 {
			f.src.StopAt(f.at, limit.Check(g.ctx))
		}
		text := f.Name
		if len(f.Axes) > 0 {
			text = string(append(name[:len(name)-1], ')'))
		}
		if taken[text] {
			f.src.Fail(f.at, "two variables would both be called %.80s; take the comma out of one of those members", text)
		} else if mayClash {
			taken[text] = true
		}
		switch {
		case f.Atom && f.Helper:
			m.NewHelperBool(text)
		case f.Atom:
			m.NewBool(text)
		case f.Helper:
			m.NewHelper(text, f.domain)
		default:
			m.NewVar(text, f.domain)
		}
	}
	add(append(make([]byte, 0, 256), f.Name+"("...), f.Axes)
	if len(f.Axes) > 0 {
		array := meta.Array{Lengths: lists.Map(f.Axes, func(axis []string) int { return len(axis) }), Vars: make([]int32, f.Size)}
		for i := range array.Vars {
			array.Vars[i] = int32(f.First) + int32(i)
		}
		meta.Of(m).Arrays = append(meta.Of(m).Arrays, array)
	}
}

// unmentioned warns of variables that no rule speaks of, as each multiplies the
// number of solutions.
func (g *grounder) unmentioned() (warnings []error) {
	for _, f := range g.families {
		count := 0
		for _, mention := range f.mentions {
			if mention == nil {
				count++
			}
		}
		if count == 0 || len(warnings) == maxWarnings {
			continue
		}
		who := g.model.Name(f.First + model.Var(slices.Index(f.mentions, nil)))
		if count == f.Size {
			who = f.Name
		} else if count > 1 {
			who += " or " + strconv.Itoa(count-1) + " more of " + f.Name
		}
		warnings = append(warnings, f.src.Position(f.at).Errorf("no rule mentions %s", who))
	}
	return warnings
}
