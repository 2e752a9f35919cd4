package builtin

import (
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func init() {
	kind.Register(kind.Kind[*sudoku.Puzzle]{
		Name: "sudoku", Parse: kind.Quick(parseGrid), OfSize: sudoku.New,
		Abilities: func(p *sudoku.Puzzle) any { return grid{p} },
	})
}

// currentRulesMark ends the text in a DIMACS header if sudoku.ParseStored might read it
// otherwise. The files that need ParseStored have no mark.
const currentRulesMark = "\n# clausal: rules 2"

var changedRule = source.Pattern(`(?m)^(entropic|require|define):`)

func parseGrid(text string) (*sudoku.Puzzle, error) {
	if changedRule().MatchString(text) && !strings.Contains(text, currentRulesMark) {
		return sudoku.ParseStored(text)
	}
	return sudoku.Parse(text)
}

// A grid is a Sudoku with its abilities.
type grid struct{ *sudoku.Puzzle }

// HeaderText implements header.Marked.
func (p grid) HeaderText() string {
	text := p.String()
	if changedRule().MatchString(text) {
		text += currentRulesMark
	}
	return text
}

// IsHuge implements sat.MayBeHuge. The extended encoding of 25x25 has 752,500 clauses, and
// that of 36x36 over three million.
func (p grid) IsHuge() bool { return p.Size > 25 }

// ClassicCells implements classic.Grid.
func (p grid) ClassicCells() (cells [81]byte, ok bool) {
	if p.Size != 9 || !p.Classic() || p.Validate() != nil {
		return cells, false
	}
	for at := range cells {
		cells[at] = byte(p.Givens[at/9][at%9])
	}
	return cells, true
}

// ShowsFailure implements write.ShowsFailure: the grid comes back all zeros.
func (grid) ShowsFailure() {}

// Caption implements render.Drawer.
func (p grid) Caption() render.Caption {
	return render.Caption{Title: p.Title, Author: p.Author, Collection: "Sudoku"}
}

// Picture implements render.Drawer.
func (p grid) Picture(solution puzzles.Solution) *render.Drawing {
	if s, ok := solution.(*sudoku.Solution); ok {
		return render.Sudoku(p.Puzzle, s.Grid)
	}
	return render.Sudoku(p.Puzzle, nil)
}
