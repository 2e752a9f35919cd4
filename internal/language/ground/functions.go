package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A function is built into the language.
type function struct {
	name, usage string
	// It has fixed arguments and then, if variadic is set, any number more.
	fixed    int
	variadic bool
	apply    func(*grounder, *node) value
}

var functions = map[string]*function{}

func init() {
	for _, f := range []function{
		{"exactly", "exactly(k, FORMULAS)", 1, true, counting("=")},
		{"atmost", "atmost(k, FORMULAS)", 1, true, counting("<=")},
		{"atleast", "atleast(k, FORMULAS)", 1, true, counting(">=")},
		{"sum", "sum(INTEGERS)", 0, true, (*grounder).sum},
		{"min", "min(INTEGERS)", 1, true, (*grounder).extreme},
		{"max", "max(INTEGERS)", 1, true, (*grounder).extreme},
		{"distinct", "distinct(INTEGERS)", 0, true, (*grounder).distinct},
		{"abs", "abs(x)", 1, false, (*grounder).abs},
		{"pow", "pow(x, EXPONENT)", 2, false, (*grounder).pow},
		{"len", "len(LIST)", 1, false, func(g *grounder, n *node) value { return number(g.sequence(n.args[0]).length()) }},
		{"table", "table([x, y], ROWS)", 2, false, (*grounder).inTable},
		{"regular", `regular("PATTERN", VARIABLES) or regular(MOVES, FINAL, VARIABLES)`, 2, true, (*grounder).regular},
		{"runs", "runs(LENGTHS, FORMULAS)", 1, true, (*grounder).runs},
		{"circuit", "circuit(SUCCESSORS)", 1, true, (*grounder).circuit},
		{"connected", "connected(GRID), connected(EDGE_FAMILY) or connected(CHOSEN, EDGES)", 1, true, (*grounder).connected},
		{"loop", "loop(EDGE_FAMILY)", 1, false, (*grounder).isLoop},
		{"path", "path(EDGE_FAMILY, FROM, TO)", 3, false, (*grounder).isPath},
		{"tree", "tree(EDGE_FAMILY)", 1, false, (*grounder).isTree},
		{"cumulative", "cumulative(STARTS, LENGTHS, LOADS, LIMIT)", 4, false, (*grounder).cumulative},
		{"disjoint", "disjoint(STARTS, LENGTHS)", 2, false, (*grounder).disjoint},
		{"subsets", "subsets(LIST, k)", 2, false, (*grounder).subsets},
		{"sqrt", "sqrt(n)", 1, false, (*grounder).sqrt},
		{"minutes", "minutes(TIME)", 1, false, (*grounder).minutes},
		{"random_graph", "random_graph(VERTICES, EDGES, SEED)", 3, false, (*grounder).randomGraph},
		{"random_ksat", "random_ksat(k, VARIABLES, CLAUSES, SEED)", 4, false, (*grounder).randomKSAT},
	} {
		functions[f.name] = &f
	}
}

// flatten visits the integers and formulas of the arguments. A list or a family
// among them stands for all of its items.
func (g *grounder) flatten(args []*node, visit func(*node, value)) {
	g.leaves(args, func(n *node, v value) { visit(n, g.asScalar(n, v)) })
}

// leaves is flatten, but leaves textual values unread.
func (g *grounder) leaves(args []*node, visit func(*node, value)) {
	var open func(*node, value)
	open = func(n *node, v value) {
		if !v.isSequence() {
			visit(n, v)
			return
		}
		g.spend(n, budget{steps: min(v.length(), MaxSteps) + 1})
		for i := range v.length() {
			open(n, g.item(v, i))
		}
	}
	for _, arg := range args {
		g.each(arg, open)
	}
}

// scalars lists what flatten visits, but among members of an enum it reads a textual value as one.
func (g *grounder) scalars(args []*node) (values []value) {
	g.leaves(args, func(n *node, v value) {
		g.spend(n, budget{steps: 1})
		if values = append(values, v); len(values) > MaxVariables {
			g.fail(n, "a function takes up to %d values", MaxVariables)
		}
	})
	like := number(0)
	if i := slices.IndexFunc(values, func(v value) bool { return v.enum != 0 }); i >= 0 {
		like.enum = values[i].enum
	}
	for i, v := range values {
		if v.isTextual() {
			values[i] = g.read(args[0], v, like)
		}
	}
	return values
}

// integers is scalars where a formula counts as a number.
func (g *grounder) integers(args []*node) []value { return lists.Map(g.scalars(args), g.asNumber) }

