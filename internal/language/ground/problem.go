package ground

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// Kind is the name of the kind of puzzle that a model of the language is.
const Kind = "model"

// A Problem is a model of the language after grounding. It is a puzzles.Puzzle. Each instance
// of a rule is one model.Rule, and rests on a clue of the same name.
type Problem struct {
	parsed
	grounder *grounder
	model    *model.Model
	// added has the families in the order of their variables.
	added          []*Family
	settings       []setting
	point          []string
	rules          []Rule
	drawings       []drawing
	displays       []display
	wishes         []preference
	hasPreferences bool
	// strict is set in a relaxed problem, and is the model in which every rule must hold.
	strict   *model.Model
	warnings []error
	// evaluating is held by atSolution.
	evaluating *sync.Mutex
}

// A Rule is a rule as it is written. Its instances are the model's clues and rules from
// the first up to, and not including, the end.
type Rule struct {
	Name               string
	Line, LastLine     int
	FirstClue, EndClue model.Clue
	FirstRule, EndRule int
}

// Kind returns Kind.
func (*Problem) Kind() string { return Kind }

// Model implements puzzles.Puzzle.
func (p *Problem) Model() (*model.Model, error) { return p.model, nil }

// Solution implements puzzles.Puzzle. The result is a *Solution.
func (p *Problem) Solution(values model.Assignment) (puzzles.Solution, error) {
	return &Solution{p, values}, nil
}

// Warnings are *source.Errors about what is allowed, but likely a slip.
func (p *Problem) Warnings() []error { return p.warnings }

// Families returns the atoms and vars in the order of their declaration.
func (p *Problem) Families() []*Family { return p.grounder.families }

// Rules returns the rules in the order of the text.
func (p *Problem) Rules() []Rule { return p.rules }

// Point returns the values that a sweep gave this model, as in "n=4,seed=1", or "".
func (p *Problem) Point() string { return strings.Join(p.point, ",") }

// RuleAt returns the rule that a clue is an instance of.
func (p *Problem) RuleAt(clue model.Clue) Rule {
	return p.rules[sort.Search(len(p.rules), func(i int) bool { return p.rules[i].EndClue > clue })]
}

// IndexOf returns the place among Rules of the one that a rule of the model is an
// instance of, or -1.
func (p *Problem) IndexOf(instance int) int {
	if i := sort.Search(len(p.rules), func(i int) bool { return p.rules[i].EndRule > instance }); i < len(p.rules) && p.rules[i].FirstRule <= instance {
		return i
	}
	return -1
}

// RuleOf returns the name of the rule that a clue is an instance of.
func (p *Problem) RuleOf(clue model.Clue) string { return p.RuleAt(clue).Name }

// HasOnlyAtoms reports whether the model declares no integer.
func (p *Problem) HasOnlyAtoms() bool {
	return !slices.ContainsFunc(p.Families(), func(f *Family) bool { return !f.Atom })
}

// HasObjective reports whether the model minimises or maximises something. The problem may be nil.
func (p *Problem) HasObjective() bool { return p != nil && p.model.Objective().Expr != nil }

// File returns the name that the model was loaded under.
func (p *Problem) File() string { return p.src.Start.File }

// familyOf returns a family of plain integers for a helper that nobody declared.
func (p *Problem) familyOf(v model.Var) *Family {
	if i := sort.Search(len(p.added), func(i int) bool { return int(p.added[i].First)+p.added[i].Size > int(v) }); i < len(p.added) {
		return p.added[i]
	}
	return new(Family)
}

// LineOf returns the line that declares a variable, or 0.
func (p *Problem) LineOf(v model.Var) int { return p.familyOf(v).line }
