package model_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/model"
)

func TestDomainsBehaveAsSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	pick := func() (model.Domain, []int) {
		var values []int
		for low, span := random.IntN(200)-100, 1+random.IntN(model.MaxSpan); span > 0; span-- {
			if random.IntN(3) > 0 {
				values = append(values, low+span)
			}
		}
		slices.Sort(values)
		return model.Of(values...), values
	}
	for range 2000 {
		a, as := pick()
		b, bs := pick()
		inB := func(value int) bool { return slices.Contains(bs, value) }
		minus := slices.DeleteFunc(slices.Clone(as), inB)
		if a.Minus(b) != model.Of(minus...) || a.Intersect(b) != a.Filter(inB) || !slices.Equal(slices.Collect(a.Values()), as) {
			t.Fatalf("%v and %v", a, b)
		}
		probe := random.IntN(300) - 150
		if index, has := slices.BinarySearch(as, probe); a.Has(probe) != has || a.Index(probe) != index {
			t.Fatalf("%d in %v", probe, a)
		}
	}
	if full := model.Range(1, 64); full.Len() != 64 || full.Max() != 64 || model.Range(1, 0).Len() != 0 {
		t.Errorf("1..64 is %v", full)
	}
}

func TestPuzzlesShareAShapeAndDropClues(t *testing.T) {
	var shape model.Model
	x, y := shape.NewVar("x", model.Range(1, 2)), shape.NewVar("y", model.Range(1, 2))
	shape.Require("pair", model.AllDifferent{Vars: []model.Var{x, y}})
	first, second := shape.Extend(), shape.Extend()
	given := first.NewClue("x=1")
	first.Require("x=1", model.In{Var: x, Values: model.Of(1)}, given)
	first.Imply("y=2", model.In{Var: y, Values: model.Of(2)}, given)
	second.Require("x=2", model.In{Var: x, Values: model.Of(2)})

	values := model.Assignment{2, 1}
	if broken, ok := errors.AsType[*model.Violation](first.Check(values)); !ok || broken.Rule != "x=1" {
		t.Errorf("got %v", broken)
	}
	if err := errors.Join(shape.Check(values), second.Check(values), first.Without(given).Check(values)); err != nil {
		t.Error(err)
	}
	if shape.Assuming(model.In{Var: y, Values: model.Of(2)}).Check(values) == nil {
		t.Error("the assumption was ignored")
	}
	if want := "x in [1 2]\ny in [1 2]\npair: x y differ\nx=2: x = 2\n"; second.String() != want {
		t.Errorf("got %q", second)
	}
}

func TestACallerMayReuseItsListOfVariables(t *testing.T) {
	var m model.Model
	x, y, z := m.NewVar("x", model.Range(1, 2)), m.NewVar("y", model.Range(1, 2)), m.NewVar("z", model.Range(1, 2))
	vars := []model.Var{x, y}
	m.Require("differ", model.AllDifferent{Vars: vars})
	m.Require("sum", model.DistinctSum{Vars: vars, Total: 3})
	m.Require("table", model.Table{Vars: vars, Rows: [][]int{{1, 2}}})
	vars[1] = z
	if err := m.Check(model.Assignment{1, 2, 1}); err != nil {
		t.Error(err)
	}
}
