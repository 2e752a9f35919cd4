package cdcl

// A portfolio (Hamadi, Jabbour and Sais, "ManySAT", 2009). Once a question has
// proved hard, copies of the solver join in on other cores. Each searches in its
// own way and passes its best clauses to the rest, and the first answer counts.
// The copies last for one question. share.go keeps them in step.

import (
	"errors"
	"sync"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// soloTicks, some 30 ms, is how long a question is tried alone, beside the time
// that copying the clauses would take.
const soloTicks = 1 << 20

// errOtherWorkerDone stops the workers that are left when one has stopped.
var errOtherWorkerDone = errors.New("another worker has stopped")

// A portfolio is the copies that help a solver, which is worker 0.
type portfolio struct {
	helpers []helper
	running sync.WaitGroup
}

type helper struct {
	propagator Propagator
	answer     cnf.Answer
	core       []cnf.Lit
	stats      Stats
	err        error
}

func (s *Solver) wantsPortfolio() bool {
	o := s.options
	if o.Workers <= 1 || o.Proof != nil || o.Observer != nil || s.searchTicks()-s.solveStart < (soloTicks+int64(len(s.arena)))>>(2*s.haste) {
		return false
	}
	// A solver that would fit alone goes on alone, and is not refused for its copies.
	if limit.Reserve(s.ctx, o.Workers, s.inputQueue.bytes) != nil {
		s.options.Workers = 1
	}
	return s.options.Workers > 1
}

func (s *Solver) startPortfolio() {
	formula, learnts := s.snapshot()
	var assumptions []cnf.Lit
	for _, l := range s.assumptions {
		assumptions = append(assumptions, s.numbering.dimacs(l))
	}
	exchanges := connect(s.options.Workers, s.declared)
	s.exchange, s.portfolio = exchanges[0], &portfolio{helpers: make([]helper, len(exchanges)-1)}
	s.exchange.units = len(s.trail)
	ctx, seed := s.ctx, s.options.Seed
	for i := range s.portfolio.helpers {
		h, worker := &s.portfolio.helpers[i], New(formula, Options{Seed: seed + uint64(i) + 1})
		worker.exchange, worker.haste = exchanges[i+1], s.haste
		worker.mode.set((stable + i) % len(modes))
		worker.exchange.inbox = []batch{learnts}
		if s.link != nil {
			s.attachCopy(worker)
			h.propagator = worker.link.Propagator
		}
		s.portfolio.running.Go(func() {
			h.answer, h.core, h.err = worker.Solve(ctx, assumptions...)
			h.stats = worker.stats
			worker.exchange.leave()
			worker.Release()
		})
	}
}

// snapshot returns the formula as it has been simplified, and the learnt clauses
// that are worth passing on. It goes back to the root.
func (s *Solver) snapshot() (*cnf.Formula, batch) {
	s.restartAt(0)
	formula, learnts := new(cnf.Formula), batch(nil)
	for _, l := range s.trail {
		formula.Add(s.numbering.dimacs(l))
	}
	var clause cnf.Clause
	for _, c := range s.clauses {
		switch h := s.header(c); {
		case h.is(garbage) || s.satisfied(c):
		case h.is(learnt):
			learnts = s.export(learnts, h.lits(), int(h.glue))
		default:
			clause = clause[:0]
			for _, l := range h.lits() {
				clause = append(clause, s.numbering.dimacs(l))
			}
			formula.Add(clause...)
		}
	}
	return formula, learnts
}

// endPortfolio waits for the helpers. If the solver has no answer of its own, it takes
// the first of theirs.
func (s *Solver) endPortfolio(own cnf.Answer) cnf.Answer {
	s.exchange.leave()
	s.portfolio.running.Wait()
	for _, h := range s.portfolio.helpers {
		s.workerStats.add(h.stats)
		if errors.Is(s.err, errOtherWorkerDone) && errors.Is(h.err, limit.ErrMemory) {
			s.err = h.err
		}
		if own.Verdict != cnf.Unknown || h.answer.Verdict == cnf.Unknown {
			continue
		}
		own, s.core, s.err = h.answer, h.core, nil
		if own.Verdict == cnf.Satisfiable {
			own.Assignment = s.adopt(h)
		} else if len(h.core) == 0 {
			s.refuted = true
		}
	}
	if errors.Is(s.err, errOtherWorkerDone) {
		s.err = s.ctx.Err()
	}
	s.exchange, s.portfolio = nil, nil
	return own
}

// adopt returns a helper's solution as the solver's own.
func (s *Solver) adopt(h helper) cnf.Assignment {
	var holdsHere func(cnf.Lit) bool
	if s.link != nil {
		holdsHere = s.link.Adopt(h.propagator)
	}
	return s.solution(func(l lit) bool {
		d := s.numbering.dimacs(l)
		if holdsHere != nil && d.Var() > s.exchange.lastShared {
			return holdsHere(d)
		}
		return h.answer.Assignment.Holds(d)
	})
}
