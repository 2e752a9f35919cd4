package flatzinc

import (
	"context"

	"github.com/clausal-sat/clausal/model"
)

// The grammar is that of the MiniZinc Handbook, "Specification of FlatZinc". Like other
// solvers, we also take what its older versions wrote: items in any order as long as a
// name is declared before its use, arrays of new variables, and accesses such as xs[2].

type parser struct {
	scanner
	program
	allowance
	names map[string]value
}

func parse(ctx context.Context, text string) *program {
	p := &parser{scanner: scanner{text: text}, allowance: allowance{ctx: ctx}, names: map[string]value{}}
	for p.take(); p.goal == ""; p.expect(";") {
		p.reserve(1, bytesPerItem)
		switch {
		case p.accept("predicate"):
			p.word()
			p.skipBrackets()
		case p.accept("constraint"):
			p.constraint()
		case p.accept("solve"):
			p.solve()
		default:
			p.declaration()
		}
	}
	if p.next.kind != endToken {
		p.unexpected("nothing after the solve item")
	}
	parsed := p.program // a copy, so that the table of names can be freed
	return &parsed
}

func (p *parser) constraint() {
	name := p.word()
	c := call{name: name.text, at: name.at, args: make([]value, 0, 3)}
	p.expect("(")
	p.list(")", func() {
		p.reserve(1, bytesPerPart)
		c.args = append(c.args, p.value())
	})
	p.annotations()
	p.calls = append(p.calls, c)
}

func (p *parser) solve() {
	for p.accept("::") {
		p.searchAnnotation(0)
	}
	switch p.goal = goal(p.next.text); p.goal {
	case satisfy:
		p.take()
	case minimize, maximize:
		p.take()
		at := p.next.at
		if p.objective = p.term(); p.objective.sort > intSort {
			fail(at, "the objective must be an integer")
		}
	default:
		p.unexpected("satisfy, minimize or maximize")
	}
}

// annotations reads past any annotations, and returns what they say about output.
func (p *parser) annotations() (shown bool, axes [][2]int) {
	for p.accept("::") {
		if p.next.kind == stringToken {
			p.take()
			continue
		}
		switch name := p.word(); {
		case name.text == "output_var":
			shown = true
		case name.text == "output_array":
			shown, axes = true, p.axes()
		case p.next.text == "(":
			p.skipBrackets()
		}
	}
	return shown, axes
}

func (p *parser) axes() (axes [][2]int) {
	p.expect("(")
	p.expect("[")
	p.list("]", func() {
		if p.accept("{") {
			p.expect("}")
			axes = append(axes, [2]int{1, 0})
			return
		}
		first := p.integer()
		p.expect("..")
		axes = append(axes, [2]int{first, p.integer()})
	})
	p.expect(")")
	return axes
}

func (p *parser) skipBrackets() {
	p.expect("(")
	for depth := 1; depth > 0; p.take() {
		switch p.next.text {
		case "(":
			depth++
		case ")":
			depth--
		case ";", "":
			p.expect(")")
		}
	}
}

func (p *parser) value() value {
	if !p.accept("[") {
		return p.basicValue()
	}
	array := value{isArray: true}
	p.list("]", func() {
		p.reserve(1, bytesPerPart)
		array.items = append(array.items, p.term())
	})
	return array
}

func (p *parser) term() term {
	start := p.next
	v := p.basicValue()
	if v.isArray {
		fail(start.at, "%.40s is an array, and a single value is needed here", start.text)
	}
	return v.term
}

func (p *parser) basicValue() value {
	switch {
	case p.next.kind == floatToken:
		if p.take(); p.accept("..") {
			p.take()
		}
		return value{term: term{sort: floatSort}}
	case p.next.kind == intToken:
		n := p.integer()
		if p.accept("..") {
			return value{term: p.constantSet(model.Between(n, p.integer()))}
		}
		return value{term: term{n: n, sort: intSort}}
	case p.next.text == "{":
		return value{term: p.constantSet(p.domain())}
	case p.accept("true"):
		return value{term: term{n: 1, sort: boolSort}}
	case p.accept("false"):
		return value{term: term{n: 0, sort: boolSort}}
	case p.next.kind != wordToken:
		p.unexpected("a value")
	}
	return p.named()
}

func (p *parser) named() value {
	name := p.take()
	v, known := p.names[name.text]
	if !known {
		fail(name.at, "%.40s is not declared", name.text)
	}
	if v.isArray && p.accept("[") {
		index := p.integer()
		if p.expect("]"); index < 1 || index > len(v.items) {
			fail(name.at, "%.40s has no entry %d", name.text, index)
		}
		return value{term: v.items[index-1]}
	}
	return v
}

// domain reads a set, as a range or in braces.
func (p *parser) domain() model.Domain {
	if !p.accept("{") {
		low := p.integer()
		p.expect("..")
		return model.Between(low, p.integer())
	}
	var values []int
	p.list("}", func() {
		if p.next.kind == floatToken {
			fail(p.next.at, noFloats)
		}
		p.reserve(1, bytesPerPart)
		values = append(values, p.integer())
	})
	return model.Among(values...)
}

func (p *parser) constantSet(set model.Domain) term {
	p.sets = append(p.sets, set)
	return term{n: len(p.sets) - 1, sort: setSort}
}
