package lazy

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// A cumulative says that the tasks which run at any one time fit a capacity.
//
// A task surely runs from its latest start to its earliest end. Those compulsory parts add up
// to a profile. It infers that the capacity is at least the profile's peak, that a task keeps
// clear of the times at which it would not fit on top, and that it demands no more than is left
// beside its own part. The reason names as short a time as will do, and enough tasks that run then
// (Schutt, Feydy, Stuckey and Wallace, "Explaining the Cumulative Propagator", 2011).
type cumulative struct {
	tasks    []Task
	capacity Int

	// parts has the compulsory part of each task, as the profile counts it.
	parts   []part
	profile []stretch
	// before has the parts at the time that is being explained.
	before []part
}

// A Task runs for a length of time from its start. Its length and demand are not negative.
type Task struct{ Start, Length, Demand Int }

type part struct{ from, to, height int }

// A stretch of the profile lasts until the next one. The last has the height 0.
type stretch struct{ from, height int }

// The note is one of these, plus cumulativeNotes times the index of a task.
const (
	peakAtItsPart = iota
	startsLater
	startsEarlier
	demandsLess
	cumulativeNotes
)

// AddCumulative adds the rule that the tasks never demand more than the capacity, which is
// not negative, if all of when are 1.
func (s *Store) AddCumulative(tasks []Task, capacity Int, when []Int) {
	tasks = slices.Clone(tasks)
	// A reason is shortest with the largest demands.
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(s.Max(b.Demand), s.Max(a.Demand)) })
	wakes := []Int{capacity.Neg()}
	for _, t := range tasks {
		wakes = append(wakes, t.Start, t.Start.Neg(), t.Length, t.Demand)
	}
	s.Add(&cumulative{tasks: tasks, capacity: capacity, parts: make([]part, len(tasks))}, Post{Wakes: wakes, When: when, Ticks: moderate/8 + 4*len(tasks)})
}

func (p *cumulative) copy() Propagator {
	return &cumulative{tasks: p.tasks, capacity: p.capacity, parts: slices.Clone(p.parts)}
}

func (p *cumulative) Propagate(s *Store) bool {
	peak := p.buildProfile(s)
	if peak.height > s.Min(p.capacity) {
		first := slices.IndexFunc(p.parts, func(own part) bool { return own.from == peak.from && own.height > 0 })
		if !s.Raise(p.capacity, peak.height, int32(cumulativeNotes*first+peakAtItsPart)) {
			return false
		}
	}
	for i, t := range p.tasks {
		if s.Max(t.Demand)+peak.height > s.Max(p.capacity) && s.Min(t.Length) > 0 && (!p.limitDemand(s, i) || !p.push(s, i)) {
			return false
		}
	}
	return true
}

