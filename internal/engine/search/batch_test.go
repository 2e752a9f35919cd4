package search

import (
	"fmt"
	"testing"

	"github.com/clausal-sat/clausal/model"
)

func TestALongSumTakesFewNodes(t *testing.T) {
	const terms = 5000
	m, sum := new(model.Model), model.Linear{Total: 5 * terms}
	for i := range terms {
		sum.Terms = append(sum.Terms, m.NewVar(fmt.Sprint("x", i), model.Range(0, 3)).Times(i%13+1))
	}
	m.Require("sum", sum)
	s, err := newSearcher(t.Context(), m, Engine{})
	if err != nil {
		t.Fatal(err)
	}
	var values model.Assignment
	_ = s.run(t.Context(), func(s *searcher) bool { values = s.solution(); return false })
	if err := m.Check(values); err != nil || s.nodes > terms/20 {
		t.Errorf("%d nodes for %d terms (%v)", s.nodes, terms, err)
	}
}

// Every guess of 0 fits, so the batches succeed,
// and the count has to go back through each of their guesses.
func TestBatchesLoseNoSolution(t *testing.T) {
	const n = longRule
	m, sum := new(model.Model), model.Linear{Op: model.AtMost, Total: 1}
	for i := range n {
		sum.Terms = append(sum.Terms, m.NewBool(fmt.Sprint("x", i)).Times(1))
	}
	m.Require("at most one", sum)
	s, err := newSearcher(t.Context(), m, Engine{})
	if err != nil {
		t.Fatal(err)
	}
	for v := range s.phases {
		s.phases[v] = 1 // the value 0
	}
	count := 0
	err = s.run(t.Context(), func(s *searcher) bool {
		count++
		return m.Check(s.solution()) == nil
	})
	if err != nil || count != n+1 {
		t.Errorf("%d solutions (%v), want %d", count, err, n+1)
	}
}
