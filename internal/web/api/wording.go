package api

import (
	"context"
	"errors"
	"regexp"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// The stages word their messages for a terminal. rewordings say the same for the page, in order.
var rewordings = []struct {
	pattern     func() *regexp.Regexp
	replacement string
}{
	{source.Pattern(`\n  .*\n +\^`), ""}, // a quoted line and its caret, where the page marks the place itself
	{source.Pattern(`Name the file NAME\.clausal, make (.*), or give --from model`), "Make $1. For the text of the Problem tab, you may instead choose “a model” under “Read as”"},
	{source.Pattern(`give one with -D \S+ or --data FILE`), "type one in its field below, or add a file of data"},
	{source.Pattern(`^-D (\S+): the model has no such param(.*)`), "the model has no param $1, so empty its field below$2"},
	{source.Pattern(`^-D (\S+)`), "the field $1"},
	{source.Pattern(`; several make a sweep.*`), ""},
	{source.Pattern(`solve it with: clausal sat$`), "open it in the lab"},
	{source.Pattern(`with --data`), "under “Add data”"},
	{source.Pattern(`give --numbering (\S+)`), "enter $1 under “Numbering”"},
	{source.Pattern(`with --numbering`), "under “Numbering”"},
	{source.Pattern(`for --numbering to`), "to"},
	{source.Pattern(`(; (if [^;,"]*, )?|, (unless|or|which) )[^;,"]*--[a-z]{3}[^;"]*`), ""}, // advice that only the command line can take
	{source.Pattern(": " + errors.ErrUnsupported.Error()), ""},
	{source.Pattern(context.DeadlineExceeded.Error()), "the time ran out"},
}

// forPage rewords a message.
func forPage(message string) string {
	for _, r := range rewordings {
		message = r.pattern().ReplaceAllString(message, r.replacement)
	}
	return message
}
