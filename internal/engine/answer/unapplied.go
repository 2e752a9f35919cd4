package answer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// ErrUnapplied is wrapped by the errors of this file.
var ErrUnapplied = errors.New("not applied")

// Unapplied returns the rules that a model's puzzle states only in words or drawings. The
// model may be nil.
func Unapplied(m *model.Model) []string {
	if m == nil {
		return nil
	}
	return meta.Of(m).Unapplied
}

// Admit returns an error if a model cannot be answered for want of its unapplied rules. A
// rule can only take solutions away, so "none" stands, and a single solution is the only
// one that the puzzle can have. Of several, any might break the rule.
func Admit(ctx context.Context, e engine.Engine, m *model.Model) error {
	if len(Unapplied(m)) == 0 {
		return nil
	}
	if count, err := engine.Count(ctx, e, engine.Query{Model: m, Limit: 2}); err != nil || count < 2 {
		return err
	}
	return fmt.Errorf("the other rules leave several solutions, and any of them might break what is %w: %s", ErrUnapplied, Quote(Unapplied(m)))
}

// Certifiable returns an error if a proof about the model would not be one about its puzzle.
func Certifiable(m *model.Model) error {
	if len(Unapplied(m)) == 0 {
		return nil
	}
	return fmt.Errorf("the answer cannot be certified, since this is %w: %s", ErrUnapplied, Quote(Unapplied(m)))
}

// Quote spells unapplied rules for a message.
func Quote(rules []string) string {
	const most, longest = 10, 400
	var quoted []string
	for _, rule := range rules[:min(len(rules), most)] {
		if letters := []rune(rule); len(letters) > longest {
			rule = string(letters[:longest]) + "…"
		}
		quoted = append(quoted, `"`+rule+`"`)
	}
	if len(rules) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(rules)-most))
	}
	return strings.Join(quoted, ", ")
}