// buildProfile returns the first of the highest stretches.
func (p *cumulative) buildProfile(s *Store) (peak stretch) {
	steps := p.profile[:0] // at first, each height is a rise or a fall
	for i, t := range p.tasks {
		own := part{s.Max(t.Start), s.Min(t.Start) + s.Min(t.Length), s.Min(t.Demand)}
		if own.from < own.to && own.height > 0 {
			p.parts[i], steps = own, append(steps, stretch{own.from, own.height}, stretch{own.to, -own.height})
		} else {
			p.parts[i] = part{}
		}
	}
	slices.SortFunc(steps, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	height := 0
	p.profile = steps[:0]
	for i, step := range steps {
		if height += step.height; i+1 == len(steps) || steps[i+1].from != step.from {
			if p.profile = append(p.profile, stretch{step.from, height}); height > peak.height {
				peak = stretch{step.from, height}
			}
		}
	}
	return peak
}

// stretchAt returns the index of the stretch that has the time, or -1 before the first.
func (p *cumulative) stretchAt(time int) int {
	return sort.Search(len(p.profile), func(k int) bool { return p.profile[k].from > time }) - 1
}

// room returns what the other tasks leave of the capacity, in a stretch.
func (p *cumulative) room(s *Store, task, k int) int {
	here, own := p.profile[k], p.parts[task]
	if own.from <= here.from && here.from < own.to {
		here.height -= own.height
	}
	return s.Max(p.capacity) - here.height
}

func (p *cumulative) limitDemand(s *Store, i int) bool {
	t := p.tasks[i]
	from, to := s.Max(t.Start), s.Min(t.Start)+s.Min(t.Length)
	if from >= to || s.IsFixed(t.Demand) {
		return true
	}
	for k := max(0, p.stretchAt(from)); k < len(p.profile) && p.profile[k].from < to; k++ {
		if !s.Lower(t.Demand, p.room(s, i, k), int32(cumulativeNotes*i+demandsLess)) {
			return false
		}
	}
	return true
}

// push moves both ends of a task's window past the stretches that have no room for it.
func (p *cumulative) push(s *Store, i int) bool {
	t, note := p.tasks[i], int32(cumulativeNotes*i)
	length, demand, last := s.Min(t.Length), s.Min(t.Demand), len(p.profile)-1
	if demand == 0 || s.IsFixed(t.Start) {
		return true
	}
	for k := max(0, p.stretchAt(s.Min(t.Start))); k < last && p.profile[k].from < s.Min(t.Start)+length; k++ {
		if p.room(s, i, k) < demand && !s.Raise(t.Start, p.profile[k+1].from, note+startsLater) {
			return false
		}
	}
	for k := min(last-1, p.stretchAt(s.Max(t.Start)+length-1)); k >= 0 && p.profile[k+1].from > s.Max(t.Start); k-- {
		if p.room(s, i, k) < demand && !s.Lower(t.Start, p.profile[k].from-length, note+startsEarlier) {
			return false
		}
	}
	return true
}

func (p *cumulative) Explain(r *Reason, _ Int, bound int, note int32) {
	i := int(note / cumulativeNotes)
	t := p.tasks[i]
	earliest, latest, length, demand := r.Min(t.Start), r.Max(t.Start), r.Min(t.Length), r.Min(t.Demand)
	p.before = p.before[:0]
	for _, other := range p.tasks {
		p.before = append(p.before, part{r.Max(other.Start), r.Min(other.Start) + r.Min(other.Length), r.Min(other.Demand)})
	}
	if note%cumulativeNotes == peakAtItsPart {
		p.explainLoad(r, latest, latest, bound)
		return
	}
	if p.before[i].height = 0; note%cumulativeNotes == demandsLess {
		demand = 1 - bound
	} else {
		r.AtLeast(t.Demand, demand)
	}
	r.AtLeast(t.Length, length)
	r.AtMost(p.capacity, r.Max(p.capacity))
	// The other tasks have too much load all the way from one time to another. Nothing has
	// kept those times, so they are looked for, beginning with what makes the weakest reason.
	tooMuch, from, to := r.Max(p.capacity)-demand+1, 0, 0
	switch note % cumulativeNotes {
	case startsLater:
		for to = bound - 1; p.load(min(to, earliest+length-1), to) < tooMuch; {
			to = p.nextRise(to)
		}
		from = min(to, earliest+length-1)
		r.AtLeast(t.Start, from-length+1)
	case startsEarlier:
		for from = length - bound; p.load(from, max(from, latest)) < tooMuch; {
			from = p.previousFall(from)
		}
		to = max(from, latest)
		r.AtMost(t.Start, to)
	case demandsLess:
		for from = latest; p.load(from, from) < tooMuch; {
			from = p.nextRise(from)
		}
		to = from
		r.AtLeast(t.Start, from-length+1)
		r.AtMost(t.Start, to)
	}
	p.explainLoad(r, from, to, tooMuch)
}

// covers reports whether a part has both times.
func (own part) covers(from, to int) bool { return own.from <= from && to < own.to }

func (p *cumulative) load(from, to int) (load int) {
	for _, own := range p.before {
		if own.covers(from, to) {
			load += own.height
		}
	}
	return load
}

// nextRise returns the first time after this one at which a part begins.
func (p *cumulative) nextRise(time int) int {
	next := math.MaxInt
	for _, own := range p.before {
		if time < own.from && own.from < own.to {
			next = min(next, own.from)
		}
	}
	return next
}

// previousFall returns the last time before this one that is the last of a part.
func (p *cumulative) previousFall(time int) int {
	previous := math.MinInt
	for _, own := range p.before {
		if own.from < own.to && own.to <= time {
			previous = max(previous, own.to-1)
		}
	}
	return previous
}

// explainLoad names tasks that run at both times, and together demand so much.
func (p *cumulative) explainLoad(r *Reason, from, to, load int) {
	for i, own := range p.before {
		if t := p.tasks[i]; load > 0 && own.height > 0 && own.covers(from, to) {
			r.AtMost(t.Start, from)
			r.AtLeast(t.Start, to-r.Min(t.Length)+1)
			r.AtLeast(t.Length, r.Min(t.Length))
			r.AtLeast(t.Demand, min(load, own.height))
			load -= own.height
		}
	}
	r.store.Spend(2 * len(p.tasks))
}
