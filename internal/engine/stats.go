package engine

import "time"

// A Stage is one step of a puzzle's way through the compiler.
type Stage int

// The stages, in order.
const (
	Parse Stage = iota
	Model
	Propagate
	Encode
	Search
	Decode
	Check
	numStages
)

func (s Stage) String() string {
	return [numStages]string{"parse", "model", "presolve", "encode", "solve", "decode", "check"}[s]
}

// Stats adds up the size of the formulas and the time of each stage. A nil
// *Stats measures nothing. It is not safe for concurrent use.
type Stats struct {
	Variables, Clauses int
	Times              [numStages]time.Duration
}

// Add adds the other figures to s.
func (s *Stats) Add(other Stats) {
	if s == nil {
		return
	}
	s.Variables += other.Variables
	s.Clauses += other.Clauses
	for stage, spent := range other.Times {
		s.Times[stage] += spent
	}
}

// A Stopwatch times one run of a stage.
type Stopwatch struct {
	total *time.Duration
	start time.Time
}

// Start begins to time a stage.
func (s *Stats) Start(stage Stage) Stopwatch {
	if s == nil {
		return Stopwatch{}
	}
	return Stopwatch{&s.Times[stage], time.Now()}
}

// Stop adds the time since Start to the stage.
func (w Stopwatch) Stop() {
	if w.total != nil {
		*w.total += time.Since(w.start)
	}
}
