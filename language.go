package clausal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/puzzles"
)

// ParseModel reads a text in the model language, which docs/language.md describes. The
// name is for messages. Params, which may be nil, give values to its params as -D does:
// each is a constant of the language, such as "8" or "[[1,2], [2,3]]". The warnings, and
// any fault in the text, are *InputErrors.
//
// [Parse] and [Read] also read a model, if its first line is "clausal 1".
func ParseModel(ctx context.Context, name, text string, params map[string]string) (p puzzles.Puzzle, warnings []error, err error) {
	return new(Data).ParseModel(ctx, name, text, params)
}

// Values returns the atoms and vars of a model's solution, under names such as "q(0,1)".
// A value is a bool, an int, or the name of a member of an enum. For the solution of any
// other kind of puzzle, Values returns nil.
func Values(s puzzles.Solution) map[string]any {
	if solution, ok := s.(*ground.Solution); ok {
		return maps.Collect(solution.Values())
	}
	return nil
}

// WriteSVG writes the picture that a model's draw statements make of a solution, as
// docs/pictures.md describes. With a nil solution it draws the puzzle alone. A fault in
// a draw statement is an *InputError.
func WriteSVG(ctx context.Context, w io.Writer, p puzzles.Puzzle, s puzzles.Solution) error {
	problem, ok := kind.Can[render.Illustrator](p)
	if !ok || !problem.Draws() {
		return fmt.Errorf("only a model with a draw statement has such a picture: %w", errors.ErrUnsupported)
	}
	marks, err := problem.Marks(ctx, s)
	if err != nil {
		return err
	}
	return render.FigureSVG(w, marks)
}
