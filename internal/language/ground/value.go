package ground

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/model"
)

// A value is what an expression comes to: a constant, or else, if it depends on
// variables, an expression or a constraint of package model.
type value struct {
	tag
	n   int
	ref any
}

// A tag is one field of a value, because the compiler keeps a struct in registers only up to
// four fields and four words. Beyond that, loops take five times as long.
type tag struct {
	kind kind
	// origin says where a number comes from. See numberAsMember.
	origin origin
	// enum is the place in grounder.enums of the enum that an integer belongs to, or 0.
	enum enumID
	// minus, unless it is 0, says that a minus sign made this formula, and is its place in
	// grounder.minuses. See asNumber.
	minus int32
}

type kind uint8

type enumID uint16

type origin uint8

const (
	computed origin = iota
	written         // in the model's text
	fromCell        // or a sum of such with plain numbers
)

const (
	isNumber    kind = iota // n
	isTruth                 // n is 0 or 1
	isInteger               // ref is a model.Expr
	isFormula               // ref is a model.Constraint
	isList                  // ref is a *list
	isSubfamily             // ref is a *subfamily of a family, whose first member is number n
	isText                  // ref is a string
	isCell                  // ref is a *cell
)

func number(n int) value { return value{tag: tag{kind: isNumber}, n: n} }

func truth(holds bool) value {
	if holds {
		return value{tag: tag{kind: isTruth}, n: 1}
	}
	return value{tag: tag{kind: isTruth}}
}

func integer(e model.Expr) value       { return value{tag: tag{kind: isInteger}, ref: e} }
func formula(c model.Constraint) value { return value{tag: tag{kind: isFormula}, ref: c} }
func listOf(items []value) value {
	return value{tag: tag{kind: isList}, ref: &list{items: items, length: len(items)}}
}

func (v value) isConstant() bool { return v.kind <= isTruth }
func (v value) isScalar() bool   { return v.kind <= isFormula }
func (v value) isLogical() bool  { return v.kind == isTruth || v.kind == isFormula }
func (v value) isSequence() bool { return v.kind == isList || v.kind == isSubfamily }

// expr returns a scalar as an integer, where a formula counts as 0 or 1.
func (v value) expr() model.Expr {
	if v.isConstant() {
		return model.Const(v.n)
	}
	if e, ok := v.ref.(model.Expr); ok { // an atom is both
		return e
	}
	return model.Truth{Of: v.ref.(model.Constraint)}
}

// constraint returns a logical value as a constraint.
func (v value) constraint() model.Constraint {
	switch {
	case v.kind == isFormula:
		return v.ref.(model.Constraint)
	case v.n == 1:
		return model.And{}
	}
	return model.Or{}
}

// A list has its items, or else is a range, which takes no memory.
type list struct {
	items  []value
	length int
	// first is the first item of a range.
	first value
	// places finds an item by its key. It is built when it is first needed, and
	// stays empty if an item depends on variables.
	places map[string]int
	// rows are the items of a table, kept so that many constraints can share them.
	rows [][]int
	// part is set for a table and for its rows, and readings once something is looked for in the list.
	part     *tablePart
	readings *readings
}

func (l *list) value() value { return value{tag: tag{kind: isList}, ref: l} }

func (l *list) isRange() bool { return l.items == nil }

func (l *list) item(i int) value {
	if l.isRange() {
		return value{tag: l.first.tag, n: l.first.n + i}
	}
	if l.part != nil && l.part.row != wholeTable {
		l.part.isReadByPlace, l.part.columns[i].isReadByPlace = true, true
		l.part.columns[i].cells[l.part.row].sound()
	}
	return l.items[i]
}

// find returns the place of an item, or -1. It reports false if that cannot be
// known yet, because the item or the list depends on variables.
func (l *list) find(item value) (place int, known bool) {
	if l.isRange() && item.isConstant() {
		if item.n < l.first.n || uint(item.n-l.first.n) >= uint(l.length) {
			return -1, true
		}
		return item.n - l.first.n, true
	}
	var room [32]byte
	key, ok := appendKey(room[:0], item)
	if !ok {
		return -1, false
	}
	if l.places == nil {
		l.index()
	}
	if place, found := l.places[string(key)]; found {
		return place, true
	}
	return -1, len(l.places) > 0
}

