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
// wanted there is no sweep, and the item has the model's clauses as well.
func Read(name string, r io.Reader, o reading.Options) iter.Seq[reading.Item] {
	return func(yield func(reading.Item) bool) {
		text, err := language.ReadText(name, r)
		if err != nil {
			yield(reading.Item{Err: err})
			return
		}
		ctx := cmp.Or(o.Context, context.Background())
		if o.Want == reading.Theories {
			yield(readTheory(ctx, name, text, o))
			return
		}
		warned := map[string]bool{} // a sweep would repeat itself
		for p, err := range ground.Sweep(ctx, name, text, o.Model) {
			item := reading.Item{At: source.Position{File: name}, Err: err}
			if err == nil {
				if item.Puzzle = p; p.Point() != "" { // so that a message says which model it is about
					item.At.File += " " + p.Point()
				}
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

func readTheory(ctx context.Context, name, text string, o reading.Options) reading.Item {
	p, err := ground.Load(ctx, name, text, o.Model)
	if err != nil {
		return reading.Item{Err: err}
	}
	m, _ := p.Model() // a Problem is well formed
	t, err := Theory(ctx, p, m)
	if err != nil {
		return reading.Item{Err: source.Position{File: name}.Errorf("%v", err)}
	}
	t.Warnings = p.Warnings()
	return reading.Item{Puzzle: p, Theory: t, At: source.Position{File: name}}
}
