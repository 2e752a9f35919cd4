// Package modelfile reads a model in the language of docs/language.md.
package modelfile

import (
	"cmp"
	"context"
	"io"
	"iter"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// Read yields the model, or one for each point of a sweep. Where only theories are
// wanted, an item has the model's clauses as well.
func Read(name string, r io.Reader, o reading.Options) iter.Seq[reading.Item] {
	return func(yield func(reading.Item) bool) {
		text, err := language.ReadText(name, r)
		if err != nil {
			yield(reading.Item{Err: err})
			return
		}
		ctx := cmp.Or(o.Context, context.Background())
		warned := map[string]bool{} // a sweep would repeat itself
		for p, err := range ground.Sweep(ctx, name, text, o.Model) {
			item := reading.Item{At: source.Position{File: name}, Err: err}
			if err == nil {
				item.Puzzle = p
				for _, warning := range p.Warnings() {
					if !warned[warning.Error()] {
						item.Doubts, warned[warning.Error()] = append(item.Doubts, warning), true
					}
				}
			}
			if !yield(item) {
				return
			}
		}
	}
}
