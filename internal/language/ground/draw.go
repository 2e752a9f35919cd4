package ground

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/figure"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/lists"
)

// This file checks a draw statement when the model is loaded. It is evaluated only when a
// picture is wanted (marks.go), so it costs the other commands nothing.

// A shapeKind says how a shape is written.
type shapeKind struct {
	usage string
	// It has from least to most arguments. A place is one argument or two.
	least, most int
	// styles are the words that may come before it, and "COLOUR" stands for every colour.
	styles string
}

var shapeKinds = map[figure.Shape]shapeKind{
	figure.Grid:   {"grid(ROWS, COLUMNS)", 2, 2, "COLOUR bold"},
	figure.Shade:  {"shade(r, c) or shade(r, c, KEY)", 1, 3, "COLOUR"},
	figure.Circle: {"circle(r, c) or circle(r, c, KEY)", 1, 3, "COLOUR small"},
	figure.Text:   {"text(r, c, LABEL)", 2, 3, "COLOUR bold small top bottom left right"},
	figure.Line:   {"line(r, c, r2, c2) or line(r, c, r2, c2, KEY)", 1, 5, "COLOUR thin double"},
	figure.Edge:   {"edge(r, c, r2, c2) or edge(r, c, r2, c2, KEY)", 1, 5, "COLOUR thin double"},
	figure.Dot:    {"dot(r, c)", 1, 2, "COLOUR"},
	figure.Bar:    {"bar(ROW, START, LENGTH), which a LABEL and a KEY may follow", 3, 5, "COLOUR"},
	figure.Title:  {"title(LABEL)", 1, 1, ""},
}

// A drawing is a draw statement with its names looked up.
type drawing struct {
	shapes []shape
	// It has a nest, a condition or neither. varies says that they mention a variable.
	nest   *nest
	where  *node
	varies bool
}

// A shape is a node that stands at its name, and has its arguments.
type shape struct {
	*node
	kind  figure.Shape
	style figure.Style
}

func (g *grounder) resolveDrawing(src *language.Source, written *language.Drawing) (d drawing) {
	g.forSolution(func() {
		if written.Loops != nil {
			d.nest = g.resolveLoops(written.Loops)
			d.varies = d.nest.varies()
		} else if written.Where != nil {
			d.where = g.resolve(written.Where)
			d.varies = d.where.varies
		}
		for _, s := range written.Shapes {
			d.shapes = append(d.shapes, g.resolveShape(src, s))
		}
	})
	return d
}

func (g *grounder) resolveShape(src *language.Source, written language.Shape) shape {
	name := written.Name
	kind, known := shapeKinds[figure.Shape(name.Text)]
	if !known {
		names := lists.Map(slices.Sorted(maps.Keys(shapeKinds)), func(s figure.Shape) string { return string(s) })
		src.Fail(name.At, "there is no shape %s; the shapes are %s", name.Text, strings.Join(names, ", "))
	}
	if len(written.Args) < kind.least || len(written.Args) > kind.most {
		src.Fail(name.At, "expected %s", kind.usage)
	}
	s := shape{node: g.resolve(&language.Expr{Op: language.OpList, At: name.At, Source: src, Args: written.Args}), kind: figure.Shape(name.Text)}
	allowed := strings.Fields(strings.Replace(kind.styles, "COLOUR", strings.Join(figure.Colours, " "), 1))
	for _, word := range written.Styles {
		style := word.Text
		if style == "gray" {
			style = "grey"
		}
		if !slices.Contains(allowed, style) {
			src.Fail(word.At, "%s is no style of %s, which may be: %s", word.Text, name.Text, cmp.Or(strings.Join(allowed, ", "), "nothing else"))
		}
		if !setStyle(&s.style, style) {
			src.Fail(word.At, "%s contradicts a word before it", word.Text)
		}
	}
	return s
}

// setStyle reports false if what the word sets was set already.
func setStyle(s *figure.Style, word string) bool {
	switch word {
	case "bold":
		s.Bold = true
	case "double":
		s.Double = true
	case "small":
		s.Small = true
	case "thin":
		s.Thin = true
	case "top":
		return setOnce(&s.Down, -1)
	case "bottom":
		return setOnce(&s.Down, 1)
	case "left":
		return setOnce(&s.Right, -1)
	case "right":
		return setOnce(&s.Right, 1)
	default:
		return setOnce(&s.Colour, word)
	}
	return true
}

func setOnce[T comparable](field *T, value T) bool {
	*field = cmp.Or(*field, value)
	return *field == value
}
