package optimize

import "github.com/clausal-sat/clausal/internal/engine"

// A relaxation is tight if its bound has come this share of the way from the first bound to the
// best solution. It is then the likeliest to close the rest.
const tight = 0.9

// relaxedSearch returns the descent of a prover that relaxes. It gains nothing until its first
// program is solved, and then often most of the gap at once, so it gets an advance. After that
// its share goes by its bound. If another search has a better one, and it has not found a
// solution either, it gives up and frees its memory.
func (p *prover) relaxedSearch() *search {
	s, hasImproved := &search{share: fairShare}, false
	s.take = func(t *turn) error {
		if err := p.descend(t); err != nil {
			p.close(t.task) // if memory has run out, the others go on and need it
			return err
		}
		relaxed, now := p.session.(engine.RelaxedSession), t.now()
		support, bound := relaxed.Support(), relaxed.Bound()
		hasImproved = hasImproved || t.fromAbove > 0
		switch t.suggest(support); {
		case support == nil && now.best != nil && s.spent < advance,
			float64(bound-t.first.low) >= tight*float64(now.high-t.first.low):
			s.share = largeShare
		case bound == now.low && bound > t.first.low:
			s.share = fairShare
		case support != nil && now.best != nil && !hasImproved && s.spent > advance/16:
			p.close(t.task)
			return errUseless
		default:
			s.share = smallShare
		}
		return nil
	}
	return s
}
