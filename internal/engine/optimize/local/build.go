package local

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// This file builds the network of a model. All that can be a sum is one, so that a change
// of one term needs no look at the others: "or" counts its true parts, and an entry of a
// table of numbers is a sum over the values of its index.

type builder struct {
	*network
	*shape.Shape
}

// A form is a constant plus multiples of nodes.
type form struct {
	constant int
	terms    []edge
}

// far is beyond any sum, and leaves room to subtract one.
const far = 2 * model.MaxValue

// maxListed is the widest span of a variable that has a node for each of its values.
const maxListed = 512

func build(ctx context.Context, s *shape.Shape) (*network, error) {
	b := builder{&network{equals: make([]int32, 1)}, s}
	for _, domain := range s.Domains {
		b.addNode(node{low: domain.Min(), high: domain.Max()}, source{}, domain.Min())
	}
	defines := make([]bool, len(s.Model.Rules()))
	for i, v := range s.Order {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		defines[s.Definitions[v].Rule] = true
		f := b.formOf(s.Definitions[v].Value)
		b.connect(int32(v), clamp, f)
		b.addRow(f, s.Domains[v].Min(), s.Domains[v].Max())
		if holes := model.Between(s.Domains[v].Min(), s.Domains[v].Max()).Minus(s.Domains[v]); holes.Len() > 0 {
			b.addRow(form{terms: []edge{{b.function(model.Truth{Of: model.In{Var: v, Values: holes}}, 0, 1), 1}}}, 0, 0)
		}
	}
	// Rules on the same variables get neighbouring rows, which a move then finds in the cache.
	byFirst := make([][]model.Constraint, len(s.Domains)+1)
	for i, rule := range s.Model.Rules() {
		if !defines[i] && !rule.Implied {
			first := slices.Min(append(slices.Clip(rule.Constraint.Scope()), model.Var(len(s.Domains))))
			byFirst[first] = append(byFirst[first], rule.Constraint)
		}
	}
	for i, constraint := range slices.Concat(byFirst...) {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		b.require(constraint, true)
	}
	b.pack()
	return b.network, nil
}

func (b builder) addNode(n node, from source, value int) int32 {
	b.nodes, b.nodeSources, b.values = append(b.nodes, n), append(b.nodeSources, from), append(b.values, value)
	return int32(len(b.nodes) - 1)
}

// require adds rows that hold when the constraint comes out as wanted.
func (b builder) require(constraint model.Constraint, wanted bool) {
	switch c := constraint.(type) {
	case model.Not:
		b.require(c.Of, !wanted)
		return
	case model.And:
		if wanted {
			for _, part := range c {
				b.require(part, true)
			}
			return
		}
	case model.AllDifferent:
		if wanted && !slices.ContainsFunc(c.Vars, func(v model.Var) bool { return !b.isListed(v) }) {
			b.requireDifferent(c.Vars)
			return
		}
	}
	f, low, high, inside := b.asRange(constraint)
	switch least, most := b.span(f); {
	case inside == wanted:
		b.addRow(f, low, high)
	case low <= least:
		b.addRow(f, high+1, far)
	case high >= most:
		b.addRow(f, -far, low-1)
	default:
		b.addRow(form{terms: []edge{{b.newNode(within, f, low, high), 1}}}, 0, 0)
	}
}

func (b builder) requireDifferent(vars []model.Var) {
	takers := map[int]form{}
	for _, v := range vars {
		for value := range b.Domains[v].Values() {
			f := takers[value]
			b.addIn(&f, 1, v.Is(value))
			takers[value] = f
		}
	}
	for _, value := range slices.Sorted(maps.Keys(takers)) {
		b.addRow(takers[value], 0, 1)
	}
}

// asRange returns a form that is inside a range exactly when the constraint holds, or else
// exactly when it does not.
func (b builder) asRange(constraint model.Constraint) (f form, low, high int, inside bool) {
	count := func(parts ...model.Constraint) {
		for _, part := range parts {
			b.addTruth(&f, 1, part)
		}
	}
	var op model.Op
	switch c := constraint.(type) {
	case model.Or:
		count(c...)
		return f.normal(), 1, far, true
	case model.And:
		count(c...)
		return f.normal(), len(c), far, true
	case model.If:
		count(model.Not{Of: c.When}, c.Then)
		return f.normal(), 1, far, true
	case model.Iff:
		count(c.A, model.Not{Of: c.B})
		return f.normal(), 1, 1, true
	case model.Var, model.In, model.Not:
		count(c)
		return f.normal(), 1, 1, true
	case model.Linear:
		b.add(&f, 1, model.Sum(model.Exprs(c.Terms)))
		f.constant, op = f.constant-c.Total, c.Op
	case model.Compare:
		b.add(&f, 1, c.A)
		b.add(&f, -1, c.B)
		op = c.Op
	default:
		b.IsBlind = true
		return form{terms: []edge{{b.function(model.Truth{Of: c}, 0, 1), 1}}}, 1, 1, true
	}
	ends := [...][2]int{model.AtMost: {-far, 0}, model.Less: {-far, -1}, model.AtLeast: {0, far}, model.Greater: {1, far}, model.NotEqual: {}}[op]
	return f.normal(), ends[0], ends[1], op != model.NotEqual
}

