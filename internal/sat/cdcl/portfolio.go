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

// errOvertaken stops the workers that are left when one has stopped.
var errOvertaken = errors.New("another worker has stopped")

// A team is the copies that help a solver, which is worker 0.
type team struct {
	helpers []helper
	running sync.WaitGroup
}

type helper struct {
	answer cnf.Answer
	core   []cnf.Lit
	stats  Stats
	err    error
}

func (s *Solver) wantsTeam() bool {
	o := s.options
	if o.Workers <= 1 || o.Proof != nil || o.Observer != nil || s.searchTicks()-s.posedAt < (soloTicks+int64(len(s.arena)))>>(2*s.haste) {
		return false
	}
	// A solver that would fit alone goes on alone, and is not refused for its copies.
	if limit.Reserve(s.ctx, o.Workers, bytesFor(len(s.origins), s.intake.formula)) != nil {
		s.options.Workers = 1
	}
	return s.options.Workers > 1
}

func (s *Solver) startTeam() {
	formula, learnts := s.snapshot()
	var assumptions []cnf.Lit
	for _, l := range s.assumptions {
		assumptions = append(assumptions, s.numbering.dimacs(l))
	}
	exchanges := connect(s.options.Workers)
	s.exchange, s.team = exchanges[0], &team{helpers: make([]helper, len(exchanges)-1)}
	s.exchange.units = len(s.trail)
	ctx, seed := s.ctx, s.options.Seed
	for i := range s.team.helpers {
		h, twin := &s.team.helpers[i], New(formula, Options{Seed: seed + uint64(i) + 1})
		twin.exchange, twin.haste = exchanges[i+1], s.haste
		twin.mode.set((stable + i) % len(styles))
		twin.exchange.inbox = []batch{learnts}
		s.team.running.Go(func() {
			h.answer, h.core, h.err = twin.Solve(ctx, assumptions...)
			h.stats = twin.stats
			twin.exchange.leave()
			twin.Release()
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
			learnts = s.offer(learnts, h.lits(), int(h.glue))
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

// endTeam waits for the helpers. If the solver has no answer of its own, it takes
// the first of theirs.
func (s *Solver) endTeam(own cnf.Answer) cnf.Answer {
	s.exchange.leave()
	s.team.running.Wait()
	for _, h := range s.team.helpers {
		s.helped.add(h.stats)
		if errors.Is(s.err, errOvertaken) && errors.Is(h.err, limit.ErrMemory) {
			s.err = h.err
		}
		if own.Verdict != cnf.Unknown || h.answer.Verdict == cnf.Unknown {
			continue
		}
		own, s.core, s.err = h.answer, h.core, nil
		if own.Verdict == cnf.Satisfiable {
			own.Assignment = s.solution(func(l lit) bool { return h.answer.Assignment.Holds(s.numbering.dimacs(l)) })
		} else if len(h.core) == 0 {
			s.refuted = true
		}
	}
	if errors.Is(s.err, errOvertaken) {
		s.err = s.ctx.Err()
	}
	s.exchange, s.team = nil, nil
	return own
}
