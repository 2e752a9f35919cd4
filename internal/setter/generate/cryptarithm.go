package generate

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// maxAddends is the most words that a sum may add up.
const maxAddends = 20

// SumOptions say what cryptarithms to make. The zero value asks for one sum of
// two words from the built-in list.
type SumOptions struct {
	Batch
	// Words are made of letters. If nil, a built-in list is used.
	Words []string
	// Addends is the number of words that are added, or 0 for two.
	Addends int
	// Rules give the base and the digits.
	Rules cryptarithm.Options
	// Engine, if not nil, judges uniqueness in place of the fastest engine.
	Engine engine.Engine
}

// Cryptarithm yields sums of words, each a *cryptarithm.Puzzle with its
// solution. Errors are as for Sudoku.
func Cryptarithm(ctx context.Context, o SumOptions) iter.Seq2[Made, error] {
	o.Addends = cmp.Or(o.Addends, 2)
	if o.Addends < 2 || o.Addends > maxAddends {
		return failure(fmt.Errorf("a sum has 2 to %d addends, not %d", maxAddends, o.Addends))
	}
	if err := o.Rules.Validate(); err != nil {
		return failure(err)
	}
	if o.Words == nil {
		o.Words = strings.Fields(builtInWords)
	}
	v := newVocabulary(o.Words, o.Addends, cmp.Or(o.Rules.Base, 10))
	if sums, all := v.everySum(); all {
		return o.run(ctx, o.tryEach(sums))
	}
	return o.run(ctx, func(ctx context.Context, number int) outcome {
		return o.judge(ctx, v.randomSum(randomFor(o.Seed, number)))
	})
}

// tryEach tries each of the sums once, in random order, and then knows that
// there are no more.
func (o SumOptions) tryEach(sums []sum) attempt {
	sums = shuffled(randomFor(o.Seed, 0), sums)
	return func(ctx context.Context, number int) outcome {
		switch {
		case len(sums) == 0:
			return outcome{err: impossible("no %d of these words add up to another: each sum has too many different letters, or a total of the wrong length", o.Addends)}
		case number >= len(sums):
			return outcome{err: impossible("all %d sums of %d of these words were tried, and none that is left has exactly one solution", len(sums), o.Addends)}
		}
		return o.judge(ctx, sums[number])
	}
}

// A sum is its addends and then its total.
type sum []word

// String puts longer addends first, so that a sum has one spelling.
func (s sum) String() string {
	addends := lists.Map(slices.SortedFunc(slices.Values(s[:len(s)-1]), longestFirst), func(w word) string { return w.text })
	return strings.Join(addends, " + ") + " = " + s[len(s)-1].text
}

// judge makes a puzzle of the sum if it has one solution.
func (o SumOptions) judge(ctx context.Context, s sum) outcome {
	if s == nil {
		return outcome{miss: miss{3, "had too many different letters"}}
	}
	text := s.String()
	p, err := cryptarithm.Parse(text, o.Rules)
	if err != nil {
		return outcome{err: err}
	}
	m, err := p.Model()
	if err != nil {
		return outcome{err: err}
	}
	found, err := collect(ctx, cmp.Or(o.Engine, choose.InProcess(choose.Effort{})), engine.Query{Model: m, Limit: 2})
	switch {
	case err != nil:
		return outcome{err: err}
	case len(found) == 0:
		return outcome{miss: miss{2, "was " + text + ", which has no solution"}}
	case len(found) > 1:
		return outcome{miss: miss{1, "was " + text + ", which has several solutions"}}
	}
	solution, err := p.Solution(found[0])
	return outcome{Made: Made{p, solution}, identity: identify(text), err: err}
}