func (l *list) index() {
	l.places = map[string]int{}
	for i, item := range l.items {
		key, ok := appendKey(nil, item)
		if !ok {
			clear(l.places)
			return
		}
		l.places[string(key)] = i
	}
}

// longestTuple is the most items of a list that has a key.
const longestTuple = 64

// appendKey spells a value that is constant throughout, and reports false for any other.
func appendKey(key []byte, v value) (_ []byte, ok bool) {
	if v.isConstant() {
		return append(strconv.AppendInt(key, int64(v.n), 36), ','), v.minus == 0
	}
	if v.isTextual() {
		return strconv.AppendQuote(key, v.key()), true
	}
	if v.kind != isList || v.length() > longestTuple {
		return key, false
	}
	key, ok = append(key, '['), true
	for i := 0; i < v.length() && ok; i++ {
		key, ok = appendKey(key, v.ref.(*list).item(i))
	}
	return append(key, ']'), ok
}

// keys returns the indices of a sequence: those of its declaration, or 0, 1, 2...
func (v value) keys() *list {
	if p, ok := v.ref.(*subfamily); ok {
		return p.axis
	}
	return &list{length: v.length()}
}

func (v value) length() int {
	if l, ok := v.ref.(*list); ok {
		return l.length
	}
	return v.ref.(*subfamily).axis.length
}

// item returns the item at a place of a sequence, counted from 0.
func (g *grounder) item(sequence value, place int) value {
	if l, ok := sequence.ref.(*list); ok {
		return l.item(place)
	}
	p := sequence.ref.(*subfamily)
	if member := sequence.n + place*p.stride; p.inner != nil {
		return value{tag: tag{kind: isSubfamily}, n: member, ref: p.inner}
	}
	return g.member(p.family, sequence.n+place)
}

// appendValue spells a value as the model would. It cuts a list short once the
// text has room bytes.
func (g *grounder) appendValue(text []byte, v value, room int) []byte {
	switch l, _ := v.ref.(*list); {
	case v.kind == isNumber && v.enum != 0 && uint(v.n) < uint(len(g.enums[v.enum].members)):
		return append(text, g.enums[v.enum].members[v.n]...)
	case v.kind == isNumber:
		return strconv.AppendInt(text, int64(v.n), 10)
	case v.kind == isTruth:
		return strconv.AppendBool(text, v.n == 1)
	case v.kind == isCell:
		return append(text, v.text()...)
	case l != nil && l.part != nil:
		return append(text, g.ownWords(l.part)...)
	case l != nil && l.isRange() && l.length > 0:
		return g.appendValue(append(g.appendValue(text, l.first, room), ".."...), l.item(l.length-1), room)
	case l != nil:
		text = append(text, '[')
		for i, item := range l.items {
			if len(text) > room {
				return append(text, "...]"...)
			}
			if text = g.appendValue(text, item, room); i < l.length-1 {
				text = append(text, ',')
			}
		}
		return append(text, ']')
	case v.kind == isText:
		return fmt.Appendf(text, `"%s"`, v.ref)
	}
	if variable, ok := v.ref.(model.Var); ok {
		return append(text, g.model.Name(variable)...)
	}
	return append(text, "..."...)
}

// shortSpelling is the room that a value gets in a message or in the name of an instance.
const shortSpelling = 60

func (g *grounder) spell(v value) string { return string(g.appendValue(nil, v, shortSpelling)) }

// describe says what a value is, where something else was expected.
func (g *grounder) describe(v value) string {
	switch {
	case v.kind == isSubfamily:
		return "the family " + v.ref.(*subfamily).family.Name + ", with too few indices"
	case v.table() != nil:
		return v.table().String()
	case v.row() != nil:
		return "the whole row " + g.spell(v)
	case v.enum != 0:
		return "a value of " + g.enums[v.enum].name
	}
	what := [...]string{isNumber: "the number", isTruth: "the formula", isInteger: "the integer", isFormula: "the formula", isList: "the list", isText: "the text", isCell: "the cell"}[v.kind]
	return strings.NewReplacer("the integer ...", "an integer", "the formula ...", "a formula").Replace(what + " " + g.spell(v))
}
