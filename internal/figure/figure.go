// Package figure has what a model's draw statements come to: marks on the cells of a grid,
// and bars on a time axis. Package ground makes them, and package render lays them out.
package figure

// A Shape is what is drawn. It is the word of the model language.
type Shape string

// The shapes. Corner (r, c) is the top left corner of cell (r, c).
const (
	Shade  Shape = "shade"  // fills the cell From
	Grid   Shape = "grid"   // borders the cells from From to To
	Line   Shape = "line"   // joins the centres of the cells From and To
	Edge   Shape = "edge"   // joins the corners From and To
	Dot    Shape = "dot"    // lies on the corner From
	Circle Shape = "circle" // lies in the cell From
	Text   Shape = "text"   // writes Label in the cell From
	Bar    Shape = "bar"    // lies in Row from the time Start to End, and holds Label
	Title  Shape = "title"  // heads the picture with Label
	Note   Shape = "note"   // puts Label below the picture; no statement draws it
)

// A Place is a cell or a corner. Rows count downwards.
type Place struct{ Row, Column int }

// A Label is a value as people read it.
type Label struct {
	Text string
	// Rank orders labels: it has each number that is spelled, and each member's place in its enum.
	Rank []int
}

// A Mark is one shape. Which of its fields count is said at the shapes.
type Mark struct {
	Shape    Shape
	From, To Place
	Label    Label

	Row        Label
	Start, End int

	Style
	// Key, unless it is empty, picks the colour: equal keys get the same one.
	Key Label
	// Solved is set if the mark depends on the solution.
	Solved bool
}

// A Style is what the words before a shape say.
type Style struct {
	// Colour is one of Colours, or "" for the shape's own.
	Colour                    string
	Bold, Double, Small, Thin bool
	// Down and Right are -1, 0 or 1, and move a text to that side of its cell.
	Down, Right int
}

// Colours are those that have a name.
var Colours = []string{"black", "white", "grey", "red", "orange", "yellow", "green", "blue", "purple"}
