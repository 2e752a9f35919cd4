package cdcl

// Taking in clauses. New and Add only note them, and Solve does the work, because
// a large formula takes a while and Solve can be cancelled.

import (
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// maxArena leaves room for learnt clauses below the highest ref.
const maxArena = 3 << 30

var (
	errTooLarge = errors.New("the formula is too large for the solver")
	errNoIDs    = errors.New("more clauses were added than the LRAT proof has kept ids for")
)

// An inputQueue holds the clauses that are not loaded yet.
type inputQueue struct {
	formula *cnf.Formula
	taken   int       // how many of the formula's clauses are in
	added   []cnf.Lit // from Add, each closed by 0
	waiting int       // how many clauses those are
	bytes   int       // about what the solver takes for the formula
	lastID  int64
	maxID   int64 // the last that is kept for them
	// units wait until the rest is watched, so that an observer sees them come first.
	units []ref
}

// start prepares the first Solve.
func (s *Solver) start() error {
	in, o := &s.inputQueue, s.options
	s.numbering = numbering{s.numbering.inner[:0], s.numbering.outer[:0]} // an earlier start may have failed
	s.numbering.begin(in.formula)
	in.bytes = bytesFor(len(s.numbering.outer), in.formula)
	if err := limit.Reserve(s.ctx, in.bytes, 1); err != nil {
		return err
	}
	s.started = true
	in.maxID = int64(in.formula.NumClauses() + in.waiting + o.LaterClauses)
	s.lastID = in.maxID
	if o.Proof != nil {
		s.proof = newProof(o.Proof, o.LRAT, &s.numbering, s.lastID)
	}
	if o.Observer != nil || o.Proof != nil && o.LRAT {
		s.idWords = idWords
	}
	s.random.Seed(o.Seed, 0)
	s.grow()
	if cap(s.clauses) < in.formula.NumClauses()/2 {
		s.reserve(in.formula)
	}
	s.arena = append(s.arena, 0) // a word that is no clause, so that noRef is none
	s.reductions.next, s.phases.next, s.mode.next = s.after(reduceInterval), s.after(rephaseInterval), s.after(firstTurn)
	s.refining.next, s.eliminating.next = s.after(refineInterval), s.after(eliminateInterval)
	return nil
}

// bytesFor returns about what a solver allocates for a formula that uses so many variables.
func bytesFor(vars int, f *cnf.Formula) int {
	const perVariable, perClause, perLiteral = 200, 40, 5
	bytes := perVariable * vars
	for _, clause := range f.Clauses() {
		bytes += perClause + perLiteral*len(clause)
	}
	return bytes
}

// load takes in all that waits, unless it is stopped.
func (s *Solver) load() {
	in := &s.inputQueue
	s.numbering.mention(in.added)
	s.grow()
	for ; in.taken < in.formula.NumClauses(); in.taken++ {
		if s.stopped() {
			return
		}
		if clause := in.formula.Clause(in.taken); !s.loadBinary(clause) {
			s.loadClause(clause)
		}
	}
	if in.taken > 0 {
		in.formula, in.taken = new(cnf.Formula), 0 // so that its memory can go
	}
	rest := in.added
	for ; in.waiting > 0 && !s.stopped(); in.waiting-- {
		end := slices.Index(rest, 0)
		s.loadClause(rest[:end])
		rest = rest[end+1:]
	}
	in.added = append(in.added[:0], rest...)
	for _, c := range in.units {
		s.attachAtRoot(c)
	}
	in.units = in.units[:0]
}

// loadBinary is a short cut for the commonest clause, while nothing is assigned or
// removed yet. It reports whether it applies.
func (s *Solver) loadBinary(clause []cnf.Lit) bool {
	if len(clause) != 2 || clause[0].Var() == clause[1].Var() || s.idWords > 0 || s.arenaIsFull() {
		return false
	}
	a, b, c := s.numbering.lit(clause[0]), s.numbering.lit(clause[1]), ref(len(s.arena))
	s.arena = append(s.arena, 2, frontSize, 0, a, b)
	s.clauses = append(s.clauses, c)
	s.watchShort(a, shortWatch{b, noLit, c})
	s.watchShort(b, shortWatch{a, noLit, c})
	s.ticks++
	return true
}

// loadClause stores a clause without its repeated literals, unless it is always true.
func (s *Solver) loadClause(clause []cnf.Lit) {
	id := s.nextInputID()
	s.ticks += int64(len(clause))
	lits, tautology := s.learnt[:0], false
	for _, d := range clause {
		if l := s.numbering.lit(d); !s.inClause[l] {
			tautology = tautology || *at(s.inClause, l.not())
			*at(s.inClause, l) = true
			lits = append(lits, l)
		}
	}
	for _, l := range lits {
		*at(s.inClause, l) = false
		if s.removed(l) {
			s.freeze(l)
		}
	}
	s.learnt = lits
	switch {
	case tautology:
	case len(lits) >= maxClause || s.arenaIsFull():
		s.fail(errTooLarge)
	case len(lits) < 2:
		s.inputQueue.units = append(s.inputQueue.units, s.store(lits, id))
	case len(s.trail) == 0:
		s.watch(s.store(lits, id))
	default:
		s.attachAtRoot(s.store(lits, id))
	}
}

func (s *Solver) arenaIsFull() bool { return uint64(len(s.arena)) > maxArena }

func (s *Solver) nextInputID() int64 {
	in := &s.inputQueue
	if in.lastID < in.maxID {
		in.lastID++
		return in.lastID
	}
	if s.proof != nil && s.proof.lrat {
		s.fail(errNoIDs)
	}
	s.lastID++
	return s.lastID
}
