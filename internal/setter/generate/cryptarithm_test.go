package generate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

func TestSumsAreUniqueAndMadeOfTheWords(t *testing.T) {
	words := strings.Fields(strings.ToUpper(builtInWords))
	for _, o := range []SumOptions{{Addends: 2}, {Addends: 3}, {Addends: 6}, {Addends: 2, Rules: cryptarithm.Options{Base: 8}}} {
		o.Batch = Batch{Count: 3, Seed: 1}
		made, err := drain(Cryptarithm(t.Context(), o))
		if err != nil || len(made) != o.Count {
			t.Fatalf("%+v: made %d, then %v", o, len(made), err)
		}
		for _, m := range made {
			confirm(t, sat.Engine{}, m)
			addition, _ := m.Puzzle.(*cryptarithm.Puzzle).Addition()
			if len(addition.Addends) != o.Addends {
				t.Errorf("%v does not have %d addends", m.Puzzle, o.Addends)
			}
			for _, letters := range append(addition.Addends, addition.Total) {
				if !slices.Contains(words, strings.Join(letters, "")) {
					t.Errorf("%v has a word that is not in the list", m.Puzzle)
				}
			}
		}
		o.Jobs = 4
		if again, _ := drain(Cryptarithm(t.Context(), o)); fmt.Sprint(again) != fmt.Sprint(made) {
			t.Errorf("four workers made %v, and one %v", again, made)
		}
	}
}

func TestSmallWordListIsTriedInFull(t *testing.T) {
	for _, test := range []struct {
		words   string
		addends int
		want    []string
	}{
		{"send more Money MONEY", 2, []string{"MORE + SEND = MONEY"}},
		{"forty ten sixty", 3, []string{"FORTY + TEN + TEN = SIXTY", "SIXTY + TEN + TEN = FORTY"}},
		{"a encyclopedia", 2, nil},
	} {
		made, err := drain(Cryptarithm(t.Context(), SumOptions{Batch: Batch{Count: 5}, Words: strings.Fields(test.words), Addends: test.addends}))
		var got []string
		for _, m := range made {
			got = append(got, m.Puzzle.String())
		}
		slices.Sort(got)
		if _, ok := errors.AsType[*ImpossibleError](err); !ok || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q and %v, want %q and a refusal", test.words, got, err, test.want)
		}
	}
}

func TestReadWords(t *testing.T) {
	words, skipped, err := ReadWords("list", strings.NewReader("\ufeffone, two # three\r\ncat's 4 дом\n"))
	if want := []string{"one", "two", "дом"}; err != nil || !slices.Equal(words, want) || skipped != 2 {
		t.Errorf("got %q, %d skipped, %v; want %q and 2", words, skipped, err, want)
	}
	if _, _, err := ReadWords("list", strings.NewReader("# nothing\n")); err == nil || err.Error() != "list: there are no words" {
		t.Errorf("an empty list gave %v", err)
	}
}
