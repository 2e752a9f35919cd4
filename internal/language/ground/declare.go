package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// declare gives a statement's name its meaning. The variables of a family are not
// added to the model yet.
func (g *grounder) declare(src *language.Source, s language.Statement) *symbol {
	declared := &symbol{name: s.Name.Text, line: s.Line}
	switch s.Keyword {
	case language.Param:
		if s.Body == nil {
			src.Fail(s.Name.At, "%s has no value; give one with -D %[1]s=VALUE or --data FILE", s.Name.Text)
		}
		declared.value = g.measured(g.resolveConstant(s.Body, "a param"))
	case language.Enum:
		declared.value = g.declareEnum(src, s)
	case language.Def:
		declared.parameters = g.bindLocals(src, s.Members, 0)
		g.defining = s.Name.Text
		declared.body, g.defining = g.resolve(s.Body), ""
		declared.varies, g.locals = declared.body.varies, nil
	default:
		g.declareFamily(src, s, declared)
	}
	g.define(src, s.Name, declared)
	return declared
}

func (g *grounder) define(src *language.Source, name language.Name, s *symbol) {
	switch earlier := g.globals[name.Text]; {
	case earlier == nil:
	case earlier.line > 0:
		src.Fail(name.At, "%s is declared already, in line %d", name.Text, earlier.line)
	default:
		src.Fail(name.At, "%s has a meaning already", name.Text)
	}
	g.globals[name.Text] = s
}

func (g *grounder) resolveConstant(e *language.Expr, what string) *node {
	n := g.resolve(e)
	if n.varies {
		g.fail(n, "%s must be constant; to name something that depends on variables, write def", what)
	}
	return n
}

func (g *grounder) declareFamily(src *language.Source, s language.Statement, declared *symbol) {
	f := &Family{Name: s.Name.Text, Helper: s.Helper, Atom: s.Keyword == language.AtomDecl}
	f.src, f.at, f.line = src, s.Name.At, s.Line
	var axes []*list
	for _, index := range s.Indices {
		n, axis := g.valueSet(index, anIndex)
		if axes = append(axes, axis); !axis.isRange() && len(axis.places) < axis.length {
			g.fail(n, "a value occurs twice among these indices")
		}
	}
	if declared.value, declared.varies = f.whole(axes), true; len(axes) == 0 {
		declared.value, declared.family = value{tag: tag{kind: isInteger}}, f
	}
	if g.variableCount += f.Size; g.variableCount > min(MaxVariables, g.limit.instances) {
		src.Fail(s.Name.At, "the model is too large: with %s, it has more than the limit of %d variables", f.Name, min(MaxVariables, g.limit.instances))
	}
	// No variable is added until all are declared, so the memory is for all of them.
	src.StopAt(s.Name.At, limit.Reserve(g.ctx, g.variableCount, bytesPerVariable))
	for _, axis := range axes {
		labels := make([]string, min(axis.length, f.Size))
		for i := range labels {
			labels[i] = g.label(axis.item(i))
		}
		f.Axes = append(f.Axes, labels)
	}
	if !f.Atom {
		g.setDomain(f, s.Body)
	}
	g.families = append(g.families, f)
}

const anIndex = "an index"

// valueSet evaluates the values of an index or of a variable.
func (g *grounder) valueSet(e *language.Expr, what string) (*node, *list) {
	n := g.resolveConstant(e, "the range of "+what)
	v := g.measured(n)
	if hasText(v) && v.kind == isList {
		v = listOf(g.settleAll(n, v.ref.(*list).items))
	}
	l, ok := v.ref.(*list)
	if ok && l.holdsTuples() && what == anIndex {
		g.checkTuples(n, l)
		l.index()
		return n, l
	}
	g.expect(n, v, ok && !slices.ContainsFunc(l.items, func(item value) bool { return item.kind != isNumber }), "the values of "+what+": a range such as 1..9, a list of numbers or an enum")
	l.index()
	return n, l
}

func (g *grounder) setDomain(f *Family, e *language.Expr) {
	n, values := g.valueSet(e, "a var")
	if values.length == 0 {
		if f.Size > 0 {
			g.fail(n, "%s has no value to take: this range is empty", f.Name)
		}
		return
	}
	f.enum = values.item(0).enum
	if slices.ContainsFunc(values.items, func(item value) bool { return item.enum != f.enum }) {
		f.enum = 0
	}
	f.spelled = g.enums[f.enum].members
	g.catchOverflow(n, func() {
		if values.isRange() {
			f.domain = model.Between(values.first.n, values.item(values.length-1).n)
		} else {
			f.domain = model.Among(lists.Map(values.items, func(v value) int { return v.n })...)
		}
	})
}
