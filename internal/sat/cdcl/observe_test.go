package cdcl

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
)

func formula(clauses ...cnf.Clause) *cnf.Formula {
	f := new(cnf.Formula)
	for _, clause := range clauses {
		f.Add(clause...)
	}
	return f
}

func observe(t *testing.T, f *cnf.Formula, method Method) (events []Event, answer cnf.Answer) {
	t.Helper()
	observer := func(e Event) bool { events = append(events, e); return true }
	answer, _, err := New(f, Options{Method: method, Observer: observer}).Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return events, answer
}

// A replay knows only the formula and the events so far.
type replay struct {
	clauses map[int]cnf.Clause
	levels  [][]cnf.Lit
}

// open returns the literals of a clause that none of the given ones makes false.
func open(clause cnf.Clause, standing []cnf.Lit) []cnf.Lit {
	left := slices.DeleteFunc(slices.Clone(clause), func(l cnf.Lit) bool { return slices.Contains(standing, -l) })
	slices.Sort(left)
	return slices.Compact(left)
}

// follows reports whether the event is justified by those before it.
func (r *replay) follows(e Event) bool {
	standing := slices.Concat(r.levels...)
	ok := !slices.Contains(standing, e.Lit) && !slices.Contains(standing, -e.Lit)
	switch e.Kind {
	case Decide:
		r.levels = append(r.levels, nil)
	case Propagate:
		ok = ok && slices.Equal(open(r.clauses[e.ID], standing), []cnf.Lit{e.Lit})
	case Conflict:
		ok = len(open(r.clauses[e.ID], standing)) == 0
	case Learn:
		ok = r.clauses[e.ID] == nil && r.resolves(e)
		r.clauses[e.ID] = e.Clause
	case Backtrack:
		ok, r.levels = r.levels[len(r.levels)-1][0] == -e.Lit, r.levels[:len(r.levels)-1]
	case Backjump, Restart:
		r.levels = r.levels[:e.Level+1]
	}
	if e.Lit != 0 {
		r.levels[len(r.levels)-1] = append(r.levels[len(r.levels)-1], e.Lit)
	}
	return ok && e.Level == len(r.levels)-1 && slices.Equal(open(e.Clause, nil), open(r.clauses[e.ID], nil))
}

// resolves reports whether, with the learnt clause false, its antecedents are
// units in turn and the last is false.
func (r *replay) resolves(e Event) bool {
	standing := slices.Clone(r.levels[0])
	for _, l := range e.Clause {
		standing = append(standing, -l)
	}
	for i, id := range e.Antecedents {
		left := open(r.clauses[id], standing)
		if len(left) != 1 {
			return len(left) == 0 && r.clauses[id] != nil && i == len(e.Antecedents)-1
		}
		standing = append(standing, left[0])
	}
	return false
}

func TestEveryEventFollowsFromThoseBefore(t *testing.T) {
	kinds := map[Kind]bool{}
	for seed := range seeds(300) {
		r := tester{Rand: rand.New(rand.NewPCG(seed, 1)), vars: 3 + int(seed%30)}
		f, method := formula(r.lits(1)), Method(seed%3)
		for range r.vars * 4 {
			f.Add(r.constraint()[0]...)
		}
		events, answer := observe(t, f, method)
		replay := replay{map[int]cnf.Clause{}, [][]cnf.Lit{nil}}
		for i, clause := range f.Clauses() {
			replay.clauses[i] = clause
		}
		for i, e := range events {
			if kinds[e.Kind] = true; !replay.follows(e) || method == DPLL && e.Kind == Learn {
				t.Fatalf("seed %d: event %d of %v does not follow in\n%v", seed, i, events, f)
			}
		}
		last := events[len(events)-1]
		if refuted := last.Kind == Conflict && last.Level == 0; refuted != (answer.Verdict == cnf.Unsatisfiable) {
			t.Fatalf("seed %d: %v after %v", seed, answer.Verdict, last)
		}
	}
	if len(kinds) < 6 {
		t.Errorf("only these were met: %v", kinds)
	}
}

func TestTheTextbookMethodsOnAnExample(t *testing.T) {
	f := formula(cnf.Clause{1, 2}, cnf.Clause{-1, 3}, cnf.Clause{-3, 4, -5}, cnf.Clause{-3, -4}, cnf.Clause{5})
	for method, want := range map[Method]string{
		DPLL:  "propagate 5, decide 1, propagate 3, propagate 4, conflict 0, backtrack -1, propagate 2, decide -3",
		Plain: "propagate 5, decide 1, propagate 3, propagate 4, conflict 0, learn 0, backjump 0, propagate -3, propagate -1, propagate 2",
	} {
		var got []string
		events, _ := observe(t, f, method)
		for _, e := range events {
			got = append(got, fmt.Sprint(e.Kind, " ", e.Lit))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("method %d: %s", method, strings.Join(got, ", "))
		}
	}
}

func TestAnObserverStopsTheSearch(t *testing.T) {
	for _, method := range []Method{Full, Plain, DPLL} {
		seen := 0
		s := New(pigeons(12), Options{Method: method, Observer: func(Event) bool { seen++; return seen < 500 }})
		if _, _, err := s.Solve(t.Context()); !errors.Is(err, ErrStopped) || seen != 500 || s.Stats().Conflicts > 500 {
			t.Errorf("method %d: %v after %d events and %v", method, err, seen, s.Stats())
		}
	}
}
