package source

import (
	"regexp"
	"sync"
)

// Pattern returns a regular expression that is compiled at its first use, so
// that a run pays only for the formats that it meets.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
