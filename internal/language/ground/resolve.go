package ground

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/internal/text/typo"
)

// A symbol is what a name stands for. No def is recursive, so a loop variable or a
// def's parameter has one value at a time, and keeps it here.
type symbol struct {
	name string
	line int
	value
	// size is the number of terms in a value that depends on variables. The model gets a
	// copy at each use, so each counts against the limit.
	size int
	// varies is set for a variable, a family, and a def that mentions one.
	varies bool
	// isMember is set for a member of an enum, and not for a param that has its value.
	isMember bool

	family     *Family // of an atom or a var with no index
	body       *node   // of a def
	parameters []*symbol
}

// A node is an expression with its names looked up. That is done before anything is
// evaluated, so a typo is found even in a loop that never runs.
type node struct {
	*language.Expr
	args []*node
	// One of these is set for an OpName, and for an OpApply that is a call.
	symbol   *symbol
	function *function
	nest     *nest
	// varies says that a variable is mentioned, and repeats that a loop or a def is.
	varies, repeats bool
	// unknown is set within an equation that is solved for a loop's variable: it is the
	// place of the operand that holds that variable.
	unknown int
	// minus is the place of an OpMinus in grounder.minuses.
	minus int32
	// table is the value of an OpTable, once it is known.
	table *list
	// field is set for an index that a column follows, as in staff[i].name.
	field *node
}

func (g *grounder) resolve(e *language.Expr) *node {
	n := &node{Expr: e}
	operands := e.Args
	g.spend(n, budget{steps: 1})
	g.refuseLoopFirst(e)
	switch {
	case e.Op == language.OpMinus:
		n.minus, g.minuses = int32(len(g.minuses)), append(g.minuses, n)
	case e.Op == language.OpName:
		g.resolveName(n, e, 0)
	case e.Op == language.OpApply && e.Args[0].Op == language.OpName && g.isCallable(e.Args[0].Name):
		operands = operands[1:]
		g.resolveName(n, e.Args[0], len(operands))
	case e.Loops != nil:
		defer func(outer []*symbol) { g.locals = outer }(g.locals)
		n.nest, n.repeats = g.resolveLoops(e), true
		n.varies = n.nest.varies()
	}
	for _, operand := range operands {
		arg := g.resolve(operand)
		n.args, n.varies, n.repeats = append(n.args, arg), n.varies || arg.varies, n.repeats || arg.repeats
	}
	if e.Op == language.OpField && n.args[0].Op == language.OpApply && n.args[0].symbol == nil && n.args[0].function == nil {
		n.args[0].field = n
	}
	if n.function != nil && n.function.name == "len" && (!g.awaitsSolution || e.Args[1].Op == language.OpName) {
		n.varies = false // a list of variables has a constant length
	}
	return n
}

// refuseLoopFirst explains sum(i in R)(x(i)), in which i would merely be unknown.
func (g *grounder) refuseLoopFirst(e *language.Expr) {
	if e.Op != language.OpApply || len(e.Args) < 3 || functions[e.Args[0].Name] == nil || e.Args[1].Op != language.OpIn {
		return
	}
	if i := e.Args[1].Args[0]; i.Op == language.OpName && g.lookUp(i.Name) == nil {
		e.Source.Fail(i.At, "%s is not declared; a loop follows its expression, as in sum(EXPR for %[1]s in R)", i.Name)
	}
}

func (g *grounder) lookUp(name string) *symbol {
	for _, s := range slices.Backward(g.locals) {
		if s.name == name {
			return s
		}
	}
	return g.globals[name]
}

// isCallable lets a model have a number called max, and still call the function.
func (g *grounder) isCallable(name string) bool {
	s := g.lookUp(name)
	return s != nil && s.body != nil || functions[name] != nil && (s == nil || s.isScalar())
}

// resolveName looks up a name that stands alone, or is called with arguments.
func (g *grounder) resolveName(n *node, name *language.Expr, arguments int) {
	s, f := g.lookUp(name.Name), functions[name.Name]
	switch {
	case s != nil && s.body != nil:
		if arguments != len(s.parameters) {
			name.Source.Fail(name.At, "%s takes %s, not %d", s.name, english.Count(len(s.parameters), "argument"), arguments)
		}
		n.repeats = true
	case n.Op == language.OpApply:
		if n.function = f; arguments < f.fixed || arguments > f.fixed && !f.variadic {
			name.Source.Fail(name.At, "expected %s", f.usage)
		}
		return
	case s == nil && f != nil:
		name.Source.Fail(name.At, "%s is a function; write %s", f.name, f.usage)
	case s == nil:
		name.Source.Fail(name.At, "%s is not declared%s", name.Name, g.suggestion(name.Name))
	}
	n.symbol, n.varies = s, s.varies
}

func (g *grounder) suggestion(name string) string {
	if name == g.defining {
		return " yet: a def cannot call itself"
	}
	if line, ok := g.later[name]; ok {
		return fmt.Sprintf(" before this use; its declaration is in line %d, and must come first", line)
	}
	var known []string
	for _, s := range slices.Backward(g.locals) {
		known = append(known, s.name)
	}
	known = append(known, slices.Sorted(maps.Keys(g.globals))...)
	if word, ok := synonyms[looseName(name)]; ok {
		known = []string{word}
	}
	for _, function := range slices.Sorted(maps.Keys(functions)) {
		if typo.IsSlip(looseName(name), function) {
			known = append(known, function)
		}
	}
	return didYouMean(name, known)
}

// synonyms has our word for a name that people bring from elsewhere, in lower case and
// without underscores.
var synonyms = map[string]string{
	"alldifferent": "distinct", "alldiff": "distinct", "count": "sum", "length": "len", "size": "len",
	"all": "forall", "any": "exists", "true": "true", "false": "false",
}

func didYouMean(name string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) }); i >= 0 {
		return "; did you mean " + known[i] + "?"
	}
	return "; did you mean " + typo.Nearest(name, known) + "?"
}

// bindLocals brings names into scope, where they hide any others of that spelling.
// The locals from first on belong together, and must differ.
func (g *grounder) bindLocals(src *language.Source, names []language.Name, first int) (symbols []*symbol) {
	for _, name := range names {
		if len(g.locals) == maxLocals {
			src.Fail(name.At, "there are more than the limit of %d loop variables and arguments here", maxLocals)
		}
		if slices.ContainsFunc(g.locals[first:], func(s *symbol) bool { return s.name == name.Text }) && name.Text != "_" {
			src.Fail(name.At, "%s is used twice here", name.Text)
		}
		s := &symbol{name: name.Text}
		symbols, g.locals = append(symbols, s), append(g.locals, s)
	}
	return symbols
}

// any reports whether the test holds of the node or of one within it. It does not
// look into defs, which cannot see loop variables.
func (n *node) any(test func(*node) bool) bool {
	within := func(inner *node) bool { return inner.any(test) }
	return test(n) || slices.ContainsFunc(n.args, within) || n.nest != nil && slices.ContainsFunc(n.nest.loops, func(l *loop) bool {
		return within(l.over) || l.where != nil && within(l.where)
	})
}

func (n *node) mentions(symbols ...*symbol) bool {
	return n.any(func(inner *node) bool { return slices.Contains(symbols, inner.symbol) })
}
