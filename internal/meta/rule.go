package meta

// Rule is what a rule is to a person. It is embedded in model.Rule, so its fields are read
// and set there, as in rule.Label.
type Rule struct {
	Role Role
	// Family, unless it is 0, is shared by rules that lie side by side, as rows do.
	Family uint16
	// Gloss says in words what the rule asks, where its name does not.
	Gloss string
	// Label is what a player calls the rule in the middle of a sentence, such as "the
	// thermometer from r1c1", where its name is not for players.
	Label string
}

func (r *Rule) set(to Rule) { *r = to }

type rulePointer[R any] interface {
	*R
	set(Rule)
}

// With returns a model.Rule with its metadata, which a literal of that type cannot name.
func With[R any, P rulePointer[R]](rule R, metadata Rule) R {
	P(&rule).set(metadata)
	return rule
}

// A Role says what a rule is to a person who solves the puzzle. It changes no
// answer. Tools that explain and rate go by it, so a rule's name can say anything.
type Role uint8

// The roles. The zero Role is that of a rule like any other.
const (
	// RoleGiven is an In that states one value of the answer.
	RoleGiven Role = iota + 1
	// RoleBox is an AllDifferent over a compact block, which the eye takes in at once.
	RoleBox
	// RoleCage is a DistinctSum that is drawn as a cage.
	RoleCage
	// RoleMark is a part of a clue that is drawn on a board, such as a thermometer.
	// Marks that follow each other and rest on the same clue are read as one.
	RoleMark
	// RoleColumn is one column of a sum on paper.
	RoleColumn
	// RoleLeadingDigit is an In that keeps the first digit of a number from 0.
	RoleLeadingDigit
	// RoleAlgebra is an implied rule that a person would need algebra to find.
	RoleAlgebra
)
