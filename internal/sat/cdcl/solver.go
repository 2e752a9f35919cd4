package cdcl

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// A Solver answers a series of questions about a growing formula. It is not safe
// for concurrent use.
type Solver struct {
	// The clauses.
	arena       []lit
	clauses     []ref        // in the order of the arena
	firstStale  ref          // the first that is garbage, or wrongly watched
	firstLearnt ref          // no learnt clause lies before it
	staleLists  []uint8      // by literal
	watches     []watchLists // by literal
	refuted     bool         // the empty clause follows

	// The assignment.
	values  []value  // by literal
	origins []origin // by variable
	trail   []lit
	levels  []level
	// How much of the trail has been propagated, settled at the root, and observed.
	propagated, settled, reported int

	// The analysis of a conflict.
	learnt    []lit
	marks     []mark // by variable
	marked    []variable
	spanned   []uint32
	bumped    []variable
	positions []uint32

	// The heuristics, each in its own file.
	heap       heap
	mode       mode
	phases     phases
	restarts   restarts
	reductions reductions
	age        int64 // see usualTicksPerConflict
	nextTask   int64 // an age
	haste      uint  // see after
	random     rand.PCG

	// Simplification.
	refining, eliminating schedule
	cleaned               int     // how much of the trail has been taken out of the clauses
	states                []state // by variable
	removals              []removal
	removalOf             []uint32 // by variable
	numRemoved            int
	growth                int
	lastProbe             lit

	// The present question.
	ctx           context.Context
	assumptions   []lit
	preferred     []cnf.Lit
	core          []cnf.Lit
	conflictLimit int64
	workLimit     int64
	solveStart    int64 // in ticks of search
	nextPoll      int64 // in ticks
	err           error // why it was given up
	broken        error // why every question must be

	// The portfolio.
	portfolio   *portfolio
	exchange    *exchange
	nextShare   int64 // an age
	workerStats Stats // the work of the other workers

	// link is nil unless a propagator is attached.
	link *link

	// Proofs.
	proof   *proof
	chain   chain
	lastID  int64
	idWords ref

	options           Options
	numbering         numbering
	declared          cnf.Var // the highest of the user's variables
	started           bool
	inputQueue        inputQueue
	budget            int64
	workBudget        int64
	stats             Stats
	ticks, otherTicks int64

	// Scratch space.
	inClause []bool // by literal; all false between uses
	visits   []watch
	forcing  []uint32
}

// New returns a solver for the formula as it is now, which it leaves unchanged.
func New(f *cnf.Formula, options Options) *Solver {
	s := released.Get().(*Solver)
	s.options = options
	s.inputQueue, s.declared = inputQueue{formula: f.Clone()}, cnf.Var(f.NumVars())
	s.firstStale, s.firstLearnt = never, never
	s.openLevel()
	s.heap.order, s.heap.reward = append(s.heap.order, 0), 1
	s.restarts.begin(0)
	s.mode.set(focused)
	return s
}

// NewVars returns the first of n variables that no clause has used so far.
func (s *Solver) NewVars(n int) cnf.Var {
	s.declared += cnf.Var(n)
	return s.declared - cnf.Var(n) + 1
}

// Add adds a clause for all later questions. It may bring new variables.
func (s *Solver) Add(clause ...cnf.Lit) {
	if s.link != nil && s.link.searching {
		s.addInSearch(clause)
		return
	}
	for _, l := range clause {
		s.declared = max(s.declared, l.Var())
	}
	in := &s.inputQueue
	in.added = append(append(in.added, clause...), 0)
	in.waiting++
}

