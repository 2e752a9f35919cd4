package read_test

import (
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/read"
)

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{
		"line":   strings.Repeat(nineLine+"\n", 1000),
		"rows":   strings.Repeat(rowsOf(nine, "0", " ")+"\n", 1000),
		"record": "puzzle,rating\n" + strings.Repeat(nineLine+",1.2\n", 1000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for item := range read.Items("", strings.NewReader(text), read.Options{}) {
					if item.Err != nil {
						b.Fatal(item.Err)
					}
				}
			}
		})
	}
}
