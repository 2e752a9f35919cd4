package ground

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/figure"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// The limits on a picture. A grid counts as a mark for each of its lines.
const (
	maxMarks = 200_000
	maxPlace = 10_000 // from row and column 0
	maxTime  = 1_000_000_000_000_000
	maxLabel = 1000 // bytes
)

// Draws reports whether the model has a draw statement.
func (p *Problem) Draws() bool { return len(p.drawings) > 0 }

// Marks evaluates the draw statements. The solution is a *Solution of this problem, or nil
// for only the marks that mention no variable.
func (p *Problem) Marks(ctx context.Context, solution puzzles.Solution) ([]figure.Mark, error) {
	s, solved := solution.(*Solution)
	if solution != nil && (!solved || s.problem.src != p.src) {
		return nil, errors.New("the solution is not one of this model")
	}
	if !solved { // len may still go through a list of variables
		s = &Solution{values: make(model.Assignment, p.model.NumVars())}
	}
	var pen pen
	err := p.atSolution(ctx, s.values, func(g *grounder) {
		pen.grounder = g
		for _, d := range p.drawings {
			pass := func() {
				for _, s := range d.shapes {
					if solved || !s.varies {
						pen.draw(s, d.varies || s.varies)
					} else {
						pen.tryConstants(s)
					}
				}
			}
			switch {
			case d.varies && !solved:
			case d.nest != nil:
				g.run(d.nest, pass)
			case d.where == nil || g.condition(d.where):
				pass()
			}
		}
	})
	if solved {
		pen.marks = append(pen.marks, s.warningOfBreaches()...)
	}
	return pen.marks, err
}

// warningOfBreaches keeps the picture of a relaxed model from passing for a sound plan.
func (s *Solution) warningOfBreaches() []figure.Mark {
	hard := slices.DeleteFunc(s.Broken(), func(b Breach) bool { return !b.Hard })
	if len(hard) == 0 {
		return nil
	}
	text := "This is no solution: it breaks " + english.Count(len(hard), "instance") + " of the rules."
	return []figure.Mark{{Shape: figure.Note, Label: figure.Label{Text: text}, Solved: true}}
}

// A pen gathers marks.
type pen struct {
	*grounder
	marks []figure.Mark
	size  int
	// shape is the one at hand, and rest has the values of its arguments that are still to read.
	shape shape
	rest  []value
}

func (p *pen) draw(s shape, solved bool) {
	p.shape, p.rest = s, p.items(s.node)
	m := figure.Mark{Shape: s.kind, Style: s.style, Solved: solved}
	switch s.kind {
	case figure.Grid:
		m.From.Row, m.To.Row = p.extent()
		m.From.Column, m.To.Column = p.extent()
		p.size += max(m.To.Row-m.From.Row, 0) + max(m.To.Column-m.From.Column, 0)
	case figure.Shade, figure.Circle:
		m.From, m.Key = p.cell(), p.optionalLabel()
	case figure.Dot:
		m.From = p.cell()
	case figure.Text:
		m.From, m.Label = p.cell(), p.labelOf(p.next())
	case figure.Line, figure.Edge:
		m.From, m.To, m.Key = p.cell(), p.cell(), p.optionalLabel()
	case figure.Bar:
		m.Row, m.Start = p.labelOf(p.next()), p.bounded(p.next(), "a time", -maxTime, maxTime)
		m.End = m.Start + p.bounded(p.next(), "a length", 0, maxTime)
		if m.Label = p.optionalLabel(); len(p.rest) > 0 {
			m.Key = p.optionalLabel()
		} else if s.style.Colour == "" {
			m.Key = m.Label
		}
	case figure.Title:
		m.Label = p.labelOf(p.next())
	}
	if len(p.rest) > 0 {
		p.fail(s.node, "expected %s", shapeKinds[s.kind].usage)
	}
	if m.Key.Text != "" && s.style.Colour != "" {
		p.fail(s.node, "this has both the colour %s and a key that picks one", s.style.Colour)
	}
	if p.size++; p.size > maxMarks {
		s.Source.Fail(s.At, "the picture is too large: with this, it has more than the limit of %d marks", maxMarks)
	}
	p.spend(s.node, budget{terms: 16}) // a mark and its part of the picture are about as large
	p.marks = append(p.marks, m)
}

