package builtin

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/queens"
)

func init() {
	kind.Register(kind.Kind[*queens.Puzzle]{
		Name: "queens", Parse: kind.Quick(queens.Parse),
		OfSize:    func(n int) (*queens.Puzzle, error) { return queens.Parse(fmt.Sprint("queens ", n)) },
		Abilities: func(*queens.Puzzle) any { return chessboard{} },
	})
}

// A chessboard has the abilities of the queens puzzle.
type chessboard struct{}

// Spell implements write.Speller. Where a board does not fit, it lists the columns.
func (chessboard) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	if columns, ok := r.Solution.(queens.Solution); ok && r.Status == write.Solved {
		switch format {
		case write.Line:
			return appendCells(out, columns, " ", "0", ""), nil
		case write.CSV:
			return appendCells(out, columns, ",", "0", ""), nil
		case write.JSON:
			return write.AppendField(out, "queens", columns), nil
		}
	}
	return write.Plain(out, format, r)
}
