package lazy

// This file decides which propagator runs next.

// An agenda has the propagators, and those that are due in a queue for each class of cost.
type agenda struct {
	rules    []rule
	triggers []trigger // by rule, and apart from those so that waking reads little memory
	queues   [lastQueue + 1]queue
	running  int32
	// oldThresholds has the earlier values of threshold, for backtracking to put back.
	oldThresholds []oldThreshold
}

// A trigger says whether a propagator is due. Only a linear one has a slack, and is due once that
// has fallen below its threshold.
type trigger struct {
	slack, threshold int
	queue            uint8
	scheduled        bool
}

// A wake is how a rising bound concerns a rule. With the weight 0, the rule is due. Otherwise
// the rise, times the weight, comes off its slack.
type wake struct {
	weight int
	rule   int32
}

type oldThreshold struct {
	rule      int32
	threshold int // before it
}

type queue struct {
	due  []int32
	next int
}

// The most ticks of a propagator in the first queue, and in the second.
const cheap, moderate = 8, 200

// lastQueue is for the guide.
const lastQueue = 3

func queueFor(ticks int) uint8 {
	switch {
	case ticks <= cheap:
		return 0
	case ticks <= moderate:
		return 1
	}
	return 2
}

func (s *Store) add(r rule, queue uint8, wakes ...[]Int) {
	number := int32(len(s.rules))
	s.rules, s.triggers = append(s.rules, r), append(s.triggers, trigger{queue: queue})
	for _, xs := range wakes {
		for _, x := range xs {
			s.wakes[x] = append(s.wakes[x], wake{0, number})
		}
	}
	s.schedule(number)
}

// wakeAll tells the propagators that x has risen by so much.
func (s *Store) wakeAll(x Int, by int) {
	for _, w := range s.wakes[x] {
		g := &s.triggers[w.rule]
		if g.slack -= w.weight * by; g.slack < g.threshold || w.weight == 0 {
			s.schedule(w.rule)
		}
	}
}

// wakeBelow says that the running propagator has nothing to do while it has so much slack.
func (s *Store) wakeBelow(slack int) {
	g := &s.triggers[s.running]
	if g.threshold != slack && len(s.levels) > 0 {
		s.oldThresholds = append(s.oldThresholds, oldThreshold{s.running, g.threshold})
	}
	g.threshold = slack
}

// undoThresholds keeps the first so many.
func (a *agenda) undoThresholds(keep int) {
	for i := len(a.oldThresholds) - 1; i >= keep; i-- {
		a.triggers[a.oldThresholds[i].rule].threshold = a.oldThresholds[i].threshold
	}
	a.oldThresholds = a.oldThresholds[:keep]
}

func (a *agenda) schedule(number int32) {
	if g := &a.triggers[number]; !g.scheduled {
		q := &a.queues[g.queue]
		g.scheduled, q.due = true, append(q.due, number)
	}
}

// take returns the cheapest propagator that is due, or none.
func (a *agenda) take() int32 {
	for i := range a.queues {
		if q := &a.queues[i]; q.next < len(q.due) {
			number := q.due[q.next]
			if q.next++; 2*q.next >= len(q.due) {
				q.due, q.next = append(q.due[:0], q.due[q.next:]...), 0
			}
			a.triggers[number].scheduled = false
			return number
		}
	}
	return none
}

func (a *agenda) clearAgenda() {
	for i := range a.queues {
		q := &a.queues[i]
		for _, number := range q.due[q.next:] {
			a.triggers[number].scheduled = false
		}
		q.due, q.next = q.due[:0], 0
	}
}
