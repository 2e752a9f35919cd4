//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// cpuLanes is how many searches this CPU can sweep at once.
var cpuLanes = func() int {
	switch x := &cpu.X86; {
	case x.HasAVX512BW && x.HasAVX512VL && x.HasAVX512BITALG && x.HasAVX512VBMI:
		return laneCount
	case x.HasAVX2:
		return narrowLanes
	}
	return 1
}()
