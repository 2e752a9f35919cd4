package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A layout is a model's rules, sorted by what a player does with them.
type layout struct {
	model *model.Model
	grid  bool
	// origin is the value of each cell's bit 0. Cells that see each other share it.
	origin []int
	// values are those that must be placed in some house.
	values uint64
	givens []mark
	// declared marks the variables that some rule mentions which is no drawn mark.
	declared []bool

	units    []*unit
	houses   []*unit
	housesOf [][]int // indexes of houses, by cell
	peers    [][]int // the cells that must differ from each cell
	seen     []uint64

	rules   []rule
	rulesOf [][]int
	// propagator is set if there are rules. It is only ever asked about one of them.
	propagator *propagate.Propagator
}

// A unit is a group of cells that all differ. It is a house if it has as many
// cells as values, so that each value must be placed in it.
type unit struct {
	name   string
	cells  []int
	values uint64
	// family is the same for units that lie side by side, as the rows do.
	family int
	// box says that the unit is a compact block, which the eye takes in at once.
	box bool
}

func newLayout(ctx context.Context, m *model.Model) (*layout, error) {
	n := m.NumVars()
	if err := limit.Reserve(ctx, n, n/8); err != nil { // a bit for each pair of cells
		return nil, err
	}
	l := &layout{
		model: m, origin: origins(m),
		housesOf: make([][]int, n), peers: make([][]int, n), rulesOf: make([][]int, n),
		seen: make([]uint64, (n*n+63)/64),
	}
	l.grid = n > 0 && meta.PositionOf(m, model.Var(0)).IsCell()
	if slices.ContainsFunc(m.Domains(), model.Domain.IsWide) {
		return nil, fmt.Errorf("a variable spans more than %d values, too many to pencil in: %w", model.MaxSpan, errors.ErrUnsupported)
	}
	l.declared = make([]bool, n)
	for _, r := range m.Rules() {
		if r.Role == 0 && !r.Implied {
			for _, v := range r.Constraint.Scope() {
				l.declared[v] = true
			}
		}
	}
	for i, r := range m.Rules() {
		if !l.absorb(r) {
			l.addRule(i, r)
		}
	}
	if len(l.rules) == 0 {
		return l, nil
	}
	var err error
	if l.propagator, err = propagate.New(ctx, m); err != nil {
		return nil, err
	}
	l.propagator.Load(m.Domains()) // even a parity mark deserves its step
	return l, nil
}

// origins gives every cell the same origin, if its values fit a word from there.
func origins(m *model.Model) []int {
	common := 0
	if m.NumVars() > 0 {
		common = min(1, fullDomain(m, 0).Min())
	}
	origin := make([]int, m.NumVars())
	for cell := range origin {
		origin[cell] = common
		if d := fullDomain(m, cell); d.Min() < common || d.Max() >= common+model.MaxSpan {
			origin[cell] = d.Min()
		}
	}
	return origin
}

// fullDomain returns a cell's values before any position narrowed them.
func fullDomain(m *model.Model, cell int) model.Domain {
	if base := meta.Base(m); cell < base.NumVars() {
		return base.Domains()[cell]
	}
	return m.Domains()[cell]
}

// absorb takes from a rule the givens, units and peers that it states, and
// reports whether they say all that the rule does.
func (l *layout) absorb(r model.Rule) bool {
	if r.Implied {
		return false
	}
	switch c := r.Constraint.(type) {
	case model.In:
		if c.Values.Len() == 1 && !l.hidden(int(c.Var)) {
			l.givens = append(l.givens, mark{int(c.Var), c.Values.Bits(l.origin[c.Var])})
			return true
		}
	case model.AllDifferent:
		return l.addUnit(r, c.Vars)
	case model.DistinctSum:
		l.addUnit(r, c.Vars)
	case model.Relation:
		return l.addRelation(c)
	}
	return false
}

func (l *layout) addUnit(r model.Rule, vars []model.Var) bool {
	u := &unit{name: labelOf(r), cells: indexes(vars), family: int(r.Family), box: r.Role == meta.RoleBox}
	if u.family == 0 {
		u.family = -1 - len(l.units) // a family of its own
	}
	for _, cell := range u.cells {
		if l.origin[cell] != l.origin[0] || l.isHelper(cell) {
			return false
		}
		u.values |= fullDomain(l.model, cell).Bits(l.origin[cell])
	}
	if bitset.Size(u.values) < len(u.cells) {
		return false
	}
	for i, cell := range u.cells {
		for _, other := range u.cells[:i] {
			l.addPeers(cell, other)
		}
	}
	l.units = append(l.units, u)
	if bitset.Size(u.values) == len(u.cells) {
		for _, cell := range u.cells {
			l.housesOf[cell] = append(l.housesOf[cell], len(l.houses))
		}
		l.houses = append(l.houses, u)
		l.values |= u.values
	}
	return true
}

// addRelation makes peers of two cells if the relation keeps them different,
// and reports whether it does nothing else.
func (l *layout) addRelation(c model.Relation) bool {
	a, b := int(c.A), int(c.B)
	if l.origin[a] != l.origin[0] || l.origin[b] != l.origin[0] || l.isHelper(a) || l.isHelper(b) {
		return false
	}
	plain := true
	for x := range fullDomain(l.model, a).Values() {
		for y := range fullDomain(l.model, b).Values() {
			allowed := c.Allows(x, y)
			if allowed && x == y {
				return false
			}
			plain = plain && (allowed || x == y)
		}
	}
	l.addPeers(a, b)
	return plain
}

func (l *layout) addPeers(a, b int) {
	if l.sees(a, b) {
		return
	}
	for _, pair := range [][2]int{{a, b}, {b, a}} {
		i := pair[0]*len(l.peers) + pair[1]
		l.seen[i/64] |= 1 << (i % 64)
		l.peers[pair[0]] = append(l.peers[pair[0]], pair[1])
	}
}

// sees reports whether two cells must differ. No cell sees itself.
func (l *layout) sees(a, b int) bool {
	i := uint(a*len(l.peers) + b)
	return l.seen[i/64]>>(i%64)&1 != 0
}

func (l *layout) isHelper(cell int) bool { return l.model.IsHelper(model.Var(cell)) }

// hidden reports whether a variable is a helper of a grid's mark. A player has no
// cell for it, so it is left to the propagator, which works it out afresh. A helper
// that a setter has declared is pencilled like a cell.
func (l *layout) hidden(cell int) bool { return l.grid && l.isHelper(cell) && !l.declared[cell] }

// indexes returns the variables as cells, each once.
func indexes(vars []model.Var) []int {
	cells := make([]int, 0, len(vars))
	for _, v := range vars {
		if !slices.Contains(cells, int(v)) {
			cells = append(cells, int(v))
		}
	}
	return cells
}

// unitWith returns a unit that holds all of the cells, or nil.
func (l *layout) unitWith(cells []int) *unit {
	for _, u := range l.units {
		if !slices.ContainsFunc(cells, func(cell int) bool { return !slices.Contains(u.cells, cell) }) {
			return u
		}
	}
	return nil
}
