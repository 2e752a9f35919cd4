package choose

import (
	"fmt"
	"testing"

	"github.com/clausal-sat/clausal/encode"
)

func TestWhoIsChosen(t *testing.T) {
	extended := encode.Options{Encoding: encode.Extended}
	for request, want := range map[Request]string{
		{}:                   "engine.Race",
		{Name: Auto}:         "engine.Race",
		{Encode: extended}:   "engine.SAT",
		{Name: Gini}:         "engine.SAT",
		{Solver: Embedded()}: "engine.SAT",
		{Name: Native}:       "search.Engine",
	} {
		if choice, err := Decide(request); err != nil || fmt.Sprintf("%T", choice.Engine) != want {
			t.Errorf("%+v: got %T, %v; want %s", request, choice.Engine, err, want)
		}
	}
	for _, request := range []Request{{Name: "nosuch"}, {Name: Native, Encode: extended}} {
		if _, err := Decide(request); err == nil {
			t.Errorf("%+v is not refused", request)
		}
	}
}
