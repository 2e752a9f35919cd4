// Package render draws puzzles. A puzzle first becomes a Drawing: a plain list
// of shapes that knows nothing of Sudoku. SVG, PDF and the browser all paint
// that one description.
package render

import (
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
)

// Version is the version of the Drawing format.
const Version = 1

// A Drawing is a list of shapes, to be painted in order. For a board the unit
// is one cell: r1c1 is the square from (0,0) to (1,1), x runs right and y down.
type Drawing struct {
	Version int `json:"version"`
	// Bounds holds every shape. It starts below 0 where clues stand outside.
	Bounds Rect    `json:"bounds"`
	Shapes []Shape `json:"shapes"`
	// Notes state, a sentence each, the rules that go beyond classic Sudoku.
	Notes []string `json:"notes,omitempty"`
}

// A Rect is an upright rectangle.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// A Point is an x and a y.
type Point [2]float64

// A Kind says what a shape is, and so which of its fields count.
type Kind string

// The kinds of shape.
const (
	Line    Kind = "line"    // through Points, with round ends and corners
	Polygon Kind = "polygon" // through Points and back, with sharp corners
	Circle  Kind = "circle"  // of Radius, around Points[0]
	Text    Kind = "text"    // with its baseline at Points[0], painted in Fill
)

// An Anchor says which part of a text stands at its point.
type Anchor string

// The anchors, named as SVG names them.
const (
	Start  Anchor = "start"
	Middle Anchor = "middle"
	End    Anchor = "end"
)

// A Shape is one thing to paint.
type Shape struct {
	Kind   Kind    `json:"kind"`
	Layer  Layer   `json:"layer"`
	Points []Point `json:"points"`
	Radius float64 `json:"radius,omitempty"`
	// Fill and Stroke are empty for none.
	Fill   Role `json:"fill,omitempty"`
	Stroke Role `json:"stroke,omitempty"`
	// Width is that of the stroke. Dash, if not 0, is the length of its dashes
	// and of the gaps between them.
	Width float64 `json:"width,omitempty"`
	Dash  float64 `json:"dash,omitempty"`

	Text   string  `json:"text,omitempty"`
	Size   float64 `json:"size,omitempty"` // the font's size
	Bold   bool    `json:"bold,omitempty"`
	Anchor Anchor  `json:"anchor,omitempty"`
}

// A Layer groups shapes, so that a game can paint between them or leave out
// the values. Shapes are sorted by layer.
type Layer int

// The layers, from the bottom up.
const (
	Shading Layer = iota // tinted cells
	Lines                // thermometers, arrows and other lines through cells
	Grid                 // the borders of cells, boxes and regions
	Marks                // cages, dots, and clues outside the grid
	Values               // givens, and the values of a solution
)

// A Role says what a colour is for. Whoever paints chooses the colour.
type Role string

// The roles.
const (
	Paper     Role = "paper"      // the background
	Ink       Role = "ink"        // box borders, givens, cages, text
	Faint     Role = "faint"      // cell borders, arrows, small print
	Answer    Role = "answer"     // the values of a solution
	Shade     Role = "shade"      // windows and extra regions
	Grey      Role = "grey"       // thermometers, even and odd cells
	White     Role = "white"      // a white dot, which is light in any theme
	Black     Role = "black"      // a black dot, which is dark in any theme
	Green     Role = "green"      // whispers
	Purple    Role = "purple"     // renban lines
	Blue      Role = "blue"       // region-sum lines
	Orange    Role = "orange"     // entropic lines
	Yellow    Role = "yellow"     // nabner lines
	Teal      Role = "teal"       // modular lines
	Violet    Role = "violet"     // zippers
	RedShade  Role = "red-shade"  // column indexers
	BlueShade Role = "blue-shade" // row indexers, clones
)

var roleColours = map[Role]uint32{
	Paper:     0xffffff,
	White:     0xffffff,
	Faint:     0x6b6b6b,
	Answer:    0x2b4f8c,
	Shade:     0xe6e6e6,
	Grey:      0xc9c9c9,
	Green:     0x8fd694,
	Purple:    0xd9b3ee,
	Blue:      0x8cc4ee,
	Orange:    0xffc68f,
	Yellow:    0xecdc7a,
	Teal:      0x6fcfcf,
	Violet:    0xa58ae0,
	RedShade:  0xfbd9d9,
	BlueShade: 0xd6e8fa,
}

// colour returns the role's colour on paper, as 0xRRGGBB.
func (r Role) colour() uint32 {
	if colour, ok := roleColours[r]; ok {
		return colour
	}
	own, _ := strconv.ParseUint(strings.TrimPrefix(string(r), "#"), 16, 32) // see rgb; any other is black
	return uint32(own)
}

// digitHeight is the height of a digit, as a share of the font's size.
const digitHeight = 0.72

// label returns a text whose digits are centred on a point.
func label(text string, centre Point, size float64) Shape {
	at := centre.plus(Point{0, size * digitHeight / 2})
	return Shape{Kind: Text, Points: []Point{at}, Text: text, Size: size, Anchor: Middle, Fill: Ink}
}

func line(stroke Role, width float64, points ...Point) Shape {
	return Shape{Kind: Line, Points: points, Stroke: stroke, Width: width}
}

func disc(fill Role, centre Point, radius float64) Shape {
	return Shape{Kind: Circle, Points: []Point{centre}, Radius: radius, Fill: fill}
}

func block(fill Role, r Rect) Shape {
	right, bottom := r.X+r.Width, r.Y+r.Height
	return Shape{Kind: Polygon, Fill: fill, Points: []Point{{r.X, r.Y}, {right, r.Y}, {right, bottom}, {r.X, bottom}}}
}

func (s Shape) edged(stroke Role, width float64) Shape {
	s.Stroke, s.Width = stroke, width
	return s
}

// place adds the shapes of another drawing, scaled, with the top left corner
// of its bounds at a point.
func (d *Drawing) place(other *Drawing, at Point, scale float64) {
	corner := Point{other.Bounds.X, other.Bounds.Y}
	for _, s := range other.Shapes {
		s.Points = lists.Map(s.Points, func(p Point) Point { return at.plus(p.minus(corner).times(scale)) })
		s.Radius, s.Width, s.Dash, s.Size = s.Radius*scale, s.Width*scale, s.Dash*scale, s.Size*scale
		d.Shapes = append(d.Shapes, s)
	}
}
