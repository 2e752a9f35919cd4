package local

import (
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// This file proposes moves. In an array, rules mostly count along its lines, or speak of
// neighbours. So the moves that keep most rules are those that a planner would make by hand:
// trade a stretch of days between two people, or move it within one person's line.

// A cell is where a variable stands in a family.
type cell struct {
	family *family // nil if it is in none
	place  int
}

type family struct {
	vars []model.Var
	axes []axis
}

// An axis is one index of a family. One step along it is stride places.
type axis struct{ length, stride int }

func (a axis) index(place int) int { return place / a.stride % a.length }

// below returns a random number that is less than n.
func (s *Search) below(n int) int {
	high, _ := bits.Mul64(s.source.Uint64(), uint64(n))
	return int(high)
}

// propose changes some decisions.
func (s *Search) propose() {
	v, value := s.target()
	at := s.cells[v]
	if at.family == nil {
		s.assign(v, value)
		return
	}
	// Time is most often the last axis.
	f, axes := at.family, at.family.axes
	along, across := axes[len(axes)-1], axes[s.below(len(axes))]
	if s.below(8) == 0 || len(axes) > 2 {
		along = axes[s.below(len(axes))]
	}
	for across == along && len(axes) > 1 {
		across = axes[s.below(len(axes))]
	}
	anywhere := func(a axis) int { return s.below(a.length) - a.index(at.place) }
	switch menu[s.below(len(menu))] {
	case changeOne:
		s.assign(v, value)
	case fill:
		for _, place := range s.stretch(at.place, along) {
			s.assign(f.vars[place], value)
		}
	case tradeAcross:
		s.trade(f, s.stretch(at.place, along), across, anywhere(across))
	case tradeAlong:
		s.trade(f, s.stretch(at.place, along), along, anywhere(along))
	case shift:
		s.trade(f, s.stretch(at.place, along), along, 2*s.below(2)-1)
	case tradeTwice:
		by := anywhere(across)
		s.trade(f, s.stretch(at.place, along), across, by)
		s.trade(f, s.stretch(at.place+along.stride*anywhere(along), along), across, by)
	}
}

// The moves. The last can keep the totals of both lines.
const (
	changeOne = iota
	fill
	tradeAcross
	tradeAlong
	shift
	tradeTwice
)

var menu = []int{changeOne, fill, fill, tradeAcross, tradeAcross, tradeAcross, tradeAlong, shift, tradeTwice, tradeTwice}

// target returns a decision to change, and a value for it. Often it walks down from a broken row
// to a decision that the row depends on. If the last node on the way asks about a value, that is tried.
func (s *Search) target() (model.Var, int) {
	var inputs []edge
	if len(s.broken) > 0 && s.below(100) < atBroken {
		inputs = s.rowSources[s.broken[s.below(len(s.broken))]].inputs
	}
	for asked := (*node)(nil); len(inputs) > 0; {
		i := inputs[s.below(len(inputs))].to
		if v := model.Var(i); int(v) < len(s.isDecision) && s.isDecision[v] {
			if asked != nil && asked.op == given && asked.sum != s.values[v] {
				return v, asked.sum
			}
			return v, s.another(v)
		}
		asked, inputs = &s.nodes[i], s.nodeSources[i].inputs
	}
	v := s.decisions[s.below(len(s.decisions))]
	return v, s.another(v)
}

// another returns a value for v. In a wide domain, short steps are as likely as long ones.
func (s *Search) another(v model.Var) int {
	const narrow = 32
	domain := s.Domains[v]
	size, index := domain.Len(), domain.Index(s.values[v])
	if size <= narrow {
		return domain.Nth((index + 1 + s.below(size-1)) % size)
	}
	step := 1 + s.below(1<<s.below(bits.Len(uint(size))))
	return domain.Nth(min(max(index+step*(2*s.below(2)-1), 0), size-1))
}

func (s *Search) assign(v model.Var, value int) {
	if s.allows(v, value) {
		s.set(int32(v), value)
	}
}

func (s *Search) allows(v model.Var, value int) bool {
	return s.isDecision[v] && s.Domains[v].Has(value)
}

// stretch returns a short run of places around one.
func (s *Search) stretch(place int, along axis) []int {
	length := min(1+s.below(1+s.below(longestStretch)), along.length)
	index := along.index(place)
	first := min(max(index-s.below(length), 0), along.length-length)
	places := s.places[:0]
	for i := range length {
		places = append(places, place+(first+i-index)*along.stride)
	}
	s.places = places
	return places
}

// trade swaps the value at each place with the one so many steps along an axis, in turn.
// Where the two stretches overlap, that shifts the one.
func (s *Search) trade(f *family, places []int, a axis, by int) {
	if by < 0 {
		slices.Reverse(places)
	}
	for _, place := range places {
		if index := a.index(place) + by; index >= 0 && index < a.length {
			v, w := f.vars[place], f.vars[place+by*a.stride]
			if x, y := s.values[v], s.values[w]; x != y && s.allows(v, y) && s.allows(w, x) {
				s.set(int32(v), y)
				s.set(int32(w), x)
			}
		}
	}
}