// addTruth adds the weight if the constraint holds.
func (b builder) addTruth(f *form, weight int, constraint model.Constraint) {
	switch c := constraint.(type) {
	case model.Not:
		f.constant += weight
		b.addTruth(f, -weight, c.Of)
	case model.Var:
		f.constant += weight
		b.addIn(f, -weight, c.Is(0))
	case model.In:
		b.addIn(f, weight, c)
	default:
		inner, low, high, inside := b.asRange(c)
		if !inside {
			f.constant, weight = f.constant+weight, -weight
		}
		switch least, most := b.span(inner); {
		case low <= least && most <= high:
			f.constant += weight
		case low <= most && least <= high:
			f.terms = append(f.terms, edge{b.newNode(within, inner, low, high), weight})
		}
	}
}

func (b builder) isListed(v model.Var) bool { return b.nodes[v].high-b.nodes[v].low < maxListed }

// addIn names the values that are in the set or those that are not, whichever are fewer.
func (b builder) addIn(f *form, weight int, c model.In) {
	const few = 32
	domain, own := b.Domains[c.Var], &b.nodes[c.Var]
	values := domain.Intersect(c.Values)
	if 2*values.Len() > domain.Len() {
		f.constant, weight, values = f.constant+weight, -weight, domain.Minus(values)
	}
	switch {
	case values.Len() == 0:
	case own.high-own.low == 1 && values.Has(own.high):
		f.constant, f.terms = f.constant-weight*own.low, append(f.terms, edge{int32(c.Var), weight})
	case own.high-own.low == 1:
		f.constant, f.terms = f.constant+weight*own.high, append(f.terms, edge{int32(c.Var), -weight})
	case values.Len() <= few && b.isListed(c.Var):
		for value := range values.Values() {
			f.terms = append(f.terms, edge{b.equalsNode(c.Var, value), weight})
		}
	default:
		f.terms = append(f.terms, edge{b.function(model.Truth{Of: model.In{Var: c.Var, Values: values}}, 0, 1), weight})
	}
}

// equalsNode returns the node that says whether a listed variable has the value.
func (b builder) equalsNode(v model.Var, value int) int32 {
	own := &b.nodes[v]
	if own.equals == 0 {
		own.equals, b.equals = int32(len(b.equals)), append(b.equals, make([]int32, own.high-own.low+1)...)
	}
	place := &b.equals[int(own.equals)+value-own.low]
	if *place == 0 {
		holds, _ := model.Truth{Of: v.Is(value)}.Value(b.values)
		*place = b.addNode(node{sum: value, high: 1, level: own.level}, source{inputs: []edge{{int32(v), 1}}}, holds)
	}
	return *place
}

func (b builder) formOf(e model.Expr) (f form) {
	b.add(&f, 1, e)
	return f.normal()
}

// add adds a multiple of an expression.
func (b builder) add(f *form, weight int, expr model.Expr) {
	switch e := expr.(type) {
	case model.Const:
		f.constant += weight * int(e)
	case model.Var:
		if own := b.nodes[e]; own.low == own.high {
			f.constant += weight * own.low
		} else {
			f.terms = append(f.terms, edge{int32(e), weight})
		}
	case model.Term:
		b.add(f, weight*e.Coefficient, e.Var)
	case model.Sum:
		for _, part := range e {
			b.add(f, weight, part)
		}
	case model.Truth:
		b.addTruth(f, weight, e.Of)
	default:
		if !b.addAsSum(f, weight, e) {
			f.terms = append(f.terms, edge{b.functionOfNodes(e), weight})
		}
	}
}

// addAsSum adds the functions that need no more than sums, and reports whether it has.
func (b builder) addAsSum(f *form, weight int, expr model.Expr) bool {
	switch e := expr.(type) {
	case model.Product:
		for _, sides := range [][2]model.Expr{{e.A, e.B}, {e.B, e.A}} {
			if factor, ok := sides[0].(model.Const); ok {
				b.add(f, weight*int(factor), sides[1])
				return true
			}
		}
	case model.Max:
		return b.addClamped(f, weight, e, func(limit int) (int, int) { return limit, far })
	case model.Min:
		return b.addClamped(f, weight, e, func(limit int) (int, int) { return -far, limit })
	case model.Element:
		index, ok := e.Index.(model.Var)
		isVariable := func(entry model.Expr) bool { _, isConst := entry.(model.Const); return !isConst }
		if !ok || !b.isListed(index) || b.nodes[index].low < e.First || b.nodes[index].high >= e.First+len(e.Of) || slices.ContainsFunc(e.Of, isVariable) {
			return false
		}
		base := int(e.Of[b.nodes[index].high-e.First].(model.Const))
		f.constant += weight * base
		for i := range b.Domains[index].Values() {
			b.addIn(f, weight*(int(e.Of[i-e.First].(model.Const))-base), index.Is(i))
		}
		return true
	}
	return false
}

