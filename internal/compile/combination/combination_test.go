package combination

import (
	"math/bits"
	"slices"
	"testing"
)

func TestFindAgreesWithBruteForce(t *testing.T) {
	for _, values := range []uint64{0, 0b11_1111_1110, 0b1101_0011_0101, 1<<63 | 1<<62 | 0b111} {
		want := map[[2]int][]uint64{}
		for set := values; ; set = (set - 1) & values {
			total := 0
			for i := range 64 {
				total += i * int(set>>i&1)
			}
			key := [2]int{bits.OnesCount64(set), total}
			want[key] = append([]uint64{set}, want[key]...)
			if set == 0 {
				break
			}
		}
		for count := range 11 {
			for total := -1; total < 130; total++ {
				got, ok := Find(values, count, total, 12)
				slices.Sort(got)
				if !ok || !slices.Equal(got, want[[2]int{count, total}]) {
					t.Fatalf("%d of %b make %d: got %b, %v", count, values, total, got, ok)
				}
			}
		}
	}
}

func TestFindGivesUp(t *testing.T) {
	if _, ok := Find(0b11_1111_1110, 4, 20, 11); ok {
		t.Error("four digits make 20 in 12 ways, which is over the limit")
	}
	const evens = 0x5555_5555_5555_5555
	if _, ok := Find(evens, 16, 497, 100); ok {
		t.Error("went through all the sets of 16 even values")
	}
}
