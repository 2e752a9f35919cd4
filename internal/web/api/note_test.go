package api

import (
	"strings"
	"testing"
)

func TestTheLabSaysWhenPropagationHasLeftNoWork(t *testing.T) {
	for puzzle, want := range map[string]string{
		"123434122143432.": "has solved the puzzle",
		"11..............": "there is no solution",
		"1...............": "",
	} {
		note := ask[clausesAnswer](t, "clauses", object{"puzzle": puzzle, "encoding": "compact"}).Note
		if !strings.Contains(note, want) || want == "" && note != "" {
			t.Errorf("%s has the note %q, want %q", puzzle, note, want)
		}
	}
}
