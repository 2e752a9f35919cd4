package explain

import "github.com/clausal-sat/clausal/internal/compile/bitset"

// A trial follows a supposition on a copy of the pencil marks, by singles and
// single clues alone. It keeps a trail of what happened and why, to undo it
// and to read a proof from it.
//
// It works in rounds: all that follows from one position is gathered before any
// of it is applied. So the number of rounds does not depend on the scan order.
type trial struct {
	*solver
	// live are the trial's candidates, and fixed the cells that it has filled.
	live  []uint64
	fixed []bool
	trail []event
	// latest is each cell's newest event, or none.
	latest []int32

	pending                             []event
	dirtyCells, dirtyHouses, dirtyRules worklist
	// failure is what went wrong in the last contradiction.
	failure event
	// tracing says that refutations are wanted with their proofs.
	tracing bool
	// ignored are the kinds of rule that the trial does not use.
	ignored ruleKind
	// weights count the contradictions that each cell took part in.
	weights []float64
	// scratch and needed are working memory.
	scratch []mark
	needed  []uint64
}

const none = -1

// A cause says why an event happened, and what the event's source is.
type cause uint8

const (
	supposed  cause = iota
	onlyValue       // the cell's last candidate
	onlyPlace       // the value's last place in the house source
	seenBy          // ruled out by the placement that is event number source
	byRule          // ruled out by the rule source
	disproved       // ruled out by the event's proof
)

// An event is a placement or a removal. As a failure, it is the cell, house or
// rule that has nothing left.
type event struct {
	mark
	cause  cause
	source int32
	// known is how many events there were when this one was deduced.
	known int32
	// lost are the candidates that the event took from its cell, and previous is
	// the cell's event before it.
	lost     uint64
	previous int32
	proof    *proof
}

func (e *event) places() bool { return e.cause <= onlyPlace }

// startTrial returns a trial that stands at the board's position.
func (s *solver) startTrial() *trial {
	n := len(s.candidates)
	if s.trial == nil {
		s.trial = &trial{
			solver: s, latest: make([]int32, n), weights: make([]float64, n),
			dirtyCells: newWorklist(n), dirtyHouses: newWorklist(len(s.houses)), dirtyRules: newWorklist(len(s.rules)),
		}
	}
	t := s.trial
	t.live, t.fixed = append(t.live[:0], s.candidates...), append(t.fixed[:0], s.placed...)
	t.trail, t.tracing, t.ignored = t.trail[:0], false, obscureRule
	for cell := range t.latest {
		t.latest[cell] = none
	}
	return t
}

// undo takes back all but the first events.
func (t *trial) undo(first int) {
	for i := len(t.trail) - 1; i >= first; i-- {
		e := &t.trail[i]
		t.live[e.cell] |= e.lost
		t.latest[e.cell] = e.previous
		if e.places() {
			t.fixed[e.cell] = false
		}
	}
	t.trail = t.trail[:first]
}

// suppose places a candidate and propagates.
func (t *trial) suppose(m mark) (rounds int, failed bool) {
	t.pending = append(t.pending, event{mark: m, cause: supposed})
	return t.propagate()
}

// propagate applies the pending events and all that follows from them.
func (t *trial) propagate() (rounds int, failed bool) {
	for {
		if !t.applyPending() || !t.gather() {
			t.pending = t.pending[:0]
			t.dirtyCells.drain()
			t.dirtyHouses.drain()
			t.dirtyRules.drain()
			return rounds, true
		}
		if len(t.pending) == 0 {
			return rounds, false
		}
		rounds++
	}
}

func (t *trial) applyPending() bool {
	for i := range t.pending {
		e := &t.pending[i]
		if e.places() && !t.place(e) || !e.places() && t.live[e.cell]&e.values != 0 && !t.record(e, e.values) {
			return false
		}
	}
	t.pending = t.pending[:0]
	return true
}

func (t *trial) place(e *event) bool {
	if t.live[e.cell]&e.values == 0 {
		// The value had this one place, or the cell this one value, and it has gone.
		t.failure = *e
		t.failure.known = int32(len(t.trail))
		return false
	}
	if t.fixed[e.cell] {
		return true
	}
	t.fixed[e.cell] = true
	seen := event{mark: e.mark, cause: seenBy, source: int32(len(t.trail))}
	t.record(e, ^e.values)
	for _, seen.cell = range t.peers[e.cell] {
		if t.live[seen.cell]&e.values != 0 && !t.record(&seen, e.values) {
			return false
		}
	}
	return true
}

// record takes candidates from the event's cell, and reports whether any are left.
func (t *trial) record(e *event, lost uint64) bool {
	cell := e.cell
	e.lost, e.previous = t.live[cell]&lost, t.latest[cell]
	t.latest[cell], t.trail = int32(len(t.trail)), append(t.trail, *e)
	if t.live[cell] &^= lost; t.live[cell] == 0 {
		t.failure = event{mark: mark{cell: cell}, cause: onlyValue, known: int32(len(t.trail))}
		return false
	}
	if e.lost != 0 {
		t.dirtyCells.add(cell)
	}
	return true
}

// gather makes pending all that follows at once from the last changes.
func (t *trial) gather() bool {
	known := int32(len(t.trail))
	for _, cell := range t.dirtyCells.drain() {
		if !t.fixed[cell] && bitset.Single(t.live[cell]) {
			t.pending = append(t.pending, event{mark: mark{cell, t.live[cell]}, cause: onlyValue, known: known})
		}
		for _, h := range t.housesOf[cell] {
			t.dirtyHouses.add(h)
		}
		for _, r := range t.rulesOf[cell] {
			if t.rules[r].kind&t.ignored == 0 {
				t.dirtyRules.add(r)
			}
		}
	}
	for _, h := range t.dirtyHouses.drain() {
		if !t.gatherHouse(t.houses[h], event{cause: onlyPlace, source: int32(h), known: known}) {
			return false
		}
	}
	for _, r := range t.dirtyRules.drain() {
		if !t.gatherRule(&t.rules[r], event{cause: byRule, source: int32(r), known: known}) {
			return false
		}
	}
	return true
}

func (t *trial) gatherHouse(house *unit, e event) bool {
	var once, twice, decided uint64
	for _, cell := range house.cells {
		live := t.live[cell]
		twice |= once & live
		once |= live
		if live&(live-1) == 0 {
			decided |= live
		}
	}
	if missing := house.values &^ once; missing != 0 {
		e.values = missing & -missing
		t.failure = e
		return false
	}
	if hidden := once &^ twice &^ decided; hidden != 0 {
		for _, e.cell = range house.cells {
			for e.values = range bitset.Each(t.live[e.cell] & hidden) {
				t.pending = append(t.pending, e)
			}
		}
	}
	return true
}

func (t *trial) gatherRule(r *rule, e event) bool {
	var ok bool
	if t.scratch, ok = t.revise(r, t.live, t.scratch[:0]); !ok {
		t.failure = e
		return false
	}
	for _, e.mark = range t.scratch {
		t.pending = append(t.pending, e)
	}
	return true
}
