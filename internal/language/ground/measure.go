package ground

import (
	"cmp"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
)

// The limits on one model, which are the same on every machine. A model at one of the first
// three takes about a gigabyte, and package limit refuses it where there is less.
const (
	// MaxVariables bounds the atoms and integers that are declared.
	MaxVariables = 4_000_000
	// MaxInstances bounds the ground instances of all rules.
	MaxInstances = 4_000_000
	// MaxTerms bounds the mentions of variables, and the items of lists.
	MaxTerms = 25_000_000
	// MaxSteps bounds the values that loops try, whether or not a where lets them
	// pass. So many take up to half a minute.
	MaxSteps = 200_000_000

	maxLocals   = 1000
	maxWarnings = 100 // of one sort
)

// What the parts of a model take at most, with the room that their lists need to grow.
const bytesPerVariable, bytesPerInstance, bytesPerTerm = 208, 200, 64

// workPerCheck is the number of instances, terms and steps between two checks of time and memory.
const workPerCheck = 1 << 13

// A budget counts what the limits bound.
type budget struct{ instances, terms, steps int }

func (b budget) total() int { return b.instances + b.terms + b.steps }

func (b budget) exceeds(limit budget) bool {
	return b.instances > limit.instances || b.terms > limit.terms || b.steps > limit.steps
}

// lowerLimits allows only so many instances, and the rest in proportion. Zero changes nothing.
func (g *grounder) lowerLimits(instances int) {
	if instances > 0 && instances < MaxInstances {
		g.limit = budget{instances, instances * MaxTerms / MaxInstances, instances * MaxSteps / MaxInstances}
	}
}

// spend fails once a limit is passed, the context has ended, or the memory is short. It is
// called before the terms are built.
func (g *grounder) spend(n *node, cost budget) {
	g.used = budget{g.used.instances + cost.instances, g.used.terms + cost.terms, g.used.steps + cost.steps}
	if g.used.exceeds(g.limit) || g.used.total() >= g.nextCheck {
		g.check(n)
	}
}

func (g *grounder) check(n *node) {
	switch {
	case g.used.instances > g.limit.instances:
		n.Source.Fail(n.At, "the model is too large: with this, its rules have more than the limit of %d instances", g.limit.instances)
	case g.used.terms > g.limit.terms:
		n.Source.Fail(n.At, "the model is too large: with this, it has more than the limit of %d terms", g.limit.terms)
	case g.used.steps > g.limit.steps:
		n.Source.Fail(n.At, "the model is too large: with this, its loops take more than the limit of %d steps", g.limit.steps)
	}
	g.nextCheck = g.used.total() + workPerCheck
	// The terms of the expression at hand may lie in one list, which is copied when it grows.
	n.Source.StopAt(n.At, cmp.Or(limit.Check(g.ctx), limit.Reserve(g.ctx, g.used.terms-g.earlierTerms, bytesPerTerm)))
}

// measureRule runs a rule's loops but builds nothing, so that one which is too large
// is refused before its memory is spent. It leaves other faults to the evaluation.
func (g *grounder) measureRule(n *node) { g.dryRun(n, func() { g.measure(n, true) }) }

// measured returns the value of an expression that is no rule, within the limits.
func (g *grounder) measured(n *node) (v value) {
	g.dryRun(n, func() { g.measure(n, false) })
	g.catchOverflow(n, func() { v = g.evaluate(n) })
	g.earlierTerms = g.used.terms
	return v
}

// dryRun takes back what the work has counted, makes sure that there is memory to build it,
// and returns the number of instances. A refusal points at the node.
func (g *grounder) dryRun(n *node, work func()) (instances int) {
	before, nextCheck := g.used, g.nextCheck
	g.attempt(work)
	instances, terms := g.used.instances-before.instances, g.used.terms-before.terms
	g.used, g.nextCheck = before, nextCheck
	n.Source.StopAt(n.At, limit.Reserve(g.ctx, instances*bytesPerInstance+terms*bytesPerTerm, 1))
	return instances
}

// measure counts each pass through the body of a loop as an instance if it is at
// the top of a rule, and otherwise as a term.
func (g *grounder) measure(n *node, atTop bool) {
	if atTop && !n.splits() {
		g.spend(n, budget{instances: 1})
		atTop = false
	}
	switch {
	case !n.repeats:
	case n.nest != nil:
		g.measureLoops(n, atTop)
	case n.symbol != nil:
		for _, arg := range n.args {
			g.measure(arg, false)
		}
		if n.symbol.body.repeats {
			g.call(n, func(body *node) value { g.measure(body, false); return value{} })
		}
	default:
		for _, arg := range g.reached(n) {
			g.measure(arg, atTop)
		}
	}
}

// reached leaves out the operands that are not evaluated, because the first is a constant
// that settles the result.
func (g *grounder) reached(n *node) []*node {
	isGuarded := n.Op == language.OpIf || n.Op == language.OpImplies || n.Op == language.OpAnd || n.Op == language.OpOr
	if !isGuarded || n.args[0].varies || n.args[0].repeats {
		return n.args
	}
	switch guard := g.evaluate(n.args[0]); {
	case guard.kind != isTruth:
	case n.Op == language.OpIf:
		return n.args[2-guard.n : 3-guard.n]
	case guard.n == 1 && n.Op == language.OpOr, guard.n == 0 && n.Op != language.OpOr:
		return nil
	}
	return n.args
}

func (g *grounder) measureLoops(n *node, atTop bool) {
	body := n.args[0]
	count := func(passes int) {
		if passes = min(passes, MaxSteps); atTop {
			g.spend(n, budget{instances: passes})
		} else if n.varies || n.Op == language.OpFor {
			g.spend(n, budget{terms: passes})
		}
	}
	g.measure(n.nest.loops[0].over, false)
	last, fruitful := n.nest.loops[len(n.nest.loops)-1], g.startReplay(n.nest)
	g.runFirst(n.nest, len(n.nest.loops)-1, func() {
		p := g.begin(last)
		if fruitful != nil && p.count > 0 {
			fruitful.note()
		}
		if !body.repeats && len(p.tests) == 0 { // the innermost loop need not run
			g.spend(n, budget{steps: 1})
			count(p.count)
			return
		}
		g.runPass(last, p, 0, func() {
			if !atTop {
				count(1)
			}
			g.measure(body, atTop)
		})
	})
	if fruitful != nil {
		fruitful.isWhole = !fruitful.isFull
	}
}
