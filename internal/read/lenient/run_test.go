package lenient

import (
	"bytes"
	"testing"
)

func TestParsePlainTakesOnlyDigitsAndOneKindOfBlank(t *testing.T) {
	for _, blank := range []byte(".0") {
		for at := range 81 {
			for c := range 256 {
				line := bytes.Repeat([]byte{blank}, 81)
				line[at] = byte(c)
				var got, want [81]byte
				if '1' <= c && c <= '9' {
					want[at] = byte(c - '0')
				}
				if ok := parsePlain(line, &got); ok != (want[at] > 0 || line[at] == blank) || ok && got != want {
					t.Fatalf("%q: got %v, %v", line, got, ok)
				}
			}
		}
	}
}
