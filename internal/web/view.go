package web

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A view is all that the page needs to show a puzzle of any kind.
type view struct {
	Kind      string        `json:"kind"`
	Text      string        `json:"text"`
	Title     string        `json:"title"`
	Summary   string        `json:"summary"`
	Rules     []string      `json:"rules"`
	Low       int           `json:"low"`
	High      int           `json:"high"`
	Variables []variable    `json:"variables"`
	Givens    values        `json:"givens"`
	Units     [][]model.Var `json:"units"`
	Layout    layout        `json:"layout"`
}

type variable struct {
	Name   string `json:"name"`
	Helper bool   `json:"helper"`
	// Clues name the marks that the cell belongs to, for those who cannot see them.
	Clues []string `json:"clues"`
}

func viewOf(p puzzles.Puzzle) (*view, error) {
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	v := &view{Kind: p.Kind(), Text: p.String(), Summary: p.Kind(), Rules: []string{}, Givens: givensOf(p, m)}
	v.listVariables(m)
	switch p := p.(type) {
	case *sudoku.Puzzle:
		v.describeGrid(p, m)
	case *cryptarithm.Puzzle:
		v.describeSum(p, m)
	default:
		v.Title, v.Layout = p.String(), tileLayout(m, func(string) bool { return false })
	}
	return v, nil
}

func (v *view) listVariables(m *model.Model) {
	v.Low, v.High, v.Units = math.MaxInt, 0, [][]model.Var{}
	for i, domain := range m.Domains() {
		helper := m.IsHelper(model.Var(i))
		v.Variables = append(v.Variables, variable{m.Name(model.Var(i)), helper, []string{}})
		if !helper {
			v.Low, v.High = min(v.Low, domain.Min()), max(v.High, domain.Max())
		}
	}
	v.Low = min(v.Low, v.High)
	for _, rule := range m.Rules() {
		if unit := unitOf(rule); unit != nil {
			v.Units = append(v.Units, unit)
		}
	}
}

func (v *view) describeGrid(p *sudoku.Puzzle, m *model.Model) {
	v.Title, v.Summary, v.Layout = p.Title, summarize(p), gridLayout(p)
	if p.Author != "" {
		v.Summary += " by " + p.Author
	}
	v.Rules = append(v.Rules, v.Layout.Drawing.Notes...)
	if p.Box != (sudoku.Box{}) && !p.Samurai {
		v.Rules = slices.Insert(v.Rules, 0, fmt.Sprintf("Each row, column and box holds 1 to %d.", p.Size))
	}
	firstMark := model.Clue(len(m.Clues()) - len(p.Clues)) // the givens come first
	for _, rule := range m.Rules() {
		if !rule.Implied && len(rule.Clues) == 1 && rule.Clues[0] >= firstMark {
			v.noteClue(m.Clues()[rule.Clues[0]], rule.Constraint.Scope())
		}
	}
}

// noteClue lists a clue for its cells. A clue may be several rules in a row.
func (v *view) noteClue(name string, cells []model.Var) {
	for _, cell := range cells {
		if x := &v.Variables[cell]; len(x.Clues) == 0 || x.Clues[len(x.Clues)-1] != name {
			x.Clues = append(x.Clues, name)
		}
	}
}

// summarize names a grid's kind, as in "9×9 killer, diagonal".
func summarize(p *sudoku.Puzzle) string {
	var traits []string
	if p.Samurai {
		traits = append(traits, "samurai")
	}
	if p.Regions != nil {
		traits = append(traits, "jigsaw")
	}
	for _, clue := range p.Clues {
		if trait := strings.Replace(clue.Key, "cage", "killer", 1); !slices.Contains(traits, trait) {
			traits = append(traits, trait)
		}
	}
	switch traits = append(traits, p.Rules...); {
	case len(traits) == 0:
		traits = []string{"sudoku"}
	case len(traits) > 3:
		traits = []string{"variant sudoku"}
	}
	return fmt.Sprintf("%d×%[1]d %s", p.Size, strings.Join(traits, ", "))
}
