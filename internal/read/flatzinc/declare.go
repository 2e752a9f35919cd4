package flatzinc

import (
	"cmp"
	"fmt"

	"github.com/clausal-sat/clausal/model"
)

const noFloats = "Clausal has integers, Booleans and sets, but no floats; scale the model's floats to integers"

// mostVariables keeps a short declaration, of an array or a set, from filling the memory.
const mostVariables = 10_000_000

// A declaredType is the part of a declaration before its colon.
type declaredType struct {
	shape
	length int
	domain model.Domain
}

func (p *parser) declaration() {
	t := p.declaredType()
	p.expect(":")
	name := p.word()
	if _, taken := p.names[name.text]; taken {
		fail(name.at, "%.40s is declared twice", name.text)
	}
	if t.isVar && t.sort == floatSort {
		fail(name.at, "%.40s is a float variable. %s", cmp.Or(variable{name: name.text}.authorsName(), "this"), noFloats)
	}
	shown, axes := p.annotations()
	var v value
	if t.isVar && p.next.text != "=" {
		v = p.newVariables(name, t)
	} else {
		p.expect("=")
		v = p.assigned(name, t)
	}
	p.names[name.text] = v
	if shown {
		p.show(name, axes, v)
	}
}

func (p *parser) declaredType() (t declaredType) {
	if t.isArray = p.accept("array"); t.isArray {
		for _, expected := range []string{"[", "1", ".."} {
			p.expect(expected)
		}
		t.length = max(p.integer(), 0)
		p.expect("]")
		p.expect("of")
	}
	t.isVar, t.sort, t.domain = p.accept("var"), intSort, anyInteger
	if p.accept("set") {
		p.expect("of")
		t.sort = setSort
	}
	switch {
	case p.accept("int"):
	case t.sort == intSort && p.accept("bool"):
		t.sort, t.domain = boolSort, model.Range(0, 1)
	case p.accept("float"):
		t.sort = floatSort
	case p.next.kind == floatToken:
		t.sort = p.term().sort
	case p.next.kind == intToken || p.next.text == "{":
		t.domain = p.domain()
	case t.isVar || t.isArray || t.sort == setSort:
		p.unexpected("a type")
	case p.next.text == "include":
		fail(p.next.at, "this is MiniZinc, not FlatZinc; after clausal minizinc, solve it with: minizinc --solver clausal")
	default:
		p.unexpected("a declaration, a constraint or the solve item")
	}
	return t
}

func (p *parser) newVariables(name token, t declaredType) value {
	add := func(text string) term {
		p.variables = append(p.variables, variable{name: text, at: name.at, sort: t.sort, domain: t.domain})
		return term{len(p.variables) - 1, t.sort, true}
	}
	if !t.isArray {
		return value{term: add(name.text)}
	}
	if len(p.variables)+t.length > mostVariables {
		fail(name.at, "%.40s goes beyond the limit of %d variables", name.text, mostVariables)
	}
	p.reserve(t.length, bytesPerItem)
	array := value{isArray: true, items: make([]term, t.length)}
	for i := range array.items {
		array.items[i] = add(fmt.Sprintf("%s[%d]", name.text, i+1))
	}
	return array
}

// assigned reads what a name is given. A domain in its type becomes a constraint on that.
func (p *parser) assigned(name token, t declaredType) value {
	at := p.next.at
	v := p.value()
	if t.sort != floatSort && !t.admits(v) {
		fail(at, "the value of %.40s is not of its type, %v", name.text, t.shape)
	}
	if len(v.items) != t.length {
		fail(at, "%.40s should have %d entries, and has %d", name.text, t.length, len(v.items))
	}
	for _, item := range v.items {
		if item.isVar && p.variables[item.n].array == "" && !isIntroduced(name.text) {
			p.variables[item.n].array = name.text
		}
	}
	within := [...]string{intSort: "set_in", setSort: "set_subset", floatSort: ""}[t.sort]
	if within != "" && t.domain != anyInteger {
		p.reserve(len(v.items), bytesPerItem)
		domain := value{term: p.constantSet(t.domain)}
		for _, item := range v.terms() {
			p.calls = append(p.calls, call{within, name.at, []value{{term: item}, domain}})
		}
	}
	return v
}

func (p *parser) show(name token, axes [][2]int, v value) {
	size := 1.0 // a float cannot wrap, and is exact for any array that fits in memory
	for _, axis := range axes {
		size *= float64(max(axis[1]-axis[0]+1, 0))
	}
	if v.isArray != (axes != nil) || size != float64(len(v.terms())) {
		fail(name.at, "the output annotation of %.40s does not fit its size", name.text)
	}
	for _, item := range v.terms() {
		if item.sort == floatSort {
			fail(name.at, noFloats)
		}
	}
	p.outputs = append(p.outputs, output{name.text, axes, v})
}
