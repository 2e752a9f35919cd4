package ground

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
)

// This file lets a loop over a list skip the items that cannot pass its condition. In
// "a in sits, b in sits where b.student = a.student" the rows are filed by b.student once, and
// each a looks up its own: a hash join. The items that it finds still meet every test.

// A join is a condition that can be looked up: an equation, or an "and" or an "or" of joins.
type join struct {
	parts []*join
	isOr  bool
	// An equation has a key, which depends on the loop's item alone, and a probe, which does not on that.
	key, probe *node
	// keys has the key of each item of the list. It is nil if they cannot be filed.
	list *list
	keys []value
	// files has an index for each sort of probe, since that decides how a cell is read.
	files map[string]*index
}

type index struct {
	places map[string][]int
	// unread are the items whose key is at fault. Whether that matters is for the tests to say.
	unread []int
}

// joinOf returns nil unless the condition can be looked up. The loop variables must be in scope.
func (g *grounder) joinOf(l *loop, n *node) *join {
	switch {
	case n.Op == language.OpAnd || n.Op == language.OpOr:
		j := &join{isOr: n.Op == language.OpOr}
		for _, arg := range n.args {
			if part := g.joinOf(l, arg); part != nil {
				j.parts = append(j.parts, part)
			} else if j.isOr {
				return nil
			}
		}
		if j.parts != nil {
			return j
		}
	case n.Op == language.OpCompare && n.Name == "=":
		isOuter := func(part *node) bool {
			return part.symbol != nil && !slices.Contains(l.symbols, part.symbol) && slices.Contains(g.locals, part.symbol)
		}
		for i, key := range n.args {
			if probe := n.args[1-i]; key.mentions(l.symbols...) && !key.varies && !key.any(isOuter) && !probe.mentions(l.symbols...) {
				return &join{key: key, probe: probe}
			}
		}
	}
	return nil
}

func (g *grounder) findJoin(l *loop) {
	all := &node{Expr: &language.Expr{Op: language.OpAnd}}
	for _, t := range l.tests {
		all.args = append(all.args, t.node)
	}
	l.join = g.joinOf(l, all)
}

// joined returns the pass of a loop through a list that has its items.
func (g *grounder) joined(l *loop, over *list) pass {
	const fewest = 8 // items that are worth an index
	p := pass{over.value(), over.length, nil, l.tests}
	// A list that is made anew for each pass would be filed for nothing.
	if l.join != nil && over.length >= fewest && over == l.lastList {
		g.attempt(func() {
			if places, ok := g.candidates(l, l.join, over); ok {
				p.count, p.places = len(places), places
			}
		})
	}
	l.lastList = over
	return p
}

// candidates returns, in order, the places of the items that may meet the join. It reports false if any may.
func (g *grounder) candidates(l *loop, j *join, over *list) (places []int, ok bool) {
	if j.key != nil {
		return g.lookUpItems(l, j, over)
	}
	for _, part := range j.parts {
		switch some, isNarrowed := g.candidates(l, part, over); {
		case j.isOr && !isNarrowed:
			return nil, false
		case j.isOr:
			places, ok = union(places, some), true
		case isNarrowed && (!ok || len(some) < len(places)):
			places, ok = some, true
		}
	}
	return places, ok
}

func union(a, b []int) []int {
	if len(b) == 0 {
		return a
	}
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

func (g *grounder) lookUpItems(l *loop, j *join, over *list) ([]int, bool) {
	if j.list != over {
		j.list, j.keys, j.files = over, nil, map[string]*index{}
		j.keys = g.keysOf(l, j.key, over)
	}
	if j.keys == nil {
		return nil, false
	}
	probe := g.read(j.probe, g.evaluate(j.probe), j.keys[0])
	wanted, isConstant := appendKey(nil, probe)
	if !isConstant || probe.isSequence() != j.keys[0].isSequence() {
		return nil, false
	}
	g.commonEnum(j.probe, probe, j.keys[0])
	sort := string(appendSort(nil, probe))
	if j.files[sort] == nil {
		j.files[sort] = g.file(j, probe)
	}
	return union(j.files[sort].places[string(wanted)], j.files[sort].unread), true
}

// keysOf evaluates a key for each item. It returns nil unless all are of one sort.
func (g *grounder) keysOf(l *loop, key *node, over *list) []value {
	g.spend(key, budget{steps: over.length})
	keys, outer := make([]value, over.length), len(g.bound)
	g.bound = append(g.bound, l.symbols...)
	for i := range keys {
		g.bind(l, over.item(i), 0)
		keys[i] = g.evaluate(key)
	}
	if g.bound = g.bound[:outer]; !areOfOneSort(keys) {
		return nil
	}
	return keys
}

func (g *grounder) file(j *join, probe value) *index {
	x := &index{places: map[string][]int{}}
	for i, key := range j.keys {
		var spelled []byte
		isRead := false
		g.attempt(func() { spelled, isRead = appendKey(nil, g.read(j.key, key, probe)) })
		if isRead {
			x.places[string(spelled)] = append(x.places[string(spelled)], i)
		} else {
			x.unread = append(x.unread, i)
		}
	}
	return x
}

// appendSort spells all that decides how a value is read, and how it has another read.
func appendSort(sort []byte, v value) []byte {
	switch of := v.ref.(type) {
	case *cell:
		return fmt.Appendf(sort, "%p", of.column)
	case *list:
		sort = append(sort, '[')
		for i := range min(of.length, longestTuple) {
			sort = appendSort(sort, of.item(i))
		}
		return append(sort, ']')
	}
	return append(sort, byte(v.kind), byte(v.enum), byte(v.enum>>8))
}

func areOfOneSort(values []value) bool {
	first := string(appendSort(nil, values[0]))
	var room []byte
	return !slices.ContainsFunc(values, func(v value) bool {
		room = appendSort(room[:0], v)
		return string(room) != first
	})
}

// Readings keep what is known of a list that something is looked for in.
type readings struct {
	hasText, isMixed bool
	// as has the list with its items read like a value of some sort.
	as map[string]*list
}

// align reads an item and the list that it is looked for in, each as the other asks. It reports
// false if they can only be compared item by item.
func (g *grounder) align(n *node, item value, l *list) (value, *list, bool) {
	if l.readings == nil {
		l.readings = &readings{hasText: hasText(l.value())}
		l.readings.isMixed = (l.readings.hasText || hasText(item)) && !l.isRange() && !areOfOneSort(l.items)
	}
	meetsNumbers := g.enums[item.enum].hasNumbers && l.length <= MaxVariables
	if !l.readings.hasText && !hasText(item) && !meetsNumbers && !g.enums[l.item(0).enum].hasNumbers {
		return item, l, true
	}
	if l.readings.isMixed && hasText(item) {
		return item, l, false
	}
	if item = g.read(n, item, l.item(0)); !l.readings.hasText && !meetsNumbers {
		return item, l, true
	}
	sort := string(appendSort(nil, item))
	if l.readings.as[sort] == nil {
		g.spend(n, budget{terms: l.length})
		items := []value{}
		for i := range l.length {
			if v := l.item(i); item.isTextual() || v.kind != isCell || v.key() != "" { // an empty cell is no number or member
				items = append(items, g.read(n, v, item))
			}
		}
		if l.readings.as == nil {
			l.readings.as = map[string]*list{}
		}
		l.readings.as[sort] = &list{items: items, length: len(items)}
	}
	return item, l.readings.as[sort], true
}
