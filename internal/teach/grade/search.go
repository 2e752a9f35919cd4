package grade

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/solver"
)

// maxTried is how many solutions are tried one by one when nothing else decides.
// It covers the 288 grids of a 4x4 and the 724 boards of ten queens.
const maxTried = 1000

// errTooMany ends a search that has neither a counterexample nor a proof.
var errTooMany = fmt.Errorf("no counterexample in %d solutions", maxTried)

// A search looks for values of the atoms that one formula allows and another does
// not. Both "too weak" and "too strong" are this question.
type search struct {
	*grading
	allowed *projection
	// session holds the formula that allows. The clauses that are proved to follow from it
	// are in known, and in the order of their proofs in proved.
	session solver.Session
	known   clauseSet
	proved  []cnf.Clause
	// verdict says whether the formula has a solution, once that is known.
	verdict cnf.Verdict
	// nodes has a variable of the session for each decision of any diagram, so equal
	// diagrams get one root. last is the highest variable.
	nodes map[decision]cnf.Lit
	last  cnf.Lit
}

func (g *grading) newSearch(ctx context.Context, allowed *projection) *search {
	q := &search{
		grading: g, allowed: allowed, session: g.Solver.Load(allowed.formula), known: newClauseSet(),
		nodes: map[decision]cnf.Lit{}, last: cnf.Lit(allowed.formula.NumVars() + 1),
	}
	q.session.Add(q.last) // the node "true"
	for i := 0; i < len(allowed.clauses) && ctx.Err() == nil; i++ {
		q.record(allowed.clauses[i])
	}
	for _, d := range allowed.diagrams {
		q.learn(cnf.Clause{q.define(d)})
	}
	return q
}

// define returns a literal that is true exactly when the diagram is.
func (q *search) define(d diagram) cnf.Lit {
	truth := cnf.Lit(q.allowed.formula.NumVars() + 1)
	lits := []cnf.Lit{falseNode: -truth, trueNode: truth}
	for _, node := range d[len(lits):] {
		atom, ifFalse, ifTrue := node.atom.Lit(), lits[node.ifFalse], lits[node.ifTrue]
		key := decision{node.atom, int(ifFalse), int(ifTrue)}
		if q.nodes[key] == 0 {
			q.last++
			q.nodes[key] = q.last
			for _, sign := range []cnf.Lit{1, -1} {
				q.session.Add(-sign*q.last, atom, sign*ifFalse)
				q.session.Add(-sign*q.last, -atom, sign*ifTrue)
				q.session.Add(-sign*q.last, sign*ifFalse, sign*ifTrue)
			}
		}
		lits = append(lits, q.nodes[key])
	}
	return lits[len(lits)-1]
}

// outside returns values that the search's formula permits and other does not, or nil
// if it has proved that there are none. It also returns a claim that they break, if any.
func (q *search) outside(ctx context.Context, other *projection) (cnf.Assignment, cnf.Clause, error) {
	claims := slices.Clone(other.clauses)
	for _, d := range other.diagrams {
		claims = append(claims, cnf.Clause{q.define(d)})
	}
	values, broken, err := q.refute(ctx, claims)
	if values != nil || err != nil || len(other.open) == 0 {
		return values, broken, err
	}
	// Helpers may be hard to guess, and then it is quicker to try a few solutions.
	if other.original == nil || hasHelpers(other.original.model) {
		if values, err = q.tryEach(ctx, other.formula); other.original == nil || !errors.Is(err, errTooMany) {
			return values, nil, err
		}
	}
	return q.breakRule(ctx, other.original)
}

// refute looks for a solution that breaks one of the claims. Some claims are true but
// slow to prove, and become quick once others are known. So each claim gets a short time
// limit, and those that are left get twice as long in the next round.
func (q *search) refute(ctx context.Context, claims []cnf.Clause) (cnf.Assignment, cnf.Clause, error) {
	const firstTimeLimit, timeoutsPerRound = 5 * time.Millisecond, 16
	for timeLimit := firstTimeLimit; ; timeLimit *= 2 {
		if claims = slices.DeleteFunc(claims, q.known.has); len(claims) > 0 {
			q.learnByCounting(ctx)
			for _, claim := range q.provedBySupports(claims) {
				q.learn(claim)
			}
		}
		if claims = slices.DeleteFunc(claims, q.known.has); len(claims) == 0 || q.verdict == cnf.Unsatisfiable {
			return nil, nil, nil
		}
		// What is hard may be to find any solution at all, and the first may break a claim.
		if timeLimit > firstTimeLimit && q.verdict == cnf.Unknown {
			turn, cancel := context.WithTimeout(ctx, timeoutsPerRound*timeLimit)
			values := q.anySolution(turn)
			cancel()
			if i := slices.IndexFunc(claims, func(c cnf.Clause) bool { return values != nil && !slices.ContainsFunc(c, values.Holds) }); i >= 0 {
				return values, claims[i], nil
			}
		}
		for i := 0; i < len(claims); i++ {
			values, err := solveWithin(ctx, q.session, timeLimit, negation(claims[i]))
			switch {
			case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
				i += len(claims) / timeoutsPerRound // its neighbours are likely to be as slow
			case err != nil:
				return nil, nil, err
			case values != nil:
				q.verdict = cnf.Satisfiable
				return values, claims[i], nil
			default:
				q.learn(claims[i])
			}
		}
		rand.New(rand.NewPCG(uint64(timeLimit), 0)).Shuffle(len(claims), func(i, j int) { claims[i], claims[j] = claims[j], claims[i] })
	}
}

