package flatzinc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// The lines by which FlatZinc's output says how a search stands.
const (
	EndOfSolution = "----------"
	Complete      = "=========="
	Unsatisfiable = "=====UNSATISFIABLE====="
	Unknown       = "=====UNKNOWN====="
)

// A shown is an output, with a way to read each of its entries from a solution.
type shown struct {
	name    string
	axes    [][2]int
	entries []func(model.Assignment) any
}

// placeOutputs marks the variables that tell solutions apart. Those that MiniZinc has
// numbered take the name under which they are shown.
func (t *translator) placeOutputs() []shown {
	return lists.Map(t.outputs, func(o output) shown {
		t.reserve(len(o.items), bytesPerPart)
		s := shown{name: o.name, axes: o.axes}
		for i, x := range o.terms() {
			if x.sort == setSort {
				s.entries = append(s.entries, t.showSet(t.set(x)))
				continue
			}
			if x.isVar && !t.drafts[t.places[x.n]].shown {
				d := &t.drafts[t.places[x.n]]
				d.shown, d.name = true, o.name+subscript(o.axes, i)
			}
			e := t.expr(x)
			s.entries = append(s.entries, func(values model.Assignment) any {
				n, _ := e.Value(values)
				if x.sort == boolSort {
					return n != 0
				}
				return n
			})
		}
		return s
	})
}

// subscript spells the place of an entry, as in [2,3]. The last index changes fastest.
func subscript(axes [][2]int, place int) string {
	if axes == nil {
		return ""
	}
	indices := make([]string, len(axes))
	for i := len(axes) - 1; i >= 0; i-- {
		length := axes[i][1] - axes[i][0] + 1
		indices[i], place = strconv.Itoa(axes[i][0]+place%length), place/length
	}
	return "[" + strings.Join(indices, ",") + "]"
}

func (t *translator) showSet(s set) func(model.Assignment) any {
	if s.first == none {
		return func(model.Assignment) any { return Set{s.possible} }
	}
	for i := range s.possible.Len() {
		t.drafts[int(s.first)+i].shown = true
	}
	return func(values model.Assignment) any {
		return Set{s.possible.Filter(func(member int) bool { return s.has(member).Holds(values) })}
	}
}

// A Solution has a Field for each output, in the order of the file.
type Solution []Field

// A Field is the value of one output.
type Field struct {
	Name string
	// Axes has the first and last index of each dimension of an array, and is otherwise nil.
	Axes [][2]int
	// Entries each hold an int, a bool or a Set. Only an array has other than one.
	Entries []any
}

// A Set is the value of a set variable.
type Set struct{ model.Domain }

func (s Set) String() string {
	if s.Len() > 1 && s.Len() == s.Max()-s.Min()+1 {
		return fmt.Sprintf("%d..%d", s.Min(), s.Max())
	}
	return "{" + strings.Join(lists.Map(slices.Collect(s.Values()), strconv.Itoa), ",") + "}"
}

// String returns an assignment on a line for each output, as MiniZinc reads them.
func (s Solution) String() string { return strings.Join(lists.Map(s, Field.String), "\n") }

func (f Field) String() string {
	entries := strings.Join(lists.Map(f.Entries, func(entry any) string { return fmt.Sprint(entry) }), ", ")
	if f.Axes == nil {
		return fmt.Sprintf("%s = %s;", f.Name, entries)
	}
	axes := strings.Join(lists.Map(f.Axes, func(axis [2]int) string { return fmt.Sprintf("%d..%d", axis[0], axis[1]) }), ", ")
	return fmt.Sprintf("%s = array%dd(%s, [%s]);", f.Name, len(f.Axes), axes, entries)
}

// Block returns the String and, on a line of its own, EndOfSolution.
func (s Solution) Block() string {
	return strings.Join(append(lists.Map(s, Field.String), EndOfSolution), "\n")
}
