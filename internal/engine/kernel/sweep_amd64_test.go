//go:build !purego

package kernel

import "testing"

func TestAssemblySweepsAsGoDoes(t *testing.T) {
	for _, count := range []int{narrowLanes, laneCount} {
		if count <= cpuLanes {
			sweepsAsGoDoes(t, count)
		} else {
			t.Logf("this CPU has no %d lanes", count)
		}
	}
}

func sweepsAsGoDoes(t *testing.T, count int) {
	for i, puzzle := range randomPuzzles(6, 300) {
		l, lane := newLanes(count), i%count
		clear(puzzle[:i%40])
		l.state(lane).load(&puzzle)
		l.slack[lane] = unknownSlack
		want := *l.state(lane)
		for {
			outcome := want.propagate()
			if got := propagateLane(l, lane); got != outcome || got != contradicted && *l.state(lane) != want {
				t.Fatalf("%v: got %v %x, want %v %x", puzzle, got, *l.state(lane), outcome, want)
			}
			if outcome != stalled {
				break
			}
			if got := int(l.tightest[lane]); got != want.tightestBand() {
				t.Fatalf("%v: the tightest band is %d, not %d", puzzle, want.tightestBand(), got)
			}
			want.split(want.tightestBand(), new(state))
			*l.state(lane) = want
		}
	}
}

// propagateLane is [state.propagate] in assembly.
func propagateLane(l *lanes, lane int) outcome {
	for {
		var ended [3]uint32
		ended[contradicted], ended[solved], ended[stalled] = l.sweep()
		for how, set := range ended {
			if laneSet(set)&onlyLane(lane) != 0 {
				return outcome(how)
			}
		}
	}
}
