package part

import (
	"math/rand/v2"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/model"
)

// A Distinct of nothing always holds, but its bounds do not show that, so it seems a cost to save.
func TestACostMayReadNoVariable(t *testing.T) {
	m := new(model.Model)
	x, goal := m.NewVar("x", model.Range(0, 3)), m.NewVar("goal", model.Range(1, 4))
	cost := model.Sum{x, model.Truth{Of: model.Distinct{}}}
	m.Require("the objective", model.Eq(cost, goal))
	m.Minimize(cost)
	c := NewIndex(shape.Of(m, m.Domains(), goal), []int{0}).NewCutter(rand.New(rand.NewPCG(1, 1)))
	c.Support = m.Domains()
	for range 10 {
		for i, way := range c.Ways() {
			if p := c.Cut(way, 2, model.Assignment{0, 1}, m.Domains()[goal]); p.Model.Check(model.Assignment{3, 2}) != nil {
				t.Fatalf("way %d does not let x be 2:\n%v", i, p.Model)
			}
		}
	}
}