// addClamped takes the greater or lesser of a constant and one other expression.
func (b builder) addClamped(f *form, weight int, parts []model.Expr, ends func(limit int) (low, high int)) bool {
	for i, part := range parts {
		if limit, ok := part.(model.Const); ok && len(parts) == 2 {
			inner := b.formOf(parts[1-i])
			low, high := ends(int(limit))
			least, most := b.span(inner)
			f.terms = append(f.terms, edge{b.newNode(clamp, inner, min(max(least, low), high), min(max(most, low), high)), weight})
			return true
		}
	}
	return false
}

// functionOfNodes gives each operand a node, and then the function. One that may have no
// value is required to have one, which can only rule solutions out.
func (b builder) functionOfNodes(expr model.Expr) int32 {
	span := bounds.Of(bounds.Domains(b.Domains), expr)
	expr = shape.WithOperands(expr, func(operand model.Expr) model.Expr {
		f := b.formOf(operand)
		switch {
		case len(f.terms) == 0:
			return model.Const(f.constant)
		case len(f.terms) == 1 && f.terms[0].weight == 1 && f.constant == 0:
			return model.Var(f.terms[0].to)
		}
		least, most := b.span(f)
		return model.Var(b.newNode(clamp, f, least, most))
	})
	if span.Partial || span.Empty() {
		b.addRow(form{terms: []edge{{b.function(model.Truth{Of: model.Eq(expr, expr)}, 0, 1), 1}}}, 1, 1)
	}
	return b.function(expr, min(span.Low, span.High), span.High)
}

// function adds a node that works an expression out afresh whenever one of its variables changes.
func (b builder) function(e model.Expr, low, high int) int32 {
	i := b.addNode(node{low: low, high: high}, source{function: e}, 0)
	b.connect(i, function, form{terms: lists.Map(e.Scope(), func(v model.Var) edge { return edge{int32(v), 0} })})
	return i
}

func (b builder) newNode(op op, f form, low, high int) int32 {
	i := b.addNode(node{low: low, high: high}, source{}, 0)
	b.connect(i, op, f)
	return i
}

// connect makes a node read a form.
func (b builder) connect(i int32, op op, f form) {
	own := &b.nodes[i]
	own.op, own.sum, b.nodeSources[i].inputs = op, f.constant, f.terms
	for _, t := range f.terms {
		own.sum, own.level = own.sum+t.weight*b.values[t.to], max(own.level, b.nodes[t.to].level+1)
	}
	for len(b.waiting) <= int(own.level) {
		b.waiting = append(b.waiting, nil)
	}
	b.values[i] = b.valueOf(i)
}

func (b builder) addRow(f form, low, high int) {
	if least, most := b.span(f); low <= least && most <= high {
		return
	}
	i := int32(len(b.rows))
	r, sum := row{low: max(low, -far), high: high, unit: 1}, f.constant
	r.sum = max(r.low, min(0, high)) // so that it starts out as holding
	for _, t := range f.terms {
		r.unit, sum = max(r.unit, float32(math.Abs(float64(t.weight)))), sum+t.weight*b.values[t.to]
	}
	b.rows, b.rowSources = append(b.rows, r), append(b.rowSources, source{inputs: f.terms})
	b.addToRow(i, sum-r.sum)
}

// span bounds a form. Where the bounds of its terms add up to too much, it says only that.
func (b builder) span(f form) (least, most int) {
	least, most = f.constant, f.constant
	size := math.Abs(float64(f.constant))
	for _, t := range f.terms {
		low, high := b.nodes[t.to].span()
		least, most = least+min(t.weight*low, t.weight*high), most+max(t.weight*low, t.weight*high)
		size += math.Abs(float64(t.weight)) * float64(max(high, -low))
	}
	if size > far {
		return -far, far
	}
	return least, most
}

// normal returns the form with one term for each node that counts.
func (f form) normal() form {
	slices.SortFunc(f.terms, func(a, b edge) int { return cmp.Compare(a.to, b.to) })
	merged := f.terms[:0]
	for _, t := range f.terms {
		if last := len(merged) - 1; last >= 0 && merged[last].to == t.to {
			merged[last].weight += t.weight
		} else {
			merged = append(merged, t)
		}
	}
	f.terms = slices.DeleteFunc(merged, func(t edge) bool { return t.weight == 0 })
	return f
}
