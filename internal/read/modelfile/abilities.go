package modelfile

import (
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/model"
)

// Ruled is the ability of a kind of problem whose rules are written in a text, where each
// stands for any number of the model's rules: its instances.
type Ruled interface {
	// Rules returns the written rules, in order.
	Rules() []ground.Rule
	// RuleAt returns the one that a clue is an instance of.
	RuleAt(clue model.Clue) ground.Rule
	// IndexOf returns the place of the one that a rule of the model is an instance of, or -1.
	IndexOf(instance int) int
}

// Parametric is the ability of a kind of problem that has params, which -D can set.
type Parametric interface {
	Params() []ground.Param
}

// Relaxable is the ability of a kind of problem whose rules may be broken, where it has no solution.
type Relaxable interface {
	// Relaxed returns the problem of breaking the fewest instances of rules.
	Relaxed() *ground.Problem
	// RelaxedBy returns the problem itself, with leave to break so many.
	RelaxedBy(most int) *ground.Problem
}