// anySolution solves the formula with all the help that can be derived, and sets the verdict.
func (q *search) anySolution(ctx context.Context) cnf.Assignment {
	q.learnByCounting(ctx)
	for _, clause := range supports(ctx, q.proved, len(q.atoms)) {
		q.learn(clause)
	}
	result, _ := q.session.Solve(ctx) // beside an error, the verdict is Unknown
	q.verdict = result.Verdict
	return result.Assignment
}

func solveWithin(ctx context.Context, session solver.Session, timeLimit time.Duration, assumptions []cnf.Lit) (cnf.Assignment, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	result, err := session.Solve(ctx, assumptions...)
	return result.Assignment, err
}

// record keeps a clause that follows from the formula, and reports whether it is new.
func (q *search) record(clause cnf.Clause) bool {
	isNew := q.known.add(clause)
	if isNew {
		q.proved = append(q.proved, clause)
	}
	return isNew
}

// learn is record, and tells the solver too.
func (q *search) learn(clause cnf.Clause) bool {
	isNew := q.record(clause)
	if isNew {
		q.session.Add(clause...)
	}
	return isNew
}

// learnByCounting learns all that the pigeonhole principle gives.
func (q *search) learnByCounting(ctx context.Context) {
	for more := true; more; {
		more = false
		for _, p := range q.pigeonholeSets {
			if ctx.Err() != nil {
				return
			}
			for _, clause := range p.consequences(q.known) {
				more = q.learn(clause) || more
			}
		}
	}
}

// preferOneValueEach looks briefly for a counterexample that breaks the same claim and has
// one value in each cell, as that is easier to read.
func (q *search) preferOneValueEach(ctx context.Context, values cnf.Assignment, broken cnf.Clause) cnf.Assignment {
	if broken == nil || len(q.cells) == 0 {
		return values
	}
	q.last++
	selector := q.last // these clauses need not be true, so they hold only where this does
	for _, clause := range q.oneValueEach(q.cells) {
		if key(clause) != key(broken) && !q.known.has(clause) {
			q.session.Add(append(slices.Clip(clause), -selector)...)
		}
	}
	defer q.session.Add(-selector)
	if found, _ := solveWithin(ctx, q.session, 100*time.Millisecond, append(negation(broken), selector)); found != nil {
		return found
	}
	return values
}

// tryEach goes through the solutions, and asks of each whether some setting of
// the other formula's extra variables permits it.
func (q *search) tryEach(ctx context.Context, other *cnf.Formula) (cnf.Assignment, error) {
	allowed, permits := q.Solver.Load(q.allowed.formula), q.Solver.Load(other)
	random := rand.New(rand.NewPCG(1, 0))
	for range maxTried {
		// Left alone, the solver would offer one near copy after another.
		found, err := allowed.Solve(ctx, cnf.Lit(1+random.IntN(len(q.atoms))), cnf.Lit(1+random.IntN(len(q.atoms))))
		if found.Verdict == cnf.Unsatisfiable {
			found, err = allowed.Solve(ctx)
		}
		if found.Verdict != cnf.Satisfiable {
			return nil, err
		}
		literals := q.literals(found.Assignment)
		if result, err := permits.Solve(ctx, literals...); err != nil {
			return nil, err
		} else if result.Verdict == cnf.Unsatisfiable {
			return found.Assignment, nil
		}
		allowed.Add(negation(literals)...)
	}
	return nil, errTooMany
}

// literals lists each atom, negated where it is false.
func (e *Exercise) literals(values cnf.Assignment) []cnf.Lit {
	lits := make([]cnf.Lit, len(e.atoms))
	for i := range lits {
		if lits[i] = cnf.Lit(i + 1); !values.Holds(lits[i]) {
			lits[i] *= -1
		}
	}
	return lits
}
