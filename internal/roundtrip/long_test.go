package roundtrip_test

import (
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/roundtrip"
)

func TestAHeaderThatCouldNotBeReadBackIsNotWritten(t *testing.T) {
	data := ground.Data{}
	table := "Name\n" + strings.Repeat(strings.Repeat("\\", 1000)+"\n", 1500) // a header spells each backslash in six bytes
	if err := data.Read("t.csv", strings.NewReader(table)); err != nil {
		t.Fatal(err)
	}
	p, err := ground.Load(t.Context(), "m", "param t\natom a\na or t[0].name = \"\"", ground.Options{Data: data})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := roundtrip.Compile(t.Context(), p, encode.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 8 MiB") {
		t.Error(err)
	}
}