// tryConstants finds a slip such as a misspelt column in a shape that must wait for a solution.
func (p *pen) tryConstants(s shape) {
	for _, arg := range s.args {
		if !arg.varies {
			p.evaluate(arg)
		}
	}
}

func (p *pen) next() (v value) {
	if len(p.rest) == 0 {
		p.fail(p.shape.node, "expected %s", shapeKinds[p.shape.kind].usage)
	}
	v, p.rest = p.rest[0], p.rest[1:]
	return v
}

// cell reads a row and a column, which may come as a pair. So may two cells.
func (p *pen) cell() figure.Place {
	for len(p.rest) > 0 && p.rest[0].isSequence() {
		pair := p.next()
		p.expect(p.shape.node, pair, pair.length() == 2, "a row and a column")
		p.rest = append([]value{p.item(pair, 0), p.item(pair, 1)}, p.rest...)
	}
	return figure.Place{Row: p.bounded(p.next(), "a row", -maxPlace, maxPlace), Column: p.bounded(p.next(), "a column", -maxPlace, maxPlace)}
}

// extent reads the first and the last of a range of rows or columns.
func (p *pen) extent() (first, last int) {
	v := p.next()
	l, ok := v.ref.(*list)
	p.expect(p.shape.node, v, ok && l.isRange(), "a range such as 1..9, or an enum")
	return p.bounded(l.first, "a row or a column", -maxPlace, maxPlace), p.bounded(l.item(l.length-1), "a row or a column", -maxPlace, maxPlace)
}

func (p *pen) known(v value) value {
	if v = p.workedOut(v); v.kind == isInteger {
		p.fail(p.shape.node, "an argument of %s has no value: it divides by zero, or its index is out of range", p.shape.kind)
	}
	return v
}

func (p *pen) bounded(v value, what string, least, most int) int {
	v = p.known(p.settle(p.shape.node, v))
	if p.expect(p.shape.node, v, v.isConstant(), what); v.n < least || v.n > most {
		p.fail(p.shape.node, "%s must be from %d to %d, not %d", what, least, most, v.n)
	}
	return v.n
}

func (p *pen) optionalLabel() figure.Label {
	if len(p.rest) == 0 {
		return figure.Label{}
	}
	return p.labelOf(p.next())
}

// labelOf spells a value, and a list as its items with spaces between them.
func (p *pen) labelOf(v value) (label figure.Label) {
	switch v = p.known(v); {
	case v.isSequence():
		for i := range v.length() {
			p.spend(p.shape.node, budget{steps: 1})
			item := p.labelOf(p.item(v, i))
			label = figure.Label{Text: strings.TrimSpace(label.Text + " " + item.Text), Rank: append(label.Rank, item.Rank...)}
			if len(label.Text) > maxLabel {
				break
			}
		}
	case v.kind == isCell:
		label = p.cellLabel(v)
	case v.isTextual():
		label.Text = v.text()
	default:
		label = figure.Label{Text: string(p.appendValue(nil, v, math.MaxInt)), Rank: []int{v.n}}
	}
	if len(label.Text) > maxLabel {
		p.fail(p.shape.node, "a label has up to %d bytes", maxLabel)
	}
	return label
}

// cellLabel gives a cell the label of the member or the number that it stands for, if any.
func (p *pen) cellLabel(v value) figure.Label {
	c := v.ref.(*cell).sound()
	if c.isInteger {
		return figure.Label{Text: c.key, Rank: []int{c.number}}
	}
	if enums := p.enumsWith(v); len(enums) > 0 {
		return p.labelOf(p.asMember(p.shape.node, v, enums[0]))
	}
	return figure.Label{Text: c.text}
}
