package api

import "testing"

func TestMessagesAreRewordedForThePage(t *testing.T) {
	for message, want := range map[string]string{
		"expected a formula\n  a | | b\n      ^":                                    "expected a formula",
		"the values could be 1-9 or 0-8; say which with --symbols":                  "the values could be 1-9 or 0-8",
		"none is above 9; if that is right, name the values with --symbols":         "none is above 9",
		"but P is: letter case counts, unless --ignore-case is given":               "but P is: letter case counts",
		"write it as a puzzle file, or give the digits with --rules":                "write it as a puzzle file",
		"to judge the file as it is numbered, give --numbering 9i+j":                "to judge the file as it is numbered, enter 9i+j under “Numbering”",
		"-D m: the model has no such param; did you mean n?":                        "the model has no param m, so empty its field below; did you mean n?",
		"the numbers are too large to compare: unsupported operation":               "the numbers are too large to compare",
		"No further step follows: context deadline exceeded":                        "No further step follows: the time ran out",
		`the rule "--rain" and the atom --wet are the user's own; so is "x --wind"`: `the rule "--rain" and the atom --wet are the user's own; so is "x --wind"`,
	} {
		if got := forPage(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
