package explain

import (
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/english"
)

// describeProof fills in a step that removes a candidate by contradiction.
func (b *board) describeProof(step *Step, m mark, p *proof) {
	step.Chain = b.narrate(p)
	if !p.supposes() {
		step.Chain = append([]Link{b.supposition(m)}, step.Chain...)
	}
	way := "then after " + english.Count(len(step.Chain)-2, "forced move")
	switch {
	case p.depth > 1:
		way = fmt.Sprintf("then after %d moves, with suppositions nested %d deep,", p.links-2, p.depth)
	case len(step.Chain) == 2:
		way = "then"
	}
	step.Text = fmt.Sprintf("If %s were %s, %s %s. So %s.",
		b.name(m.cell), b.spell(m, "or"), way, b.wentWrong(p.failure, "would have", "could not"), b.cannotBe([]mark{m}))
	var pattern []mark
	cells := append([]int{m.cell}, b.cellsBehind(p.failure)...)
	for _, e := range p.events {
		cells = append(cells, e.cell)
		if e.places() {
			pattern = append(pattern, e.mark)
		} else if e.cause == byRule {
			cells = append(cells, b.cellsBehind(e)...)
		}
	}
	b.restOn(step, cells, pattern)
}

// cellsBehind returns the cells of the house or rule that an event names.
func (l *layout) cellsBehind(e event) []int {
	switch e.cause {
	case onlyPlace:
		return l.houses[e.source].cells
	case byRule:
		return l.rules[e.source].cells
	}
	return []int{e.cell}
}

func (b *board) narrate(p *proof) []Link {
	var chain []Link
	for events := p.events; len(events) > 0; {
		// What one rule removes in one round is told as one link.
		e, n := events[0], 1
		for e.cause == byRule && n < len(events) && events[n].cause == byRule && events[n].source == e.source && events[n].known == e.known {
			n++
		}
		link := b.link(events[:n])
		if seen := p.seen[e.mark]; e.places() && len(seen) > 0 {
			link.Text = fmt.Sprintf("%s, so %s.", strings.TrimSuffix(link.Text, "."), b.cannotBe(seen))
			link.Eliminate = b.listed(seen)
		}
		chain, events = append(chain, link), events[n:]
	}
	return append(chain, Link{Text: "But now " + b.wentWrong(p.failure, "has", "cannot") + "."})
}

func (b *board) link(events []event) Link {
	e := events[0]
	marks := make([]mark, len(events))
	for i := range events {
		marks[i] = events[i].mark
	}
	switch e.cause {
	case supposed:
		return b.supposition(e.mark)
	case onlyValue:
		return Link{Text: fmt.Sprintf("Then %s (its last candidate).", b.is(e.mark)), Place: b.listed(marks)}
	case onlyPlace:
		text := fmt.Sprintf("Then %s (the last place for %s in %s).", b.is(e.mark), b.digits(e.values), b.unitName(b.houses[e.source]))
		return Link{Text: text, Place: b.listed(marks)}
	case byRule:
		return Link{Text: fmt.Sprintf("Then %s, by %s.", b.cannotBe(marks), b.ruleName(&b.rules[e.source])), Eliminate: b.listed(marks)}
	}
	if e.proof.kept == 0 {
		text := fmt.Sprintf("Then %s (by a contradiction of %d moves, too long to list).", b.cannotBe(marks), e.proof.links-2)
		return Link{Text: text, Eliminate: b.listed(marks)}
	}
	return Link{Text: fmt.Sprintf("Then %s, because:", b.cannotBe(marks)), Eliminate: b.listed(marks), Chain: b.narrate(e.proof)}
}

// wentWrong says what a failure is, with verbs in the mood that the sentence needs.
func (l *layout) wentWrong(failure event, has, cannot string) string {
	switch failure.cause {
	case onlyPlace:
		return fmt.Sprintf("%s %s no place for %s", l.unitName(l.houses[failure.source]), has, l.digits(failure.values))
	case byRule:
		return fmt.Sprintf("%s %s be met", l.ruleName(&l.rules[failure.source]), cannot)
	}
	return fmt.Sprintf("%s %s no candidate left", l.name(failure.cell), has)
}
