package integer

import (
	"cmp"
	"strconv"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// Name returns what the user calls v.
func Name(m *model.Model, v model.Var) string {
	return cmp.Or(m.Name(v), "unnamed variable "+strconv.Itoa(int(v)+1))
}

// Says spells a comparison of v with a value, such as "r1c2=9". For a Boolean, that is just
// its name, with "not" for 0.
func Says(m *model.Model, v model.Var, relation string, value int) string {
	switch {
	case !m.IsBool(v):
		return Name(m, v) + relation + meta.ValueName(m, v, value)
	case value == 0:
		return "not " + Name(m, v)
	}
	return Name(m, v)
}
