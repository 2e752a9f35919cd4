package language

// A Drawing is what follows the word draw: shapes, for each pass through its loops that
// meets its condition.
type Drawing struct {
	Shapes []Shape
	// Loops has them as an OpFor with no body, or is nil. Where is the condition of a
	// drawing that has no loops, or nil.
	Loops, Where *Expr
}

// A Shape is written as in "thin red line(a, b)".
type Shape struct {
	Styles []Name
	Name   Name
	Args   []*Expr
}

// Draw is the keyword of a statement that has a Drawing.
const Draw = "draw"

// startsDrawing takes the word draw only before another name, where it can be no atom.
func (p *modelParser) startsDrawing() bool {
	return p.peek().text == Draw && p.words[1].kind == nameWord && p.take(nameWord)
}

func (p *modelParser) drawing() *Drawing {
	d := &Drawing{Shapes: commaList(p, p.shape)}
	if w := p.peek(); p.take("for") {
		d.Loops = p.node(OpFor, w)
		d.Loops.Loops = p.loops()
	} else if p.take("where") {
		d.Where = p.expression()
	}
	return d
}

func (p *modelParser) shape() (s Shape) {
	for s.Name = p.name(); p.peek().kind == nameWord; s.Name = p.name() {
		s.Styles = append(s.Styles, s.Name)
	}
	p.need("(")
	s.Args = p.arguments(")")
	return s
}
