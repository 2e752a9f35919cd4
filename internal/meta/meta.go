// Package meta is the metadata that our own puzzles attach to a model: where a variable
// stands on the board, what a player calls it, and what role a rule has. None of it changes
// an answer, and a program that states a model needs none of it.
//
// Package model embeds this package's types under private names. So the metadata travels
// with every copy of a model or a rule, and is no part of the public API.
package meta

import (
	"slices"
	"strconv"
)

// A Model is a *model.Model, which this package cannot import.
type Model interface{ data() *Data }

// A Var is a model.Var.
type Var interface{ ~int32 }

// A Holder is what model.Model embeds.
type Holder struct{ held Data }

func (h *Holder) data() *Data { return &h.held }

// Data is the metadata of one model. Derived models share its lists, so those are only
// ever appended to.
type Data struct {
	// Base is the model that [Base] returns, or nil.
	Base Model
	// ExpectedRules, if it is set, spares a long list of rules its regrowing.
	ExpectedRules int
	// Unapplied are the rules that the puzzle states only in words, and the model lacks.
	Unapplied []string

	// Search, if not nil, is the order in which the model asks for its variables to be tried.
	Search *Search

	// ValueName, if not nil, spells the values of variables, as an enum has names for its members.
	ValueName func(v int32, value int) string

	// Arrays are the indexed families of variables. The optimiser goes by their indices.
	Arrays []Array

	positions []Position // by variable
	labels    []label
}

// An Array is a family of variables, with a length for each axis.
type Array struct {
	Lengths []int
	// Vars has the last index running fastest. It has -1 for an entry that is a constant.
	Vars []int32
}

type label struct {
	v    int32
	text string
}

// Of returns the metadata of m.
func Of(m Model) *Data { return m.data() }

// Derive returns the metadata for a copy of m.
func Derive(m, base Model) Holder {
	d := *m.data()
	d.Arrays = slices.Clip(d.Arrays)
	d.Base, d.ExpectedRules, d.positions, d.labels = base, 0, slices.Clip(d.positions), slices.Clip(d.labels)
	return Holder{d}
}

// Base returns the first model in the chain that m was derived from, as it was then, or
// else m itself. Its variables and rules are a prefix of m's, so work done on it can be
// reused for every puzzle of that shape.
func Base[M Model](m M) M {
	if base, isDerived := m.data().Base.(M); isDerived {
		return base
	}
	return m
}

// A Position is where a variable stands in its puzzle, counted from 1. A part that
// does not apply is 0: a cell has both, a queen only a Row, and a carry only the
// Column of the sum that it comes from.
type Position struct{ Row, Column int }

// IsCell reports whether the position has both a row and a column.
func (p Position) IsCell() bool { return p.Row > 0 && p.Column > 0 }

// Place gives the model's latest variable a position, and returns that variable.
func Place[V Var](m Model, latest V, at Position) V {
	d := m.data()
	d.positions = append(append(d.positions, make([]Position, int(latest)-len(d.positions))...), at)
	return latest
}

// PositionOf returns where v stands, or the zero Position.
func PositionOf[V Var](m Model, v V) Position {
	if positions := m.data().positions; int(v) < len(positions) {
		return positions[v]
	}
	return Position{}
}

// SetLabel says what a player calls v, where its name is not for players.
func SetLabel[V Var](m Model, v V, text string) {
	m.data().labels = append(m.data().labels, label{int32(v), text})
}

type namer[V Var] interface {
	Model
	Name(V) string
}

// Label returns what a player calls v: its label, or else its name.
func Label[V Var](m namer[V], v V) string {
	for _, l := range slices.Backward(m.data().labels) {
		if l.v == int32(v) {
			return l.text
		}
	}
	return m.Name(v)
}

// ValueName returns what the user calls a value of v.
func ValueName[V Var](m Model, v V, value int) string {
	if name := m.data().ValueName; name != nil {
		return name(int32(v), value)
	}
	return strconv.Itoa(value)
}
