package cdcl

// Sharing clauses, with the same result on every run. Each worker's time is cut
// into rounds of so many ticks. After each round it sends what it has learnt, and
// takes what the others sent a fixed number of rounds before. So what it receives
// never depends on who ran faster, and it waits only when it is far ahead.

import "github.com/clausal-sat/clausal/cnf"

const (
	shareLag       = 6 // rounds
	maxSharedGlue  = 6
	maxSharedSize  = 30
	importInterval = 200 // conflicts
)

// A batch is clauses in the user's numbering, each after its size and its glue.
type batch []cnf.Lit

// An exchange is one worker's connection to the others.
type exchange struct {
	to, from []chan batch
	round    int
	outbox   batch
	inbox    []batch
	units    int // how much of the root's trail has been sent
	// Past lastShared come the variables that a propagator makes, which differ by worker.
	lastShared cnf.Var
}

func connect(workers int, lastShared cnf.Var) []*exchange {
	exchanges := make([]*exchange, workers)
	for i := range exchanges {
		exchanges[i] = &exchange{lastShared: lastShared}
	}
	for _, sender := range exchanges {
		for _, receiver := range exchanges {
			if sender != receiver {
				line := make(chan batch, 2*shareLag+3) // a sender can get no further ahead
				sender.to, receiver.from = append(sender.to, line), append(receiver.from, line)
			}
		}
	}
	return exchanges
}

// endRound reports false if it finds that another worker has left.
func (e *exchange) endRound() bool {
	for _, line := range e.to {
		line <- e.outbox
	}
	e.outbox = nil
	if e.round++; e.round <= shareLag {
		return true
	}
	for _, line := range e.from {
		received, open := <-line
		if !open {
			return false
		}
		e.inbox = append(e.inbox, received)
	}
	return true
}

func (e *exchange) leave() {
	for _, line := range e.to {
		close(line)
	}
}

// export appends a clause to the batch, if it is good enough to share.
func (s *Solver) export(b batch, lits []lit, glue int) batch {
	if glue > maxSharedGlue || len(lits) > maxSharedSize {
		return b
	}
	b = append(b, cnf.Lit(len(lits)), cnf.Lit(glue))
	for _, l := range lits {
		b = append(b, s.numbering.dimacs(l))
	}
	return b
}

// share is the periodic task of a portfolio. It starts the portfolio when that is wanted, and
// from then on takes in what has arrived.
func (s *Solver) share() {
	s.nextShare = s.after(importInterval)
	if s.exchange == nil && s.wantsPortfolio() {
		s.startPortfolio()
	}
	e := s.exchange
	if e == nil || len(e.inbox) == 0 {
		return
	}
	s.restartAt(0)
	for i := e.units; i < len(s.trail); i++ {
		e.outbox = s.export(e.outbox, s.trail[i:i+1], 0)
	}
	for _, b := range e.inbox {
		for len(b) > 0 {
			end := 2 + b[0]
			s.importClause(b[2:end], int(b[1]))
			b = b[end:]
		}
	}
	e.inbox, e.units = e.inbox[:0], len(s.trail)
}

// importClause takes another worker's clause as a learnt one, if it still has all the variables.
func (s *Solver) importClause(clause []cnf.Lit, glue int) {
	s.learnt = s.learnt[:0]
	for _, l := range clause {
		if s.link != nil && l.Var() > s.exchange.lastShared || !s.numbering.has(l) || s.removed(s.numbering.lit(l)) {
			return
		}
		s.learnt = append(s.learnt, s.numbering.lit(l))
	}
	c := s.store(s.learnt, 0)
	s.markLearnt(c, glue)
	s.attachAtRoot(c)
}
