package sudoku

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/typo"
)

// The table of variants. Each rule_*.go file adds its own entries, and nothing
// else in the compiler knows their names.
var (
	clueKinds  = map[string]clueKind{}
	boardRules = map[string]boardRule{}
)

// A clueKind is one key of the puzzle file, such as "cage".
type clueKind struct {
	syntax
	// noun is what a player calls the clue, if not by its key.
	noun string
	// gloss reminds a player what the clue says.
	gloss string
	// needs, if not nil, says what a puzzle lacks for the clue to make sense.
	needs func(*Puzzle) error
	// state adds the rules of one valid clue.
	state func(*builder, Clue)
}

// A boardRule is one name of the "rules" key, such as "anti-knight".
type boardRule struct {
	// noun is what a player calls the rule between two cells, if not by its name.
	noun string
	// gloss reminds a player what the rule says.
	gloss string
	// needs, if not nil, says what a puzzle lacks for the rule to make sense.
	needs func(*Puzzle) error
	// state, if not nil, adds rules that every puzzle of this shape shares.
	state func(*builder)
	// unmarked, if not nil, adds rules for where a puzzle has no clue.
	unmarked func(*builder, []Clue)
}

func clueKeys() []string { return slices.Sorted(maps.Keys(clueKinds)) }

// RuleNames returns the names that a puzzle's Rules may hold, sorted.
func RuleNames() []string { return slices.Sorted(maps.Keys(boardRules)) }

// AddRules adds the named rules that the puzzle does not have yet. Names ignore
// letter case. It adds none if one is unknown or makes no sense on this board.
func (p *Puzzle) AddRules(names ...string) error {
	rules := slices.Clone(p.Rules)
	for _, name := range names {
		name = strings.ToLower(name)
		if err := p.checkRule(name); err != nil {
			return err
		}
		if !slices.Contains(rules, name) {
			rules = append(rules, name)
		}
	}
	p.Rules = rules
	return nil
}

func (p *Puzzle) checkRule(name string) error {
	rule, known := boardRules[name]
	if !known {
		return fmt.Errorf("unknown rule %.40q; did you mean %q?", name, typo.Nearest(name, RuleNames()))
	}
	return p.meets(name, rule.needs)
}

func (p *Puzzle) meets(name string, needs func(*Puzzle) error) error {
	if needs == nil {
		return nil
	}
	if err := needs(p); err != nil {
		return fmt.Errorf("%s needs %w", name, err)
	}
	return nil
}

func (p *Puzzle) kindOf(key string) (clueKind, error) {
	kind, known := clueKinds[key]
	if !known {
		return kind, fmt.Errorf("unknown key %.40q; did you mean %q?", key, typo.Nearest(key, clueKeys()))
	}
	return kind, p.meets(key, kind.needs)
}