// Solve decides the formula with the assumptions taken as true. If it is
// unsatisfiable, core holds assumptions that are enough to make it so. The verdict
// is Unknown only beside an error.
func (s *Solver) Solve(ctx context.Context, assumptions ...cnf.Lit) (answer cnf.Answer, core []cnf.Lit, err error) {
	s.beginSolve(ctx, assumptions)
	switch {
	case s.err != nil:
	case s.link != nil:
		s.link.searching = true
		answer.Verdict = s.search()
		s.link.searching = false
	case s.options.Method == Full:
		answer.Verdict = s.search()
	default:
		answer.Verdict = s.textbookSearch()
	}
	if answer.Verdict == cnf.Satisfiable {
		answer.Assignment = s.solution(func(l lit) bool { return s.value(l) == isTrue })
	}
	if s.portfolio != nil {
		answer = s.endPortfolio(answer)
	}
	s.backtrack(0)
	if s.proof != nil {
		s.proof.flush()
		s.checkProofWriter()
	}
	if s.err != nil {
		return cnf.Answer{}, nil, s.err
	}
	return answer, s.core, nil
}

// beginSolve sets up a question, and takes in the clauses that wait.
func (s *Solver) beginSolve(ctx context.Context, assumptions []cnf.Lit) {
	s.ctx, s.core, s.err, s.nextPoll = ctx, nil, s.broken, math.MinInt64
	s.conflictLimit, s.solveStart = math.MaxInt64, s.searchTicks()
	if s.workLimit = math.MaxInt64; s.workBudget > 0 {
		s.workLimit = s.stats.Propagations + min(s.workBudget, math.MaxInt64/2)
	}
	if s.budget > 0 {
		s.conflictLimit = s.stats.Conflicts + min(s.budget, math.MaxInt64/2)
	}
	if !s.started {
		if s.err = s.start(); s.err != nil {
			return
		}
	}
	s.numbering.mention(assumptions)
	s.numbering.mention(s.preferred)
	s.assumptions = s.assumptions[:0]
	for _, l := range assumptions {
		s.assumptions, s.declared = append(s.assumptions, s.numbering.lit(l)), max(s.declared, l.Var())
	}
	before := s.ticks
	s.load()
	for _, l := range s.assumptions {
		s.freeze(l)
	}
	if s.link != nil {
		s.markObserved()
	}
	s.otherTicks += s.ticks - before
	for _, hint := range s.preferred {
		l := s.numbering.lit(hint)
		s.phases.saved[l.variable()], s.phases.best[l.variable()] = phase(l&1), phase(l&1)
	}
	s.preferred = s.preferred[:0]
	s.phases.targetSize, s.phases.bestSize = 0, 0
}

// solution turns a solution of the simplified formula into one of the user's.
func (s *Solver) solution(holds func(lit) bool) cnf.Assignment {
	inner := make([]bool, len(s.origins))
	for v := 1; v < len(inner); v++ {
		inner[v] = holds(variable(v).lit())
	}
	s.completeSolution(inner)
	values := make(cnf.Assignment, len(s.numbering.inner))
	for v, value := range inner {
		values[s.numbering.outer[v]] = value
	}
	return values
}

// pollInterval is the number of ticks, about a millisecond's worth, between two
// looks at the limits of time and memory.
const pollInterval = 1 << 16

// stopped reports whether to give up the question, and leaves the cause in s.err.
func (s *Solver) stopped() bool {
	return (s.ticks >= s.nextPoll || s.stats.Conflicts >= s.conflictLimit) && s.poll()
}

func (s *Solver) poll() bool {
	s.checkProofWriter()
	if s.err == nil && s.ticks < pollInterval { // so little work takes no memory to speak of
		s.err = s.ctx.Err()
	} else if s.err == nil {
		s.err = limit.Check(s.ctx)
	}
	if s.err == nil && (s.stats.Conflicts >= s.conflictLimit || s.stats.Propagations >= s.workLimit) {
		s.err = ErrBudget
	}
	if s.err == nil && s.exchange != nil && !s.exchange.endRound() {
		s.err = errOtherWorkerDone
	}
	if s.err == nil {
		s.nextPoll = s.ticks + pollInterval>>s.haste
	}
	return s.err != nil
}

func (s *Solver) checkProofWriter() {
	if s.proof != nil && s.proof.err != nil {
		s.fail(fmt.Errorf("cannot write the proof: %w", s.proof.err))
	}
}

// fail gives up this question and all later ones.
func (s *Solver) fail(err error) { s.err, s.broken, s.nextPoll = err, err, math.MinInt64 }
