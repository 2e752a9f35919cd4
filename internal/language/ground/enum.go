package ground

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/lists"
)

// An enum is a list of names for 0, 1, 2 and so on.
type enum struct {
	name    string
	members []string
	// places finds a member by its key.
	places map[string]int
	// hasTexts says that some member is no name of the model, and hasNumbers that one is an integer.
	hasTexts, hasNumbers bool
	// goesBackInTime says that a date or a time among the members follows a later one.
	goesBackInTime bool
}

func memberOf(id enumID, place int) value { return value{tag: tag{kind: isNumber, enum: id}, n: place} }

func (g *grounder) declareEnum(src *language.Source, s language.Statement) value {
	if len(g.enums) > math.MaxUint16 {
		src.Fail(s.Name.At, "the model has more than the limit of %d enums", math.MaxUint16)
	}
	e, id := enum{name: s.Name.Text, places: map[string]int{}}, enumID(len(g.enums))
	for i, member := range s.Members {
		if s.Texts[i] == nil {
			g.define(src, member, &symbol{name: member.Text, line: s.Line, value: memberOf(id, e.add(member.Text, member.Text)), isMember: true})
			continue
		}
		g.enums = append(g.enums, e) // the expression may mention a member that stands before it
		n := g.resolveConstant(s.Texts[i], "a member of an enum")
		g.addTexts(n, &e, id, g.measured(n))
		g.enums = g.enums[:id]
	}
	moments := slices.DeleteFunc(lists.Map(e.members, keyOf), func(key string) bool { return !looksNumeric(key) || !momentKey().MatchString(key) })
	e.goesBackInTime = !slices.IsSorted(moments)
	for place, member := range e.members { // a cell that says Yes also finds a member that is declared so
		if _, taken := e.places[keyOf(member)]; !taken {
			e.places[keyOf(member)] = place
		}
	}
	g.enums = append(g.enums, e)
	return (&list{first: memberOf(id, 0), length: len(e.members)}).value()
}

// add returns the place of a member, which is new unless one has that key.
func (e *enum) add(member, key string) int {
	if _, ok := e.places[key]; !ok {
		e.places[key], e.members = len(e.members), append(e.members, member)
	}
	return e.places[key]
}

// addTexts adds a textual value, or those of a list. An empty cell names no member.
func (g *grounder) addTexts(n *node, e *enum, id enumID, texts value) {
	if !texts.isSequence() {
		texts = listOf([]value{texts})
	}
	spellings := map[string]string{}
	for _, member := range e.members {
		spellings[strings.ToLower(member)] = member
	}
	for i := range texts.length() {
		v := g.item(texts, i)
		text, key := g.expect(n, v, v.isTextual(), "a column, or texts in quotes").text(), v.key()
		c, isCell := v.ref.(*cell)
		if isCell && c.column.enum == 0 {
			c.column.enum = id
		}
		place, isOld := e.places[key]
		if isOld && !isCell && text != e.members[place] && strings.EqualFold(text, e.members[place]) {
			g.fail(n, "%q and %q are the same truth, so they cannot be two members of %s", text, e.members[place], e.name)
		}
		if isOld || key == "" {
			continue
		}
		if other, ok := spellings[strings.ToLower(text)]; ok && isCell && len(text) > 1 {
			abort.On(c.errorf("%.60q and %.60q differ only in letter case; spell them alike, or if they are two members of %s, start that enum with both in quotes", text, other, e.name))
		}
		if isCell && c.column.allIntegers {
			text = key
		}
		_, isInteger := integerOf(key)
		e.add(text, key)
		e.hasTexts, e.hasNumbers, spellings[strings.ToLower(text)] = true, e.hasNumbers || isInteger, text
	}
}

func (g *grounder) asMember(n *node, v value, id enumID) value {
	e := &g.enums[id]
	place, ok := e.places[v.text()] // no and NO have one key, yet both may be declared
	if !ok {
		place, ok = e.places[v.key()]
	}
	if !ok {
		g.refuse(n, v, "a member of "+e.name, didYouMean(v.text(), e.members))
	}
	return memberOf(id, place)
}

// numberAsMember reads a number that meets an enum. That is the place of a member, counted from 0.
// But where members are numbers, as rooms are, one from the model's text or from a cell may be
// meant as the member's name.
func (g *grounder) numberAsMember(n *node, v value, id enumID) value {
	e := &g.enums[id]
	if !e.hasNumbers || v.origin == computed {
		return v
	}
	place, isName := e.places[strconv.Itoa(v.n)]
	switch isPlace := uint(v.n) < uint(len(e.members)); {
	case isName && (place == v.n || !isPlace):
		return memberOf(id, place)
	case isName || isPlace && v.origin == fromCell:
		g.fail(n, `%d is ambiguous, as %s has numbers for members: write "%[1]d" or %[2]s(CELL) for the member of that name, or %[2]s[%[1]d] for the one at that place, counted from 0`, v.n, e.name)
	case v.n < -1 || v.n > len(e.members):
		g.fail(n, "%d is no member of %s, nor the place of one; to compare numbers, use a column in place of the enum", v.n, e.name)
	}
	return v
}

// enumsWith returns the enums that have a textual value as a member.
func (g *grounder) enumsWith(v value) (ids []enumID) {
	key := v.key()
	for id := range g.enums {
		if _, ok := g.enums[id].places[key]; ok {
			ids = append(ids, enumID(id))
		}
	}
	return ids
}

// enumOfAll returns the enum that some values are best read in, or 0 for integers.
func (g *grounder) enumOfAll(n *node, values []value) enumID {
	if i := slices.IndexFunc(values, func(v value) bool { return v.enum != 0 }); i >= 0 {
		return values[i].enum
	}
	i := slices.IndexFunc(values, func(v value) bool {
		c, isCell := v.ref.(*cell)
		return v.isTextual() && (!isCell || !c.isInteger && !c.column.allTruths) && len(g.enumsWith(v)) > 0
	})
	if i < 0 {
		return 0
	}
	if c, ok := values[i].ref.(*cell); ok && c.column.enum != 0 {
		return c.column.enum
	}
	some := g.enumsWith(values[i])
	all := slices.DeleteFunc(slices.Clone(some), func(id enumID) bool {
		return slices.ContainsFunc(values, func(v value) bool { return v.isTextual() && !slices.Contains(g.enumsWith(v), id) })
	})
	if len(all) > 1 {
		a, b := g.enums[all[0]].name, g.enums[all[1]].name
		g.fail(n, "%.60q is a member of both %s and %s; write %[2]s(...) or %[3]s(...) around it", values[i].text(), a, b)
	}
	return append(all, some...)[0]
}

// key evaluates an index of a sequence. An enum that is indexed by a textual value gives that member.
func (g *grounder) key(n *node, sequence value) value {
	if s := n.symbol; s != nil && s.kind == isNumber && s.body == nil && (s.enum != 0 || s.origin == computed) {
		return s.value // a loop variable, the commonest index of all
	}
	v := g.evaluate(n)
	switch of := sequence.ref.(type) {
	case *subfamily:
		if of.axis.length > 0 || of.axis.isRange() {
			v = g.read(n, v, of.axis.item(0))
		}
	case *list:
		if row := sequence.row(); row != nil && v.isTextual() {
			return number(g.underHeading(n, row.table, v))
		}
		if v.isTextual() && of.isRange() && of.first.enum != 0 && of.first.n == 0 {
			v = g.asMember(n, v, of.first.enum)
		}
	}
	v = g.settle(n, v)
	return g.asNumber(g.expect(n, v, v.isScalar(), "an integer"))
}
