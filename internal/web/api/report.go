package api

import (
	"context"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A report is what a model says of a solution, beside its values.
type report struct {
	Shown   []sheet.Table   `json:"shown,omitempty"`
	Broken  []ground.Breach `json:"broken,omitzero"`
	Picture string          `json:"picture,omitempty"`
	// Fault is one in a show or draw statement. The solution holds all the same.
	Fault *fault `json:"fault,omitempty"`
}

// A planned solution has tables of its own, and may break preferences.
type planned interface {
	Shows() bool
	Tables() ([]sheet.Table, error)
	Broken() []ground.Breach
}

func reportOn(ctx context.Context, p puzzles.Puzzle, values model.Assignment) (r report) {
	solution, err := p.Solution(values)
	if plan, ok := solution.(planned); ok {
		if r.Broken = plan.Broken(); plan.Shows() {
			r.Shown, err = plan.Tables()
		}
	}
	if err == nil {
		// The best solution may come just as the time runs out. The model's limits bound the drawing.
		r.Picture, err = pictureOf(context.WithoutCancel(ctx), p, solution)
	}
	if err != nil {
		r.Fault = faultOf(err)
	}
	return r
}

// pictureOf returns an SVG, or "" for a problem that draws nothing.
func pictureOf(ctx context.Context, p puzzles.Puzzle, solution puzzles.Solution) (string, error) {
	illustrator, ok := kind.Can[render.Illustrator](p)
	if !ok || !illustrator.Draws() {
		return "", nil
	}
	marks, err := illustrator.Marks(ctx, solution)
	if err != nil {
		return "", err
	}
	var svg strings.Builder
	err = render.FigureSVG(&svg, marks)
	return svg.String(), err
}
