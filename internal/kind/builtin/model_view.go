package builtin

import (
	"strconv"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

// Describe implements view.Describer.
func (p stated) Describe(v *view.View, m *model.Model) {
	v.Title, v.Layout, v.Tables = "", view.NewLayout(), []view.Table{}
	for _, family := range p.Families() {
		if family.Size > 0 && !family.Helper && len(v.Tables) < view.MaxTables {
			v.Tables = append(v.Tables, tableOf(family, m.Domains()[family.First]))
		}
	}
}

// tableOf has a column for each value of the last index, and a row for each choice of the others.
func tableOf(family *ground.Family, domain model.Domain) view.Table {
	t := view.Table{Name: family.Name, Rows: []string{""}, Columns: []string{""}, First: family.First, Atom: family.Atom, Words: map[int]string{}}
	for i, axis := range family.Axes {
		if i > 0 {
			t.Rows = combine(t.Rows, t.Columns)
		}
		t.Columns = axis
	}
	for value := range domain.Values() {
		word := family.Spell(value)
		if word == strconv.Itoa(value) {
			break // they are all numbers
		}
		t.Words[value] = word
	}
	return t
}

// combine returns each label followed by each of the next index.
func combine(labels, next []string) (combined []string) {
	for _, label := range labels {
		if label != "" {
			label += ", "
		}
		for _, last := range next {
			combined = append(combined, label+last)
		}
	}
	return combined
}
