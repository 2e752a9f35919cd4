package flatzinc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A sample is a small random file, which brute force can solve without reading it.
type sample struct {
	*rand.Rand
	unknowns []*unknown
	calls    []string
	checks   []func() bool
}

// An unknown is a variable or a constant. A set's value is a mask.
type unknown struct {
	text    string
	sort    sort
	options []int
	value   int
	// declared is its type, and hidden leaves it out of the output.
	declared string
	hidden   bool
}

func membersOf(mask int) (members []int) {
	for member := range 4 {
		if mask>>member&1 != 0 {
			members = append(members, member)
		}
	}
	return members
}

func spell(s sort, value int) string {
	return [...]string{boolSort: fmt.Sprint(value != 0), intSort: fmt.Sprint(value), setSort: Set{model.Of(membersOf(value)...)}.String()}[s]
}

func constant(s sort, value int) *unknown {
	return &unknown{text: spell(s, value), sort: s, value: value}
}

func (s *sample) number(of sort) int {
	return [...]int{boolSort: s.IntN(2), intSort: s.IntN(4) + s.IntN(4) - 2, setSort: s.IntN(16)}[of]
}

// term returns a constant, an old variable or a new one.
func (s *sample) term(of shape) *unknown {
	const mostUnknowns = 5
	old := slices.DeleteFunc(slices.Clone(s.unknowns), func(u *unknown) bool { return u.sort != of.sort })
	full := len(s.unknowns) >= mostUnknowns
	switch {
	case of.isVar && len(old) > 0 && (s.IntN(6) == 0 || (full || len(s.calls) > 0) && s.IntN(3) > 0):
		return old[s.IntN(len(old))]
	case !of.isVar || full || s.IntN(5) == 0:
		return constant(of.sort, s.number(of.sort))
	}
	u := &unknown{text: fmt.Sprint("x", len(s.unknowns)), sort: of.sort}
	switch of.sort {
	case boolSort:
		u.declared, u.options = "bool", []int{0, 1}
	case intSort:
		values := model.Of(s.number(intSort), s.number(intSort), s.number(intSort), s.number(intSort))
		u.declared, u.options = Set{values}.String(), slices.Collect(values.Values())
	default:
		possible := s.IntN(16) &^ (1 << s.IntN(4))
		u.declared = "set of " + spell(setSort, possible)
		for mask := range 16 {
			if mask&^possible == 0 {
				u.options = append(u.options, mask)
			}
		}
	}
	s.unknowns = append(s.unknowns, u)
	return u
}

func (s *sample) terms(of shape, count int) (list []*unknown) {
	for range count {
		list = append(list, s.term(of))
	}
	return list
}

// arguments draws what the builtin takes, with sizes that fit each other.
func (s *sample) arguments(name string, parameters []shape) [][]*unknown {
	one := func(of sort, value int) []*unknown { return []*unknown{constant(of, value)} }
	length, given := s.IntN(4), map[int][]*unknown{}
	switch {
	case strings.Contains(name, "table"):
		length++
		given[1] = s.terms(parameters[1], length*s.IntN(9))
	case strings.Contains(name, "element2d"):
		length, given[1], given[3] = 4, one(setSort, 0b0110), one(setSort, 0b0011)
	case strings.Contains(name, "circuit") || strings.Contains(name, "inverse"):
		given[1], given[3] = one(intSort, s.IntN(2)), one(intSort, s.IntN(2))
	case strings.Contains(name, "regular"):
		given[1], given[2], given[4] = one(intSort, 3), one(intSort, 2), one(intSort, 1+s.IntN(3))
		for range 6 {
			given[3] = append(given[3], constant(intSort, s.IntN(4)))
		}
	}
	args := make([][]*unknown, len(parameters))
	for i, p := range parameters {
		if args[i] = given[i]; given[i] == nil && p.isArray {
			args[i] = s.terms(p, length)
		} else if given[i] == nil {
			args[i] = s.terms(p, 1)
		}
	}
	return args
}

// call adds a constraint. The suffix is "", "_reif" or "_imp".
func (s *sample) call(name, suffix string) {
	parameters := builtins[name].parameters
	if suffix != "" {
		parameters = append(slices.Clip(parameters), boolVar)
	}
	args := s.arguments(name, builtins[name].parameters)
	args = append(args, s.terms(boolVar, 1))[:len(parameters)]
	texts := make([]string, len(args))
	for i, arg := range args {
		if texts[i] = strings.Join(lists.Map(arg, func(u *unknown) string { return u.text }), ","); parameters[i].isArray {
			texts[i] = "[" + texts[i] + "]"
		}
	}
	called, meaning := name+suffix, meaningOf(name)
	if reifiedByLength[name] && suffix == "_reif" {
		called = name
	}
	s.calls = append(s.calls, fmt.Sprintf("constraint %s(%s);\n", called, strings.Join(texts, ", ")))
	s.checks = append(s.checks, func() bool {
		values := make(arguments, len(args))
		for i, arg := range args {
			if values[i] = lists.Map(arg, func(u *unknown) int { return u.value }); parameters[i].sort == setSort && !parameters[i].isArray {
				values[i] = membersOf(values[i][0])
			}
		}
		if holds := meaning(values); suffix == "" {
			return holds
		} else if on := values.at(len(args)-1) == 1; on || suffix == "_reif" {
			return holds == on
		}
		return true
	})
}

func (s *sample) String() (text string) {
	for _, u := range s.unknowns {
		text += fmt.Sprintf("var %s: %s%s;\n", u.declared, u.text, map[bool]string{false: " :: output_var"}[u.hidden])
	}
	return text + strings.Join(s.calls, "") + "solve satisfy;\n"
}

// solutions returns the output of each solution, sorted and each once.
func (s *sample) solutions() (found []string) {
	var try func(open []*unknown)
	try = func(open []*unknown) {
		if len(open) > 0 {
			for _, open[0].value = range open[0].options {
				try(open[1:])
			}
		} else if !slices.ContainsFunc(s.checks, func(holds func() bool) bool { return !holds() }) {
			shown := slices.DeleteFunc(slices.Clone(s.unknowns), func(u *unknown) bool { return u.hidden })
			lines := lists.Map(shown, func(u *unknown) string { return u.text + " = " + spell(u.sort, u.value) + ";" })
			found = append(found, strings.Join(lines, "\n"))
		}
	}
	try(s.unknowns)
	slices.Sort(found)
	return slices.Compact(found)
}
