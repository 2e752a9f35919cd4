package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
)

// A nest is the loops of one forall, exists or for.
type nest struct {
	loops []*loop
	// tests need none of the loop variables, and come before all the loops.
	tests []test
	// A nest that was entered, but whose body never ran, gets a warning.
	entered, ran bool
	replay       *replay // or nil
}

type loop struct {
	symbols     []*symbol
	isTuple     bool
	over, where *node
	// tests are the parts of the nest's conditions that can be told once this loop
	// has its value.
	tests []test
	// equation, if not nil, is a test that can be solved for the loop's variable, and
	// others are the tests that its roots must still meet.
	equation        *node
	others          []test
	equationMayFail bool
	roots           []int // reused, so that a pass allocates nothing
	// join, if not nil, finds the items of a list that may meet the tests.
	join *join
	// span is the range of the pass at hand, so that a pass allocates nothing.
	span     list
	lastList *list
	wasEmpty bool
}

// A test is one of the conditions that "and" joins in a where.
type test struct {
	*node
	// early is set if the test is made in an outer loop, ahead of tests that were written
	// before it. Those may guard it: in "j < i and w(i-1) > 0", the first keeps i above 0.
	// So an early test that fails with an error lets the value through, and is made again
	// where it was written.
	early bool
}

// resolveLoops leaves the loop variables in scope.
func (g *grounder) resolveLoops(e *language.Expr) *nest {
	n, first := new(nest), len(g.locals)
	for _, written := range e.Loops {
		l := &loop{isTuple: written.IsTuple, over: g.resolve(written.Over)}
		l.symbols = g.bindLocals(e.Source, written.Names, first)
		n.loops = append(n.loops, l)
		if written.Where != nil {
			if l.where = g.resolve(written.Where); l.where.varies && !g.awaitsSolution {
				e.Source.Fail(l.where.At, "the condition after where must be constant; for one on variables, write CONDITION -> FORMULA, or use if")
			}
			n.place(l.where)
		}
	}
	for _, l := range n.loops {
		l.findEquation()
		g.findJoin(l)
	}
	g.nests = append(g.nests, n)
	return n
}

// varies reports whether the loops mention a variable.
func (n *nest) varies() bool {
	return slices.ContainsFunc(n.loops, func(l *loop) bool { return l.over.varies || l.where != nil && l.where.varies })
}

// place puts each part of a condition right after the last loop that it needs.
func (n *nest) place(condition *node) {
	if condition.Op == language.OpAnd {
		for _, part := range condition.args {
			n.place(part)
		}
		return
	}
	tests, own := &n.tests, &n.loops[len(n.loops)-1].tests
	for _, l := range n.loops {
		if condition.mentions(l.symbols...) {
			tests = &l.tests
		}
	}
	early := tests != own && condition.any((*node).mayFail)
	if *tests = append(*tests, test{condition, early}); early {
		*own = append(*own, test{node: condition})
	}
}

// mayFail reports whether the node's own operation has faults that depend on values.
func (n *node) mayFail() bool {
	if n.Op == language.OpDivide || n.Op == language.OpModulo {
		return n.args[1].Op != language.OpNumber
	}
	return n.Op == language.OpField || n.Op == language.OpApply && (n.function == nil || n.function.name != "abs")
}

// run calls body for each setting of the loop variables that the conditions allow.
func (g *grounder) run(n *nest, body func()) {
	n.entered = true
	noted := func() { n.ran = true; body() }
	if n.replay != nil && n.replay.isWhole && g.solution == nil {
		g.runReplay(n, noted)
	} else {
		g.runFirst(n, len(n.loops), noted)
	}
}

// runFirst runs only so many of the loops.
func (g *grounder) runFirst(n *nest, count int, body func()) {
	if g.passes(n.tests) {
		g.runLoops(n.loops[:count], body)
	}
}

func (g *grounder) runLoops(loops []*loop, body func()) {
	if len(loops) == 0 {
		body()
		return
	}
	l, terms := loops[0], g.used.terms
	p := g.begin(l)
	g.runPass(l, p, (g.used.terms-terms)/max(p.over.length(), 1), func() { g.runLoops(loops[1:], body) })
}

// runPass runs one loop through its items, each of which has so many terms.
func (g *grounder) runPass(l *loop, p pass, size int, body func()) {
	g.spend(l.over, budget{steps: min(p.count, MaxSteps) + 1})
	outer := len(g.bound)
	g.bound = append(g.bound, l.symbols...)
	for i := range p.count {
		if p.places != nil {
			i = p.places[i]
		}
		if g.bind(l, g.item(p.over, i), size); g.passes(p.tests) {
			body()
		}
	}
	g.bound = g.bound[:outer]
}

func (g *grounder) bind(l *loop, item value, size int) {
	if l.isTuple && (!item.isSequence() || item.length() != len(l.symbols)) {
		g.bound = g.bound[:len(g.bound)-len(l.symbols)]
		g.fail(l.over, "expected each item to be a list of %d, found %s", len(l.symbols), g.describe(item))
	}
	for i, s := range l.symbols {
		if s.value, s.size = item, size; l.isTuple {
			s.value = g.item(item, i)
		}
	}
}

func (g *grounder) passes(tests []test) bool {
	for _, t := range tests {
		if t.early && !g.mayHold(t.node) || !t.early && !g.condition(t.node) {
			return false
		}
	}
	return true
}

func (g *grounder) mayHold(n *node) bool {
	holds := true
	g.attempt(func() { holds = g.condition(n) })
	return holds
}

func (g *grounder) condition(n *node) bool {
	if result, ok := n.holdsOfSmall(); ok {
		return result
	}
	v := g.logical(n)
	if v.kind != isTruth {
		g.fail(n, "the condition after where must be constant")
	}
	return v.n == 1
}

// refuseCountingDown refuses a rule that states nothing because its forall is over a range
// such as 9..1 or n..1. That is empty, but its writer means it to count down.
func (g *grounder) refuseCountingDown(rule *node) {
	if g.stored || !rule.splits() {
		return
	}
	for _, part := range rule.args {
		g.refuseCountingDown(part)
	}
	if rule.nest == nil || rule.nest.ran {
		return
	}
	for _, l := range rule.nest.loops {
		if !l.wasEmpty || l.over.Op != language.OpRange || l.over.args[1].Op != language.OpNumber {
			continue
		}
		low, high := l.over.args[0], l.over.args[1].Number
		if low.Op == language.OpNumber && low.Number > high+1 || low.Op != language.OpNumber && high <= 1 {
			g.fail(l.over, "a range does not count down, so this one is empty, and the rule says nothing; write the lower end first")
		}
	}
}

// emptyLoops warns of each nest whose body never ran. One that is empty only now and
// then, as "j in i+1..n" is for the last i, is as it should be.
func (g *grounder) emptyLoops() (warnings []error) {
	for _, n := range g.nests {
		if over := n.loops[0].over; n.entered && !n.ran && !slices.ContainsFunc(n.loops, (*loop).wasOverEmptyTable) && len(warnings) < maxWarnings {
			warnings = append(warnings, over.Source.Position(over.At).Errorf("this loop is over nothing: its list is empty, or its condition never holds"))
		}
	}
	return warnings
}

// wasOverEmptyTable tells a table with no row, which is no slip: this month, nobody is on leave.
func (l *loop) wasOverEmptyTable() bool {
	return l.lastList != nil && l.lastList.length == 0 && l.lastList.part != nil
}