func counting(sign string) func(*grounder, *node) value {
	return func(g *grounder, n *node) value {
		bound := g.scalar(n.args[0])
		g.expect(n.args[0], bound, !bound.isLogical(), "a number first, as in "+n.function.usage)
		var count total
		g.flatten(n.args[1:], func(arg *node, v value) {
			v = g.asLogical(arg, v)
			g.addTo(&count, n, g.expect(arg, v, v.isLogical(), "formulas to count (integers are for sum)"))
		})
		if bound.isConstant() && len(count.terms) > 0 {
			return formula(model.Compare{A: count.terms, Op: comparisons[sign], B: model.Const(g.plus(n, bound.n, -count.constant))})
		}
		return g.compare(n, sign, count.value(), bound)
	}
}

func (g *grounder) sum(n *node) value {
	var t total
	g.flatten(n.args, func(_ *node, v value) { g.addTo(&t, n, g.asNumber(v)) })
	t.terms = mergeCases(t.terms)
	return t.value()
}

// mergeCases turns 8 * (x = 1) + 8 * (x = 2) into 8 * (x in [1, 2]). That is how a sum over a
// table looks up a value, as in the minutes of a shift. Stated apart, the cases would be
// counted as if they could all hold at once, at several times the size.
func mergeCases(terms model.Sum) model.Sum {
	type group struct {
		factor model.Const
		of     model.Var
	}
	caseOf := func(term model.Expr) (model.Const, model.In, bool) {
		product, _ := term.(model.Product)
		factor, _ := product.A.(model.Const)
		holds, _ := product.B.(model.Truth)
		in, ok := holds.Of.(model.In)
		return factor, in, ok && factor != 0
	}
	merged, places := terms[:0], map[group]int{}
	for _, term := range terms {
		if factor, in, ok := caseOf(term); ok {
			if place, ok := places[group{factor, in.Var}]; ok {
				if _, earlier, _ := caseOf(merged[place]); earlier.Values.Intersect(in.Values).Len() == 0 {
					merged[place] = model.Product{A: factor, B: model.Truth{Of: model.In{Var: in.Var, Values: earlier.Values.Union(in.Values)}}}
					continue
				}
			}
			places[group{factor, in.Var}] = len(merged)
		}
		merged = append(merged, term)
	}
	return merged
}

func dependsOnVariables(v value) bool { return !v.isConstant() }

func (g *grounder) extreme(n *node) value {
	values, isMin := g.integers(n.args), n.function.name == "min"
	if len(values) == 0 {
		g.fail(n, "there is no %s of nothing", n.function.name)
	}
	var result value
	switch numbers := lists.Map(values, func(v value) int { return v.n }); {
	case slices.ContainsFunc(values, dependsOnVariables) && isMin:
		result = integer(model.Min(lists.Map(values, value.expr)))
	case slices.ContainsFunc(values, dependsOnVariables):
		result = integer(model.Max(lists.Map(values, value.expr)))
	case isMin:
		result = number(slices.Min(numbers))
	default:
		result = number(slices.Max(numbers))
	}
	result.enum = g.commonEnum(n, values[0], values[len(values)-1])
	return result
}

func (g *grounder) distinct(n *node) value {
	values := g.integers(n.args)
	parts := model.Distinct(lists.Map(values, value.expr))
	if !slices.ContainsFunc(values, dependsOnVariables) {
		return truth(parts.Holds(nil))
	}
	var vars []model.Var
	for _, v := range values {
		if variable, ok := v.ref.(model.Var); ok && v.kind == isInteger {
			vars = append(vars, variable)
		}
	}
	if len(vars) == len(values) {
		return formula(model.AllDifferent{Vars: vars})
	}
	return formula(parts)
}

func (g *grounder) abs(n *node) value {
	v := g.operand(n.args[0])
	if v.isConstant() {
		return number(max(v.n, -v.n))
	}
	return integer(model.Abs{Of: v.expr()})
}

func (g *grounder) pow(n *node) value {
	const highest = 62 // any higher power of 2 is not exact
	terms := g.used.terms
	base, exponent := g.operand(n.args[0]), g.constant(n.args[1]).n
	if exponent < 0 || exponent > highest {
		g.fail(n.args[1], "the exponent must be 0 to %d, not %d", highest, exponent)
	}
	g.spend(n, budget{terms: exponent * (g.used.terms - terms)})
	if exponent == 0 && g.mustKeep(base) {
		return integer(model.Sum{model.Product{A: model.Const(0), B: base.expr()}, model.Const(1)})
	}
	power := number(1)
	for range exponent {
		power = g.times(n, power, base)
	}
	return power
}
