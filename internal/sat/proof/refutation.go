package proof

import (
	"bufio"
	"io"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
)

// A Refutation is a checked proof, cut down to the steps that its contradiction needs.
// The clauses of the formula have the IDs 1 to Premises, and the lemmas follow on.
type Refutation struct {
	Premises int
	// Lemmas end with the empty clause.
	Lemmas []Lemma
}

// A Lemma is a clause with the hints of LRAT. With the clause taken as false, each
// hinted clause in turn has one literal left, and the last has none. In a RAT step,
// a negated ID opens the hints for the resolvent with that clause.
type Lemma struct {
	Clause cnf.Clause
	Hints  []int
}

// refutation lists the needed lemmas. Each needed fact becomes a lemma too, so that no
// later one has to derive it again.
func (c *dratChecker) refutation(premises int) *Refutation {
	r := &Refutation{Premises: premises}
	ids, factIDs := map[ref]int{}, make([]int, len(c.reasons))
	add := func(lits []literal, hints []hint) int {
		lemma := Lemma{Clause: c.spell(lits...)}
		for _, h := range hints {
			switch {
			case h.partner:
				lemma.Hints = append(lemma.Hints, -ids[h.clause])
			case h.clause != none:
				lemma.Hints = append(lemma.Hints, ids[h.clause])
			default:
				lemma.Hints = append(lemma.Hints, factIDs[h.fact.variable()])
			}
		}
		r.Lemmas = append(r.Lemmas, lemma)
		return premises + len(r.Lemmas)
	}
	stated := 0
	addFacts := func(end int) {
		for ; stated < end; stated++ {
			fact := c.allFacts[stated]
			if v := fact.variable(); c.isNeededFact[v] {
				if hints := c.hintsOfFact(fact); len(hints) == 1 {
					factIDs[v] = ids[c.reasons[v]]
				} else {
					factIDs[v] = add([]literal{fact}, hints)
				}
			}
		}
	}
	for i, s := range c.steps {
		switch addFacts(int(s.facts)); {
		case s.deletion || !c.is(s.clause, needed):
		case i < premises:
			ids[s.clause] = i + 1
		default:
			lits := c.literals(s.clause)
			at := slices.Index(lits, s.pivot)
			lits[0], lits[at] = lits[at], lits[0]
			ids[s.clause] = add(lits, c.hints[s.clause])
		}
	}
	addFacts(len(c.allFacts))
	add(nil, c.hints[none])
	return r
}

func (c *dratChecker) hintsOfFact(fact literal) (hints []hint) {
	reason := c.reasons[fact.variable()]
	for _, l := range c.literals(reason) {
		if l != fact {
			hints = append(hints, hint{fact: l.not()})
		}
	}
	return append(hints, hint{clause: reason})
}

// WriteLRAT writes the refutation as text. It deletes each clause after its last use,
// which saves a checker's memory and keeps the clause out of later RAT steps.
func (r *Refutation) WriteLRAT(w io.Writer) error {
	lastUse := make([]int, r.Premises+len(r.Lemmas))
	for i, lemma := range r.Lemmas {
		for _, id := range lemma.Hints {
			lastUse[max(id, -id)] = i + 1
		}
	}
	spent := make([][]int, len(r.Lemmas)+1)
	for id := 1; id < len(lastUse); id++ {
		after := max(lastUse[id], id-r.Premises)
		spent[after] = append(spent[after], id)
	}
	out := bufio.NewWriter(w)
	for i, lemma := range r.Lemmas {
		line := out.AvailableBuffer()
		if len(spent[i]) > 0 {
			line = append(strconv.AppendInt(line, int64(r.Premises+i), 10), " d"...)
			line = append(appendList(line, spent[i]), '\n')
		}
		line = strconv.AppendInt(line, int64(r.Premises+i+1), 10)
		out.Write(append(appendList(appendList(line, lemma.Clause), lemma.Hints), '\n'))
	}
	return out.Flush()
}

func appendList[N int | cnf.Lit](line []byte, numbers []N) []byte {
	for _, n := range numbers {
		line = strconv.AppendInt(append(line, ' '), int64(n), 10)
	}
	return append(line, " 0"...)
}
