package explain

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/model"
)

// anonymous returns the model with every name made meaningless.
func anonymous(m *model.Model) *model.Model {
	renamed := new(model.Model)
	for v := range model.Var(m.NumVars()) {
		add := renamed.NewVar
		if m.IsHelper(v) {
			add = renamed.NewHelper
		}
		meta.Place(renamed, add("variable", m.Domains()[v]), meta.PositionOf(m, v))
	}
	for range m.Clues() {
		renamed.NewClue("clue")
	}
	for _, rule := range m.Rules() {
		rule.Name, rule.Gloss = "rule", ""
		renamed.AddRule(rule)
	}
	return renamed
}

func TestNamesDoNotChangeARating(t *testing.T) {
	texts := []string{"SEND + MORE = MONEY"}
	for _, name := range []string{"variants/killer.puzzle", "variants/thermo.puzzle", "variants/jigsaw.puzzle", "hard.txt"} {
		texts = append(texts, string(must(os.ReadFile(filepath.Join(testenv.Root(t), "testdata", name)))))
	}
	_, ceiling := Expert.Range()
	for _, text := range texts {
		for item := range read.Items("", strings.NewReader(text), read.Options{}) {
			m := must(item.Puzzle.Model())
			want, wantErr := RateUpTo(t.Context(), m, ceiling)
			got, err := RateUpTo(t.Context(), anonymous(m), ceiling)
			if !reflect.DeepEqual(got, want) || !errors.Is(err, wantErr) {
				t.Errorf("%.40q: renamed it rates %v, %v; want %v, %v", text, got, err, want, wantErr)
			}
		}
	}
}
