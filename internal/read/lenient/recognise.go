package lenient

import (
	"errors"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/fpuzzles"
	"github.com/clausal-sat/clausal/internal/read/hodoku"
	"github.com/clausal-sat/clausal/internal/read/killertext"
	"github.com/clausal-sat/clausal/internal/read/link"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file tells package read what this reader would make of a line.

var fileName = source.Pattern(`^[^=<>]*[^.\d]\.[A-Za-z]\w{0,9}$|^[^=<>+]*\d\.[A-Za-z]\w{1,9}$`)

// Recognises reports whether a short text is more likely a puzzle, perhaps a
// malformed one, than the name of a file.
func Recognises(arg string) bool {
	const fewestCells = 12 // a 4x4 grid with a row missing; fewer digits may be a date
	row := gridtext.Split(lineOf(arg))
	switch {
	case strings.Contains(arg, "\n") || isLink(arg) || hodoku.Detect(arg) || killertext.Detect(arg) || isEquation(row.Text):
		return true
	case fileName().MatchString(arg) && row.Width() < 9*9:
		return false
	}
	return row.Kind == gridtext.Whole || row.Kind == gridtext.Cells && row.Width() >= fewestCells || queensPattern().MatchString(arg) ||
		strings.Contains(row.Text, "+") || strings.HasPrefix(arg, "[") || strings.HasPrefix(arg, "{")
}

// MayBePuzzle reports whether a line may be a puzzle, or part of one.
func MayBePuzzle(row gridtext.Row) bool {
	return row.Kind == gridtext.Cells || row.Kind == gridtext.Whole || IsKeyLine(row.Text) || strings.ContainsAny(row.Text, "{+") ||
		isEquation(row.Text) || isLink(row.Text) || queensPattern().MatchString(row.Content())
}

// IsKeyLine reports whether a line starts with a key of the puzzle file.
func IsKeyLine(line string) bool {
	return slices.Contains(fileKeys, keyOf(gridtext.Row{Line: lineOf(line)}))
}

func isLink(text string) bool {
	_, _, err := link.Text(text)
	return !errors.Is(err, link.ErrNoPuzzle) || fpuzzles.Detect(text)
}
