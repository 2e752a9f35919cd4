package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Describe implements view.Describer.
func (p grid) Describe(v *view.View, _ *model.Model) {
	v.Title, v.Summary, v.Layout = p.Title, summarize(p.Puzzle), p.layout()
	for i := len(p.Cells()); i < len(v.Variables); i++ {
		v.Variables[i].Helper = true // the board has no place for it, so a player need not fill it in
	}
	if p.Author != "" {
		v.Summary += " by " + p.Author
	}
	if p.Box != (sudoku.Box{}) && !p.Samurai {
		v.Rules = append(v.Rules, fmt.Sprintf("Each row, column and box holds 1 to %d.", p.Size))
	}
	v.Rules = append(v.Rules, v.Layout.Drawing.Notes...)
}

func (p grid) layout() view.Layout {
	l := view.NewLayout()
	for v, cell := range p.Cells() {
		l.Place(cell.Row, cell.Column, model.Var(v))
	}
	l.Drawing = render.Sudoku(p.Puzzle, nil)
	l.Drawing.Shapes = slices.DeleteFunc(l.Drawing.Shapes, func(s render.Shape) bool { return s.Layer == render.Values })
	return l
}

// WithGivens implements view.Editable.
func (p grid) WithGivens(givens []int) (puzzles.Puzzle, error) {
	changed := *p.Puzzle
	changed.Givens = p.Grid(givens)
	return &changed, changed.Validate()
}

// PairBytes estimates the model before it is built. A clue such as a renban has a rule
// for each pair of its cells, with a word for each value, so a short text can state a huge model.
func (p grid) PairBytes(perRule int) (n int) {
	for _, clue := range p.Clues {
		n += len(clue.Cells) * len(clue.Cells) / 2 * (perRule + 16*p.Size)
	}
	return n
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
