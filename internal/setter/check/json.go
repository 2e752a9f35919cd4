package check

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A Summary is a report in the puzzle's own terms, ready for encoding/json.
type Summary struct {
	Verdict Verdict `json:"verdict"`
	// Unapplied are the puzzle's rules that the verdict takes no account of.
	Unapplied []string `json:"unapplied,omitempty"`
	// A grid puzzle has Grids, and any other has Solutions: one, or two of several.
	Grids     [][][]*int `json:"grids,omitempty"`
	Solutions []string   `json:"solutions,omitempty"`

	Conflict []NamedClue    `json:"conflict,omitzero"`
	Suspects []NamedSuspect `json:"suspects,omitzero"`

	// Differences are where the two solutions differ, as givens of the first.
	Differences []NamedClue `json:"differences,omitzero"`
	Common      []NamedClue `json:"common,omitzero"`
	Additions   []NamedClue `json:"additions,omitzero"`

	Redundant []NamedClue `json:"redundant,omitzero"`
}

// A NamedClue is a clue as its user would write it, with its cells as [row, column].
type NamedClue struct {
	Clue  string   `json:"clue"`
	Cells [][2]int `json:"cells,omitempty"`
	// Instances are set if the clue is a rule with loops. They are those at fault, or
	// those of which any one can go.
	Instances []string `json:"instances,omitempty"`
}

// A NamedSuspect is a Suspect in a Summary.
type NamedSuspect struct {
	NamedClue
	Unique      bool         `json:"unique"`
	Removed     Verdict      `json:"removed"`
	Corrections []Correction `json:"corrections"`
}

// Summary returns the report in the puzzle's own terms.
func (r *Report) Summary() (Summary, error) {
	s := Summary{Verdict: r.Verdict, Unapplied: answer.Unapplied(r.Model)}
	for _, values := range r.Solutions {
		solution, err := r.Puzzle.Solution(values)
		if err != nil {
			return s, err
		}
		if board, ok := kind.Can[Board](r.Puzzle); ok {
			s.Grids = append(s.Grids, board.Rows(values))
		} else {
			s.Solutions = append(s.Solutions, solution.String())
		}
	}
	s.Conflict, s.Redundant = r.namedClues(r.Conflict), r.namedClues(r.Redundant)
	for i, rule := range s.Redundant {
		if slices.Contains(r.RedundantRules, rule.Clue) {
			s.Redundant[i].Instances = nil // all of them can go at once
		}
	}
	s.Suspects = mapIfAsked(r.Suspects, func(suspect Suspect) NamedSuspect {
		return NamedSuspect{r.namedClue(suspect.Clue), suspect.Unique(), suspect.Removed, append([]Correction{}, suspect.Corrections...)}
	})
	s.Differences = mapIfAsked(r.differences(), r.namedValue)
	s.Common, s.Additions = mapIfAsked(r.Common, r.namedValue), mapIfAsked(r.Additions, r.namedValue)
	return s, nil
}

// mapIfAsked keeps nil as nil. That stands for a question which was not asked, and leaves its
// field out, where an empty list is an answer.
func mapIfAsked[From, To any](items []From, f func(From) To) []To {
	if items == nil {
		return nil
	}
	return lists.Map(items, f)
}

func (r *Report) differences() (vars []model.Var) {
	for v := range model.Var(r.Model.NumVars()) {
		if r.Verdict == Several && !r.Model.IsHelper(v) && r.Solutions[0][v] != r.Solutions[1][v] {
			vars = append(vars, v)
		}
	}
	return vars
}

// namedClues names each clue, or each rule if the clues are instances of rules.
func (r *Report) namedClues(clues []model.Clue) []NamedClue {
	rules, grouped := kind.Can[Grouped](r.Puzzle)
	if !grouped || len(clues) == 0 {
		return mapIfAsked(clues, r.namedClue)
	}
	return mapIfAsked(byRule(rules, clues), func(instances []model.Clue) NamedClue {
		rule := NamedClue{Clue: rules.RuleOf(instances[0])}
		for _, clue := range instances {
			if name := r.Model.Clues()[clue]; name != rule.Clue {
				rule.Instances = append(rule.Instances, name)
			}
		}
		return rule
	})
}

func (r *Report) namedClue(clue model.Clue) NamedClue {
	return r.named(r.Model.Clues()[clue], Scope(r.Model, clue)...)
}

// namedValue names a variable's value in the first solution as a given.
func (r *Report) namedValue(v model.Var) NamedClue {
	value := r.Solutions[0][v]
	// A member that is a text goes by that. Its number is only its place, and may be another member's name.
	if rules, ok := kind.Can[Grouped](r.Puzzle); ok {
		if given := rules.Given(v, value); strings.HasSuffix(given, `"`) {
			return r.named(given, v)
		}
	}
	return r.named(givenName(r.Model, v, value), v)
}

func (r *Report) named(name string, vars ...model.Var) NamedClue {
	named := NamedClue{Clue: name}
	for _, v := range vars {
		if cell := meta.PositionOf(r.Model, v); cell.IsCell() {
			named.Cells = append(named.Cells, [2]int{cell.Row, cell.Column})
		}
	}
	return named
}
